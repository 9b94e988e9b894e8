"""Stops the tables' clocks while their people can't be heard, and gives that time back."""

from contextlib import suppress

import discord
from discord.ext import commands

from cogs.heartbeats import Heartbeats
from services.live import LiveTable
from services.tables import Tables
from services.tournaments import Tournaments
from storage.errors import WriteFailed
from storage.tables import TableStore

NOTE_EVERY_SECONDS = 30  # after a crash, the tables get back at most this and a heartbeat too much


def _shard_of(client: discord.Client, guild_id: int) -> int:
    return (guild_id >> 22) % (client.shard_count or 1)


def on_shard(client: discord.Client, tables: Tables, shard_id: int) -> list[LiveTable]:
    return tables.open_tables(lambda table: _shard_of(client, table.guild_id) == shard_id)


class Outages(commands.Cog):
    def __init__(
        self, client: discord.Client, tables: Tables, tournaments: Tournaments, store: TableStore
    ) -> None:
        self._client = client
        self._tables = tables
        self._tournaments = tournaments
        self._store = store
        self._heartbeats = Heartbeats(client)
        self._noted_at = 0.0
        self._down_since: dict[int, float] = {}  # by shard
        self._unavailable: set[int] = set()

    @commands.Cog.listener()
    async def on_socket_raw_receive(self, _frame: str) -> None:
        now = self._tables.now()
        self._heartbeats.note_frame(now)
        if abs(now - self._noted_at) >= NOTE_EVERY_SECONDS:
            await self.note_alive(*self._heartbeats.heard_at.values())

    async def note_alive(self, *heard_at: float) -> None:
        """Store how far the clocks have run, for the next start."""
        if self._client.is_ready():  # or they have not run since the last note
            self._noted_at = self._tables.now()
            with suppress(WriteFailed):
                moments = [self._noted_at, *heard_at, *self._down_since.values()]
                await self._store.note_alive(min(moments))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        # Nobody can tell when it died, only that it was alive when last heard.
        heard_at = self._heartbeats.heard_at.get(shard_id, self._tables.now())
        since = self._down_since.setdefault(shard_id, heard_at)
        self._tables.suspend(on_shard(self._client, self._tables, shard_id), "offline", since)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._down_since.pop(shard_id, None)
        for guild in self._client.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)
        await self._tables.resume(on_shard(self._client, self._tables, shard_id), "offline")
        self._tournaments.resume(
            self._tournaments.running(lambda one: _shard_of(self._client, one.guild_id) == shard_id)
        )

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._unavailable.add(guild.id)
        self._tables.suspend(self._on_server(guild), "unavailable")

    @commands.Cog.listener("on_guild_join")  # if Discord leaves out that it is available
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._unavailable:
            self._unavailable.remove(guild.id)
            await self._tables.resume(self._on_server(guild), "unavailable")

    def _on_server(self, guild: discord.Guild) -> list[LiveTable]:
        return self._tables.open_tables(lambda table: table.guild_id == guild.id)
