"""Suspends and resumes tables as shards and servers go down and come back."""

from contextlib import suppress

import discord
from discord.ext import commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.outages.gateway_probe import GatewayProbe
from cogs.outages.heartbeats import Heartbeats
from cogs.outages.shards import shard_of, tables_on_shard
from engine.places import STRANGERS
from storage.errors import StorageUnavailable

# After a crash, a table may get too much time back: at most this and one heartbeat.
NOTE_EVERY_SECONDS = 30


class OutagesCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._tables = bot.tables
        self._heartbeats = Heartbeats(bot)
        self._noted_at = 0.0
        self._down_since: dict[int, float] = {}  # by shard
        self._unavailable: set[int] = set()

    @commands.Cog.listener()
    async def on_socket_raw_receive(self, _frame: str) -> None:
        now = self.bot.now()
        self._heartbeats.note_frame(now)
        if abs(now - self._noted_at) >= NOTE_EVERY_SECONDS:
            await self._note_alive(*self._heartbeats.heard_at.values())

    async def cog_unload(self) -> None:
        await self._note_alive(self._tables.closed_at)

    async def _note_alive(self, *heard_at: float) -> None:
        """Store how far the clocks have run, for the next start."""
        if self.bot.is_ready():  # or they have not run since the last note
            self._noted_at = self.bot.now()
            with suppress(StorageUnavailable):
                moments = [self._noted_at, *heard_at, *self._down_since.values()]
                await self.bot.store.tables.note_alive(min(moments))

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.bot.shared(GatewayProbe).reset(shard_id)
        # Nobody can tell when it died, only that it was alive when last heard.
        heard_at = self._heartbeats.heard_at.get(shard_id, self.bot.now())
        since = self._down_since.setdefault(shard_id, heard_at)
        self._tables.suspend(tables_on_shard(self.bot, shard_id), "offline", since)
        # Strangers play from any shard.
        self._tables.suspend(self._tables.on_server(STRANGERS), "offline", since)

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._down_since.pop(shard_id, None)
        for guild in self.bot.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)
        its_own = [x for x in tables_on_shard(self.bot, shard_id) if x.guild_id != STRANGERS]
        shared = [] if self._down_since else self._tables.on_server(STRANGERS)
        await self._tables.resume([*its_own, *shared], "offline")
        self.bot.tournaments.resume(
            self.bot.tournaments.running(lambda one: shard_of(self.bot, one.guild_id) == shard_id)
        )

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._unavailable.add(guild.id)
        self._tables.suspend(self._tables.on_server(guild.id), "unavailable")

    @commands.Cog.listener("on_guild_join")  # if Discord leaves out that it is available
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self._unavailable:
            self._unavailable.remove(guild.id)
            await self._tables.resume(self._tables.on_server(guild.id), "unavailable")


async def setup(bot: Bot) -> None:
    await bot.add_cog(OutagesCog(bot))
