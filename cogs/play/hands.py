"""The private hands of all the tables: one for each player, which the newest press decides."""

import asyncio
from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.tokens import Sent
from cogs.common.reply import Reply
from cogs.play.hand_message import HAND_BURIED_UNDER, HandMessage
from cogs.play.loaders import require_seat
from cogs.play.screens.hand import Overlay
from cogs.play.table_messages import TableMessages
from engine.table import play
from services.live import LiveTable

FOLLOWED_SECONDS = 5 * 60  # after a game with others, so that a hand can show who wants a rematch


class Hands:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._open: defaultdict[int, dict[int, HandMessage]] = defaultdict(dict)
        self._finished: dict[int | None, tuple[HandMessage, asyncio.TimerHandle]] = {}  # by message

    def _at(self, live: LiveTable) -> list[HandMessage]:
        return list(self._open.get(live.table.id, {}).values())

    def changed(self, live: LiveTable) -> None:
        for hand in self._at(live):
            hand.wake()

    def extras_changed(self, live: LiveTable) -> None:
        for hand in self._at(live):
            if hand.wants_reactions or live.is_over:
                hand.redraw()

    def preferences_changed(self, user_id: int) -> None:
        for live in self._bot.tables.of_person(user_id):
            if hand := self.current(live, user_id):
                hand.redraw()

    def note_newer_message(self, message: discord.Message) -> None:
        """One of the bot's screens buries a hand by itself. Its pings are soon deleted."""
        weight = 1
        if message.author == self._bot.user:
            weight = 0 if message.content or message.flags.ephemeral else HAND_BURIED_UNDER
        for live in self._bot.tables.in_channel(message.channel.id) if weight else ():
            for hand in self._at(live):
                if hand.message_id and hand.message_id < message.id:
                    hand.newer_messages += weight

    def current(self, live: LiveTable, user_id: int) -> HandMessage | None:
        return self._open.get(live.table.id, {}).get(user_id)

    def overlay(self, live: LiveTable, user_id: int) -> Overlay:
        hand = self.current(live, user_id)
        return hand.overlay if hand else None

    def is_watching(self, live: LiveTable, user_id: int) -> bool:
        hand = self.current(live, user_id)
        return hand is not None and hand.is_watched

    def pause_edits(self, live: LiveTable, user_id: int) -> AbstractContextManager[None]:
        """Spares a background edit of a hand that the answer will redraw anyway."""
        hand = self.current(live, user_id)
        return hand.edits_paused() if hand else nullcontext()

    async def redraw(
        self, reply: Reply, live: LiveTable, overlay: Overlay = None, *, is_picking: bool = False
    ) -> None:
        """Answer a press on a hand by redrawing it. A public message is never written over."""
        hand, pressed_id = self.current(live, reply.user_id), reply.pressed_id
        is_this_hand = hand is not None and hand.message_id == pressed_id
        is_old = hand and is_this_hand and hand.is_getting_old(reply.interaction.created_at)
        is_going = (is_old and not live.is_over) or (hand and hand.replaced_id == pressed_id)
        in_place = reply.pressed_in_private and not is_going
        if hand and is_this_hand and in_place:
            await hand.answer(reply, overlay, is_picking=is_picking)
            return
        hand = self._new(live, reply.user_id)
        if in_place:
            hand.message_id = pressed_id
            if pressed_id in self._finished:
                self._forget(self._finished[pressed_id][0]).let_go()
        await self._take_over(hand, reply, overlay, is_picking=is_picking)

    async def send_new(self, reply: Reply, live: LiveTable) -> None:
        """Answer, or follow up, with a fresh hand at the bottom of the channel."""
        await self._take_over(self._new(live, reply.user_id), reply, None, is_picking=False)

    async def open(self, reply: Reply, live: LiveTable, *, in_place: bool = False) -> None:
        """Show a hand afresh, giving the seat back first if a bot was holding it."""
        require_seat(reply, live)
        self._bot.store.moderation.require_not_banned(reply.guild_id, reply.user_id)
        with self.pause_edits(live, reply.user_id):
            if in_place:
                await self._bot.tables.change(live, play.come_back, reply.user_id)
                await self.redraw(reply, live)
                return
            async with self._bot.shared(TableMessages).shown_first(reply, live):
                await self._bot.tables.change(live, play.come_back, reply.user_id)
                await self.send_new(reply, live)

    def send_in_place_of(self, sent: Sent, live: LiveTable, user_id: int) -> None:
        """For someone who was seated without a press. `sent` is a private message of theirs."""
        if self.current(live, user_id) is None:
            hand = self._open[live.table.id][user_id] = self._new(live, user_id)
            hand.take_the_place_of(sent)

    def _new(self, live: LiveTable, user_id: int) -> HandMessage:
        return HandMessage(self._bot, live, user_id, self._settled)

    def _settled(self, hand: HandMessage) -> None:
        table = hand.live.table
        may_have_a_rematch = hand.live.state.game and not (table.kind.solo or table.tournament)
        if not (may_have_a_rematch and self.current(hand.live, hand.user_id) is hand):
            self._forget(hand)
        elif hand.message_id not in self._finished:
            timer = asyncio.get_running_loop().call_later(FOLLOWED_SECONDS, self._forget, hand)
            self._finished[hand.message_id] = hand, timer

    def _forget(self, hand: HandMessage) -> HandMessage:
        followed, timer = self._finished.get(hand.message_id, (None, None))
        if timer and followed is hand:
            timer.cancel()
            del self._finished[hand.message_id]
        table_id = hand.live.table.id
        if self.current(hand.live, hand.user_id) is hand:
            del self._open[table_id][hand.user_id]
            if not self._open[table_id]:
                del self._open[table_id]
        return hand

    async def _take_over(
        self, hand: HandMessage, reply: Reply, overlay: Overlay, *, is_picking: bool
    ) -> None:
        with hand.edits_paused():
            await hand.answer(reply, overlay, is_picking=is_picking)
            old = self.current(hand.live, hand.user_id)
            self._open[hand.live.table.id][hand.user_id] = hand
        if old and old.message_id == hand.message_id:
            self._forget(old)
            hand.shown = None  # two presses raced for one message
            hand.wake()
        elif old:
            await self._forget(old).delete(hand)
        if last_game := self._open.get(hand.live.table.rematch_of or 0, {}).get(hand.user_id):
            await self._forget(last_game).delete()
