"""Finds out who has left a server or been banned from it.

Being told would take a privileged intent, but asking for members by id takes none. So the bot asks
about people whom a table is waiting for, and those whom a board is about to show.
"""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS
from engine.standings.boards import BoardPage
from engine.table import play
from services.live import LiveTable
from storage.errors import StorageUnavailable

FRESH_SECONDS = 20
PATIENCE_SECONDS = 1.0  # a board is shown all the same
MOST_ASKED = 99  # a request takes 100, and one is the bot
MOST_CHECKS = 3  # for one board
MOST_REMEMBERED = 20_000
# A shard may send 120 requests a minute, and `GatewayProbe` must always get its 30.
FOR_BOARDS_A_MINUTE, FOR_TABLES_A_MINUTE = 45, 25


class Membership:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._players = bot.store.players
        self._checked_at: dict[tuple[int, int], float] = {}  # by server and person
        self._asked_at: defaultdict[int, deque[float]] = defaultdict(deque)  # by shard

    def changed(self, live: LiveTable) -> None:
        table = live.table
        is_waiting = table.reminded or any(seat.missed for seat in table.seats)
        if live.is_over or (table.phase == "playing" and not is_waiting):
            return
        if unchecked := self._unchecked(table.guild_id, table.user_ids):
            asking = self._ask(table.guild_id, unchecked, FOR_TABLES_A_MINUTE)
            self._bot.background.spawn(asking, "Checking who is a member")

    async def boards_of_members(
        self, guild_id: int, *reads: Callable[[], Awaitable[BoardPage]], even_if_empty: bool
    ) -> list[BoardPage]:
        """Pages, read again if someone on them turns out to have left the server."""
        for _ in range(MOST_CHECKS):
            pages = [await read() for read in reads]
            shown = [one.person.user_id for page in pages for one in page.standings]
            if not ((shown or even_if_empty) and await self._before_a_board(guild_id, shown)):
                return pages
        return [await read() for read in reads]

    async def _before_a_board(self, guild_id: int, shown: Iterable[int]) -> bool:
        """Returns whether the board has changed. It also looks for people who have come back."""
        absent = await self._players.some_absent(guild_id, MOST_ASKED)
        unchecked = self._unchecked(guild_id, [*shown, *absent])
        return bool(unchecked) and await self._ask(guild_id, unchecked, FOR_BOARDS_A_MINUTE)

    def _unchecked(self, guild_id: int, user_ids: Iterable[int]) -> list[int]:
        since = time.monotonic() - FRESH_SECONDS
        return [
            user_id
            for user_id in dict.fromkeys(user_ids)
            if self._checked_at.get((guild_id, user_id), since) <= since
        ][:MOST_ASKED]

    def note_checked(self, guild_id: int, user_ids: Iterable[int]) -> None:
        if len(self._checked_at) >= MOST_REMEMBERED:
            self._checked_at.clear()
        self._checked_at.update({(guild_id, user_id): time.monotonic() for user_id in user_ids})

    async def _ask(self, guild_id: int, user_ids: list[int], most_a_minute: int) -> bool:
        guild = self._bot.get_guild(guild_id)
        if not (guild and guild.me and self._bot.is_ready()) or guild.unavailable:
            return False
        asked_at, now = self._asked_at[guild.shard_id], time.monotonic()
        while asked_at and asked_at[0] <= now - 60:
            asked_at.popleft()
        if len(asked_at) >= most_a_minute:
            return False
        asked_at.append(now)
        self.note_checked(guild_id, user_ids)
        present: set[int] = set()
        with suppress(*REQUEST_ERRORS, discord.ConnectionClosed):
            async with asyncio.timeout(PATIENCE_SECONDS):
                asking = [*user_ids, guild.me.id]
                members = await guild.query_members(user_ids=asking, limit=100, cache=False)
                present = {member.id for member in members}
        if guild.me.id not in present:  # so the answer proves nothing
            return False
        absent = [user_id for user_id in user_ids if user_id not in present]
        with suppress(StorageUnavailable):  # the next check tries again
            has_changed = await self._players.note_membership(guild_id, user_ids, absent)
            for user_id in absent:
                await self._unseat(guild_id, user_id)
            return has_changed
        return False

    async def _unseat(self, guild_id: int, user_id: int) -> None:
        """As if they had left each table, or leaving the server would be a way round a loss."""
        await self._bot.tournaments.drop(guild_id, user_id, "withdrawn")
        for live in self._bot.tables.of_person(user_id, guild_id):
            if live.table.kind.has_channel:
                await self._bot.tables.change_unless_over(
                    live, partial(play.leave_if_seated, user_id=user_id)
                )
