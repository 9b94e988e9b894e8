"""Makes threads for tables without ever keeping a game waiting, and archives them afterwards."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from cogs.common.i18n import use_locale
from engine.table.config import Pace
from engine.tournament.tournament import Tournament
from services.live import LiveTable
from storage.errors import StorageUnavailable
from storage.messages import BotThread

log = logging.getLogger(__name__)

# Discord's limit on making threads is unpublished, and it can ask for a wait of minutes.
TABLE_PATIENCE_SECONDS = 1.5
ROUND_PATIENCE_SECONDS = 4.0
ARCHIVE_SECONDS = 10 * 60  # after its last table ends

Wanted = tuple[str, BotThread]  # a name, and what to note of the thread, but for its id


class Threads:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._store = bot.store.messages
        self._limiter = bot.channels.limiter
        self._made: dict[int, BotThread] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._overdue: set[int] = set()  # channels where a request has outlasted its patience

    async def restore(self) -> None:
        for thread in await self._store.threads():
            self._postpone_archiving(thread)

    def changed(self, live: LiveTable) -> None:
        if live.is_over and (thread := self._made.get(live.table.channel_id)):
            self._postpone_archiving(thread)

    def parent(self, channel_id: int) -> discord.TextChannel | None:
        """The channel, if the bot could run a table in a new thread of it."""
        channel = self._bot.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel) or channel.is_news():
            return None
        may = channel.permissions_for(channel.guild.me)
        return channel if may.create_public_threads and may.send_messages_in_threads else None

    async def for_a_table(
        self, guild_id: int, channel_id: int, name: Callable[[], str], pace: Pace
    ) -> int | None:
        with use_locale(self._bot.languages.of_server(guild_id)):
            wanted = [(name(), BotThread(0, guild_id))]
        made = await self._make(channel_id, wanted, pace, TABLE_PATIENCE_SECONDS)
        return made[0].id if made else None

    async def for_a_round(
        self, tournament: Tournament, numbers: list[int], name: Callable[[int], str]
    ) -> dict[int, int]:
        """A table keeps its thread from round to round, so each round needs fewer new ones."""
        thread_ids = {}
        for thread in list(self._made.values()):
            cached = self._bot.get_channel(thread.id)
            is_usable = isinstance(cached, discord.Thread) and not cached.locked
            if thread.tournament_id == tournament.id and is_usable:
                thread_ids[thread.table_number or 0] = thread.id
                self._postpone_archiving(thread)
        with use_locale(self._bot.languages.of_server(tournament.guild_id)):
            wanted = [
                (name(number), BotThread(0, tournament.guild_id, tournament.id, number))
                for number in numbers
                if number not in thread_ids
            ]
        pace = tournament.config.pace
        made = await self._make(tournament.channel_id, wanted, pace, ROUND_PATIENCE_SECONDS)
        return thread_ids | {thread.table_number or 0: thread.id for thread in made}

    async def _make(
        self, channel_id: int, wanted: list[Wanted], pace: Pace, patience: float
    ) -> list[BotThread]:
        """Returns those that were made in time. One that comes late is kept like any other."""
        channel, waiting, made = self.parent(channel_id), deque(wanted), list[BotThread]()
        # Behind a used-up limit, each request would wait for minutes and make an empty thread.
        if channel is None or not wanted or channel_id in self._overdue:
            return []
        finished = asyncio.get_running_loop().create_future()

        # One at a time, as discord.py overruns a limit when requests overlap.
        def ask_for_the_next() -> None:
            self._limiter.urgent(partial(make, waiting.popleft()), "Making a thread")

        async def make(one: Wanted) -> None:
            if thread := await self._create(channel, *one, pace):
                made.append(thread)
            if thread and waiting:  # after a refusal, the rest would be refused too
                ask_for_the_next()
            else:
                finished.set_result(None)

        ask_for_the_next()
        await asyncio.wait([finished], timeout=patience)
        waiting.clear()
        if not finished.done():
            self._overdue.add(channel_id)
            finished.add_done_callback(lambda _: self._overdue.discard(channel_id))
        return list(made)

    async def _create(
        self, channel: discord.TextChannel, name: str, thread: BotThread, pace: Pace
    ) -> BotThread | None:
        try:
            created = await channel.create_thread(
                name=name,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=10080 if pace == "relaxed" else 1440,
            )
        except REQUEST_ERRORS as error:
            log.warning("A table plays without its thread: %s", describe(error))
            return None
        thread = thread._replace(id=created.id)
        self._postpone_archiving(thread)
        with suppress(StorageUnavailable):  # Discord archives an idle thread too, only later
            await self._store.save_thread(thread)
        return thread

    def _postpone_archiving(self, thread: BotThread) -> None:
        self._made[thread.id] = thread
        if timer := self._timers.get(thread.id):
            timer.cancel()
        archive = partial(self._archive, thread.id)
        self._timers[thread.id] = asyncio.get_running_loop().call_later(
            ARCHIVE_SECONDS, self._limiter.queue, thread.id, archive, "Archiving a thread"
        )

    async def _archive(self, thread_id: int) -> None:
        if self._bot.tables.in_channel(thread_id) or not self._made.pop(thread_id, None):
            return  # the end of that table sets the timer again
        del self._timers[thread_id]
        # One that is not in the cache is archived already, or gone.
        thread = self._bot.get_channel(thread_id)
        if isinstance(thread, discord.Thread) and not (thread.archived or thread.locked):
            with suppress(*REQUEST_ERRORS):
                await thread.edit(archived=True)
        with suppress(StorageUnavailable):
            await self._store.drop_thread(thread_id)
