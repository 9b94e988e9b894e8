"""Erasing a server that has removed the bot, and whatever else has had its time."""

import asyncio
import logging
import math
from contextlib import suppress

import discord
from discord.ext import commands

from cogs import permissions
from cogs.delivery.failures import REQUEST_ERRORS, describe
from engine.periods import day_of, midnight_after
from services.background import Background
from services.tables import Tables
from services.tournaments import Tournaments
from storage.errors import WriteFailed
from storage.retention import RetentionStore

log = logging.getLogger(__name__)

RETRY_SECONDS = 600


class Retention(commands.Cog):
    """Sweeps at start, at each midnight UTC, and when a server's time is up."""

    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        tournaments: Tournaments,
        store: RetentionStore,
        background: Background,
    ) -> None:
        self._client = client
        self._tables = tables
        self._tournaments = tournaments
        self._store = store
        self._background = background
        self._used_without_the_bot: set[int] = set()  # noted since the last sweep
        self._timer: asyncio.TimerHandle | None = None

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        await self.sweep()

    async def sweep(self) -> None:
        now = self._tables.now()
        due = now + RETRY_SECONDS
        self._used_without_the_bot.clear()
        try:
            await self._store.delete_old_copies(now)
            # Discord is asked, since the cache keeps a server that left during an outage.
            stored = await self._store.servers()
            present = {guild.id async for guild in self._client.fetch_guilds(limit=None)}
            present |= {guild.id for guild in self._client.guilds if guild.unavailable}
            gone = stored - present
            stranded = self._tables.open_tables(
                lambda table: table.guild_id in gone and table.kind.has_channel
            )
            unheld = self._tournaments.running(lambda one: one.guild_id in gone)
            await self._tournaments.end(unheld, "bot_removed")
            await self._tables.close_all(stranded, "bot_removed")
            await self._store.note_presence(stored & present, gone, now)
            await self._store.sweep(now)
            due = min(midnight_after(day_of(now)), await self._store.next_erasure() or math.inf)
        except (WriteFailed, *REQUEST_ERRORS) as error:
            log.warning("Old data will be erased later: %s", describe(error))
        finally:
            if self._timer:
                self._timer.cancel()
            self._timer = self._background.later(max(1, due - now), self.sweep, "Erasing old data")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(present=[], gone=[guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(present=[guild.id], gone=[])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        guild_id, noted = interaction.guild_id, self._used_without_the_bot
        if guild_id and guild_id not in noted and permissions.lacks_the_bot(interaction):
            with suppress(WriteFailed):
                await self._store.note_use_without_the_bot(guild_id, self._tables.now())
                noted.add(guild_id)

    async def _note(self, present: list[int], gone: list[int]) -> None:
        with suppress(WriteFailed):  # the next sweep notices too
            await self._store.note_presence(present, gone, self._tables.now())
