"""Each searcher's private message, from the search's start until it becomes their hand."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.delivery.tokens import TOKEN_SECONDS, Sent
from cogs.common.i18n import say, use_locale
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.play import Hands
from cogs.strangers.screens import searching_screen, stopped_screen
from engine.table.matchmaking import Seeker
from services.live import LiveTable

OFFER_A_BOT_SECONDS = 30
# The token must still show them the game until their first choice, which skips can put off.
SEARCH_SECONDS = TOKEN_SECONDS - 7 * 60


class _Search(NamedTuple):
    sent: Sent
    timers: tuple[asyncio.TimerHandle, ...]


class Searches:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._matchmaker = bot.matchmaker
        self._hands = bot.shared(Hands)
        self._searches: dict[int, _Search] = {}  # by user

    async def require_allowed(self, reply: Reply) -> Seeker:
        bot, interaction = self._bot, reply.interaction
        if not bot.allows_strangers:
            raise UserError(say("Games with strangers are turned off for this bot."))
        bot.store.moderation.require_not_banned(reply.guild_id, reply.user_id)
        settings = await bot.store.servers.settings(reply.guild_id)
        if not settings.strangers:
            raise UserError(say("This server has turned off games with strangers."))
        permissions.require_a_game_channel(interaction, settings)
        return await self._matchmaker.seeker(reply.user_id, reply.guild_id)

    async def begin(self, reply: Reply, *, in_place: bool = False) -> None:
        """Someone who is in a game with strangers already gets their cards."""
        if await self.show_their_game(reply):
            return
        seeker, user_id = await self.require_allowed(reply), reply.user_id
        until, background = self._bot.now() + SEARCH_SECONDS, self._bot.background
        show = reply.replace_or_tell if in_place else reply.tell
        sent = await show(searching_screen(until, offers_a_bot=False))
        if live := self._matchmaker.table_of(user_id):  # an earlier search has just found one
            await sent.delete_if_possible()
            await self._hands.open(reply, live)
            return
        earlier = self._forget(user_id)
        timers = (
            background.later(
                OFFER_A_BOT_SECONDS, partial(self._offer_a_bot, sent, until), "Offering a bot"
            ),
            background.later(SEARCH_SECONDS, partial(self._lapse, user_id), "Ending a search"),
        )
        self._searches[user_id] = _Search(sent, timers)
        self._matchmaker.enter(seeker)
        if earlier and earlier.id != sent.id:
            await earlier.delete_if_possible()

    async def show_their_game(self, reply: Reply, *, in_place: bool = False) -> bool:
        if live := self._matchmaker.table_of(reply.user_id):
            reply.table_id = live.table.id
            await self._hands.open(reply, live, in_place=in_place)
        return live is not None

    def cancel(self, reply: Reply) -> bool:
        """Returns False if it is too late, as their table is being dealt."""
        user_id = reply.user_id
        sent = self._forget(user_id) if self._matchmaker.cancel(user_id) else None
        if sent and sent.id != reply.pressed_id:  # they pressed that of an earlier search
            self._bot.background.spawn(_say_that_it_stopped(sent), "Ending a search")
        return user_id not in self._searches

    def ended(self, user_id: int, live: LiveTable | None) -> None:
        if (sent := self._forget(user_id)) is None:
            return
        if live:
            self._hands.send_in_place_of(sent, live, user_id)
        else:
            self._bot.background.spawn(_say_that_it_stopped(sent), "Ending a search")

    async def stop_all(self) -> None:
        """The queue does not outlast the bot, so no message should say that it is looking."""
        sents = [self._forget(user_id) for user_id in list(self._searches)]
        await asyncio.gather(*(_say_that_it_stopped(sent) for sent in sents if sent))

    def _forget(self, user_id: int) -> Sent | None:
        if (search := self._searches.pop(user_id, None)) is None:
            return None
        for timer in search.timers:
            timer.cancel()
        return search.sent

    async def _offer_a_bot(self, sent: Sent, until: float) -> None:
        with use_locale(sent.language), suppress(*REQUEST_ERRORS):
            await sent.edit(searching_screen(until, offers_a_bot=True))

    async def _lapse(self, user_id: int) -> None:
        self._matchmaker.stop(user_id)


async def _say_that_it_stopped(sent: Sent) -> None:
    with use_locale(sent.language), suppress(*REQUEST_ERRORS):
        await sent.edit(stopped_screen())
