"""Each player's private hand. Only an interaction's token can edit it, and for 15 minutes."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS, Failure
from cogs.common.delivery.live_message import LiveMessage
from cogs.common.i18n import Language, current_language, use_locale
from cogs.common.reply import TOKEN_SECONDS, Reply, Sent
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import Screen
from cogs.play.loaders import require_seat
from cogs.play.modes import ScreenModes
from cogs.play.screens.hand import Overlay, hand_screen
from engine.table import play
from services.live import LiveTable

T = TypeVar("T")

# Discord throttles the edits of a message that is over an hour old.
RENEW_AFTER = timedelta(hours=1) - timedelta(seconds=TOKEN_SECONDS)


class HandMessage(LiveMessage[LiveTable]):
    def __init__(self, hands: "Hands", live: LiveTable, user_id: int) -> None:
        super().__init__(live, hands.background)
        self.user_id = user_id
        self.message_id: int | None = None
        self.replaced_id: int | None = None  # of the hand before it, if that is being removed
        self._hands = hands
        self._sent: Sent | None = None  # while a token reaches the message
        self._last_tried: Sent | None = None
        self._language: Callable[[], Language] = current_language
        self._overlay: tuple[int, Overlay] | None = None  # with the step that it belongs to

    @property
    def behind(self) -> bool:
        return self._sent is not None and super().behind

    @property
    def overlay(self) -> Overlay:
        step, overlay = self._overlay or (None, None)
        game = None if overlay is None else self.live.view().game
        return overlay if game and game.step == step else None

    def is_getting_old(self, now: datetime) -> bool:
        """Whether it is in use, and would be an hour old before a new token ran out."""
        if self.message_id is None or self._sent is None or self._sent.expired:
            return False
        return now - discord.utils.snowflake_time(self.message_id) > RENEW_AFTER

    def _screen(self, faces: CardFaces) -> Screen:
        view = self.live.view(self.user_id)
        with use_locale(self._language()):
            return hand_screen(view, faces, self.overlay, self._hands.modes.of(view.table))

    async def _request(self, request: Callable[[Screen], Awaitable[T]]) -> T:
        emojis = self._hands.emojis
        return await emojis.send(self.user_id, lambda faces: request(self._screen(faces)))

    async def answer(self, reply: Reply, overlay: Overlay) -> None:
        """Redraw the pressed message if it is this hand, and otherwise send this hand anew."""
        game = None if overlay is None else self.live.view().game
        self._overlay = (game.step, overlay) if game else None
        self._language = partial(reply.languages.private, reply.interaction)
        with self.edits_paused():
            request = self._request(
                reply.tell_and_keep if self.message_id is None else reply.replace
            )
            self._sent = await self.write(self.live.table.revision, request)
            self.message_id = self._sent.id

    async def send(self) -> None:
        sent = self._last_tried = self._sent
        if sent is None or sent.expired:
            self._sent = self._last_tried = None
        else:
            await self.write(self.live.table.revision, self._request(sent.edit))

    async def give_up(self, failure: Failure) -> None:
        # A press may have brought a new token since.
        if self._sent is self._last_tried:
            self._sent = None

    def settled(self) -> None:
        self._hands.forget(self)

    async def delete(self, successor: "HandMessage | None" = None) -> None:
        """Remove the message if its token still can. If not, its buttons go on working."""
        sent, self._sent = self._sent, None
        if sent and not sent.expired:
            if successor:
                successor.replaced_id = sent.id
            with suppress(*REQUEST_ERRORS):
                await sent.delete()


class Hands:
    def __init__(self, bot: Bot) -> None:
        self.emojis = bot.card_emojis
        self.background = bot.background
        self.modes = bot.shared(ScreenModes)
        self._bot = bot
        self._open: defaultdict[int, dict[int, HandMessage]] = defaultdict(dict)

    def changed(self, live: LiveTable) -> None:
        for hand in list(self._open.get(live.table.id, {}).values()):
            hand.wake()

    def overlay(self, live: LiveTable, user_id: int) -> Overlay:
        hand = self.current(live, user_id)
        return hand.overlay if hand else None

    def pause_edits(self, live: LiveTable, user_id: int) -> AbstractContextManager[None]:
        """Spares a background edit of a hand that the answer will redraw anyway."""
        hand = self.current(live, user_id)
        return hand.edits_paused() if hand else nullcontext()

    async def redraw(self, reply: Reply, live: LiveTable, overlay: Overlay = None) -> None:
        """Answer a press on a hand by redrawing it. A public message is never written over."""
        hand = self.current(live, reply.user_id)
        if not reply.pressed_in_private or (hand and hand.replaced_id == reply.pressed_id):
            await self.send_new(reply, live, overlay)
            return
        if hand and hand.message_id == reply.pressed_id:
            if hand.is_getting_old(reply.interaction.created_at) and not live.is_over:
                await self.send_new(reply, live, overlay)
            else:
                await hand.answer(reply, overlay)
            return
        hand = HandMessage(self, live, reply.user_id)
        hand.message_id = reply.pressed_id
        await self._take_over(hand, reply, overlay)

    async def send_new(self, reply: Reply, live: LiveTable, overlay: Overlay = None) -> None:
        """Answer, or follow up, with a fresh hand at the bottom of the channel."""
        await self._take_over(HandMessage(self, live, reply.user_id), reply, overlay)

    async def open(self, reply: Reply, live: LiveTable, *, in_place: bool = False) -> None:
        """Show a hand afresh, giving the seat back first if the house was holding it."""
        require_seat(reply, live)
        self._bot.store.moderation.require_not_banned(reply.guild_id, reply.user_id)
        with self.pause_edits(live, reply.user_id):
            await self._bot.tables.change(live, play.come_back, reply.user_id)
            await (self.redraw if in_place else self.send_new)(reply, live)

    def forget(self, hand: HandMessage) -> None:
        table_id = hand.live.table.id
        if self.current(hand.live, hand.user_id) is hand:
            del self._open[table_id][hand.user_id]
            if not self._open[table_id]:
                del self._open[table_id]

    def current(self, live: LiveTable, user_id: int) -> HandMessage | None:
        return self._open.get(live.table.id, {}).get(user_id)

    async def _take_over(self, hand: HandMessage, reply: Reply, overlay: Overlay) -> None:
        with hand.edits_paused():
            await hand.answer(reply, overlay)
            old = self.current(hand.live, hand.user_id)
            self._open[hand.live.table.id][hand.user_id] = hand
        if old and old.message_id == hand.message_id:
            hand.shown = None  # two presses raced for one message
            hand.wake()
        elif old:
            await old.delete(hand)
