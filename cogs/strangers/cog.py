"""The buttons of a search and of Avoid, and bringing a game back after a restart."""

import asyncio
from contextlib import suppress
from functools import partial
from weakref import WeakSet

from discord.ext import commands

from cogs.challenge import SoloGames
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.i18n import say
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.play import AnyTable, HandMessage, Hands, PressedTable, ScreenModes
from cogs.strangers.screens import (
    FOR_A_BOT,
    UNDO,
    StrangersMode,
    avoid_question,
    avoided_screen,
    stopped_screen,
)
from cogs.strangers.searches import Searches
from engine.places import STRANGERS
from engine.refusals import Refusal
from engine.table import lobby
from engine.table.config import PARTY
from engine.table.table import FORGOTTEN
from services.live import LiveTable

RETURN_SECONDS = 2 * 60  # after a restart, from the first player's return until the clock runs
CLOSING_SECONDS = 2


class StrangersCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._searches = bot.shared(Searches)
        self._hands = bot.shared(Hands)
        self._resuming: WeakSet[LiveTable] = WeakSet()
        bot.shared(ScreenModes).add(StrangersMode(lambda: bot.background.closing))

    async def cog_load(self) -> None:
        """A restart loses every token, so no hand shows whose turn it is until its next press."""
        self.bot.matchmaker.listen(self._searches.ended)
        self.bot.tables.suspend(self.bot.tables.on_server(STRANGERS), "unreachable")

    async def cog_unload(self) -> None:
        """With no public table and no ping, only the hands can tell people what to press."""
        hands = (
            self._hands.current(live, user_id)
            for live in self.bot.tables.on_server(STRANGERS)
            for user_id in live.table.user_ids
        )
        last_words = [self._searches.stop_all(), *(_redraw(hand) for hand in hands if hand)]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*last_words), CLOSING_SECONDS)

    @commands.Cog.listener()
    async def on_table_reached(self, live: LiveTable, user_id: int) -> None:
        if live.guild_id != STRANGERS or "unreachable" not in live.suspensions:
            return
        resume = partial(self._resume, live)
        # Help or More brings back no hand that could show them their turn.
        if self._hands.current(live, user_id) and live not in self._resuming:
            self._resuming.add(live)
            self.bot.background.later(RETURN_SECONDS, resume, f"Resuming {live}")
        is_everyone_back = all(self._hands.current(live, one) for one in live.table.attending)
        if is_everyone_back:
            await resume()

    async def _resume(self, live: LiveTable) -> None:
        self._resuming.discard(live)
        await self.bot.tables.resume([live], "unreachable")

    @on_button("search", rate=Rate.OPENING)
    async def search(self, reply: Reply) -> None:
        await self._searches.begin(reply)

    @on_button("searchagain", rate=Rate.OPENING)
    async def search_again(self, reply: Reply) -> None:
        await self._searches.begin(reply, in_place=True)

    @on_button("search", rate=Rate.OPENING)
    async def search_from_a_lobby(self, reply: Reply, live: PressedTable) -> None:
        """Their lobby closes, but only once it is sure that they may search."""
        if await self._searches.show_their_game(reply):
            return
        await self._searches.require_allowed(reply)
        with self._hands.pause_edits(live, reply.user_id):
            await self.bot.tables.change(live, lobby.close_if_alone, reply.user_id)
            await self._searches.begin(reply)
            if seat := self._hands.current(live, reply.user_id):
                await seat.delete()

    @on_button("unsearch", answers_a_question=True)
    async def stop_searching(self, reply: Reply, then: str = "") -> None:
        if not self._searches.cancel(reply):
            reply.must_redraw = False
            raise UserError(say("Found some! Your cards are on their way."))
        if await self._searches.show_their_game(reply):
            return
        await reply.replace_or_tell(stopped_screen())
        if then == FOR_A_BOT:
            await self.bot.shared(SoloGames).deal_these(reply, PARTY)

    @on_button("avoid")
    async def avoid(
        self, reply: Reply, live: AnyTable, seat: int | None = None, undo: str = ""
    ) -> None:
        table = live.table
        if not table.kind.is_anonymous:
            raise Refusal("unknown_button")
        if seat is None:
            await reply.tell(avoid_question(table, reply.user_id))
            return
        other = table.seats[seat].person if 0 <= seat < len(table.seats) else None
        if other is None or other == FORGOTTEN or other.user_id == reply.user_id:
            raise Refusal("seat_changed")
        is_avoided = undo != UNDO
        await self.bot.store.strangers.set_avoided(reply.user_id, other.user_id, avoided=is_avoided)
        self.bot.matchmaker.set_avoided(reply.user_id, other.user_id, avoided=is_avoided)
        await reply.replace_or_tell(avoided_screen(table, seat, is_avoided=is_avoided))


async def _redraw(hand: HandMessage) -> None:
    with suppress(*REQUEST_ERRORS):
        await hand.send()


async def setup(bot: Bot) -> None:
    await bot.add_cog(StrangersCog(bot))
