"""Notes which servers have the bot, and sweeps out what is too old to keep."""

import logging
import math
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from cogs.common.places import place_of
from engine.periods import day_of, midnight_after
from engine.places import is_chat
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 600


class RetentionCog(Feature):
    """Sweeps at start, at each midnight UTC, and when a server's time is up."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._store = bot.store.retention
        self._used_without_the_bot: set[int] = set()  # noted since the last sweep

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        if self.sweep.is_running():
            self.sweep.restart()  # a new session is not told which servers left meanwhile
        else:
            self.sweep.start()

    @tasks.loop()
    async def sweep(self) -> None:
        now = self.bot.now()
        due = now + RETRY_SECONDS
        self._used_without_the_bot.clear()
        try:
            await self._store.delete_old_copies(now)
            # Discord is asked, since the cache keeps a server that left during an outage.
            stored = await self._store.servers()
            present = {guild.id async for guild in self.bot.fetch_guilds(limit=None)}
            present |= {guild.id for guild in self.bot.guilds if guild.unavailable}
            gone = stored - present
            tournaments = self.bot.tournaments.running(lambda one: one.guild_id in gone)
            await self.bot.tournaments.end(tournaments, "bot_removed")
            tables = [live for guild_id in gone for live in self.bot.tables.on_server(guild_id)]
            await self.bot.tables.close_all(
                [live for live in tables if live.table.kind.has_channel], "bot_removed"
            )
            await self._store.note_presence(stored & present, gone, now)
            await self._store.sweep(now)
            due = min(midnight_after(day_of(now)), await self._store.next_erasure() or math.inf)
        except (StorageUnavailable, *REQUEST_ERRORS) as error:
            log.warning("Old data will be erased later: %s", describe(error))
        except Exception:  # which would end the loop
            log.exception("Erasing old data failed")
        self.sweep.change_interval(seconds=max(1, due - now))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(present=[], gone=[guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(present=[guild.id], gone=[])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        guild_id, noted = place_of(interaction), self._used_without_the_bot
        lacks_the_bot = is_chat(guild_id) or permissions.has_only_the_commands(interaction)
        if lacks_the_bot and guild_id not in noted:
            now = self.bot.now()
            used_at = midnight_after(day_of(now)) if is_chat(guild_id) else now  # noted once a day
            with suppress(StorageUnavailable):
                await self._store.note_use_without_the_bot(guild_id, used_at)
                noted.add(guild_id)

    async def _note(self, present: list[int], gone: list[int]) -> None:
        with suppress(StorageUnavailable):  # the next sweep notices too
            await self._store.note_presence(present, gone, self.bot.now())


async def setup(bot: Bot) -> None:
    await bot.add_cog(RetentionCog(bot))
