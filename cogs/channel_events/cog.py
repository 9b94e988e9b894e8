"""Listens for deletions, locked threads, and messages that bury a table."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord.ext import commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify
from cogs.common.public_message import PublicMessages
from cogs.outages import tables_on_shard
from engine.places import is_server
from services.live import Live, LiveTable, LiveTournament
from storage.errors import StorageUnavailable


class ChannelEventsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._tables = bot.tables
        self._messages = bot.shared(PublicMessages)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Unlike a resumed connection, a new one is not told what it missed."""
        for live in tables_on_shard(self.bot, shard_id):
            # The retention cog sees to servers that are gone.
            guild, table = self.bot.get_guild(live.table.guild_id), live.table
            if guild is None:
                if is_server(table.guild_id):
                    self._block([live])
            elif table.kind.has_channel and not guild.unavailable:
                if channel := guild.get_channel_or_thread(table.channel_id):
                    self._wait_if_locked(live, channel)
                else:
                    look = partial(self._look_for_its_channel, live)
                    self.bot.channels.limiter.queue(table.channel_id, look, "Looking for a channel")

    def _wait_if_locked(self, live: LiveTable, channel: object) -> None:
        if isinstance(channel, discord.Thread) and channel.locked:
            self._tables.suspend([live], "locked")
            self._block([live])

    async def _look_for_its_channel(self, live: LiveTable) -> None:
        # An archived thread is missing from the cache too, so Discord has to be asked.
        try:
            self._wait_if_locked(live, await self.bot.fetch_channel(live.table.channel_id))
        except REQUEST_ERRORS as error:
            if classify(error) is Failure.CHANNEL_GONE:
                await self._close_all([], [live], "channel_deleted")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        tournaments = self.bot.tournaments.running(lambda one: one.guild_id == guild.id)
        await self._close_all(tournaments, self._tables.on_server(guild.id), "bot_removed")

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.thread_id)

    async def _close_channel(self, channel_id: int) -> None:
        tournaments = self.bot.tournaments.running(lambda one: one.channel_id == channel_id)
        await self._close_all(tournaments, self._tables.in_channel(channel_id), "channel_deleted")

    async def _close_all(
        self,
        tournaments: list[LiveTournament],
        tables: list[LiveTable],
        ending: Literal["bot_removed", "channel_deleted"],
    ) -> None:
        """Tournaments end first, or the end of their tables would finish a round."""
        for live in tournaments:
            tables += self._tables.in_tournament(live.tournament.id)
        self._block([*tournaments, *tables])
        with suppress(StorageUnavailable):  # its message or the next sweep notices too
            await self.bot.tournaments.end(tournaments, ending)
        await self._tables.close_all(tables, ending)

    def _block(self, gone: Iterable[Live]) -> None:
        """Spare Discord requests that it would only refuse."""
        for live in gone:
            if message := self._messages.of(live):
                message.blocked = True

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        tables = self._tables.in_channel(event.thread_id)
        if event.data["thread_metadata"].get("locked"):
            self._tables.suspend(tables, "locked")
            self._block(tables)
            return
        await self._tables.resume(tables, "locked")
        for message in self._messages.in_channel(event.thread_id):
            if message.blocked:
                message.blocked = False
                message.wake()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_ids)

    def _deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        for message in self._messages.in_channel(channel_id):
            if message.message_id in message_ids:
                message.deleted()

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        for public in self._messages.in_channel(message.channel.id):
            public.newer_messages += public.is_buried_by(message)


async def setup(bot: Bot) -> None:
    await bot.add_cog(ChannelEventsCog(bot))
