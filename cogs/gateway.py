"""What Discord tells the bot unasked: deletions, locked threads and busy channels."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord.ext import commands

from cogs.delivery.budget import RequestLimiter
from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify
from cogs.delivery.table_messages import TableMessages
from cogs.delivery.tournament_messages import TournamentMessages
from cogs.outages import on_shard
from engine.table.table import Ending, Table
from engine.tournament.tournament import Tournament
from services.live import LiveTable
from services.tables import Tables
from services.tournaments import Tournaments
from storage.errors import WriteFailed


class Gateway(commands.Cog):
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        messages: TableMessages,
        budget: RequestLimiter,
        tournaments: Tournaments,
        tournament_messages: TournamentMessages,
    ) -> None:
        self.tournaments = tournaments
        self.tournament_messages = tournament_messages
        self.client = client
        self.tables = tables
        self.messages = messages
        self.budget = budget

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Unlike a resumed connection, a new one is not told what it missed."""
        for live in on_shard(self.client, self.tables, shard_id):
            # `Retention` sees to servers that are gone.
            guild, table = self.client.get_guild(live.table.guild_id), live.table
            if guild is None:
                self._block([live])
            elif table.kind.has_channel and not guild.unavailable:
                if channel := guild.get_channel_or_thread(table.channel_id):
                    self._wait_if_locked(live, channel)
                else:
                    look = partial(self._look_for_its_channel, live)
                    self.budget.table(table.channel_id, look, "Looking for a channel")

    def _wait_if_locked(self, live: LiveTable, channel: object) -> None:
        if isinstance(channel, discord.Thread) and channel.locked:
            self.tables.suspend([live], "locked")
            self._block([live])

    async def _look_for_its_channel(self, live: LiveTable) -> None:
        # An archived thread is missing from the cache too, so Discord has to be asked.
        try:
            self._wait_if_locked(live, await self.client.fetch_channel(live.table.channel_id))
        except REQUEST_ERRORS as error:
            if classify(error) is Failure.CHANNEL_GONE:
                await self._close([live], "channel_deleted")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._close_where(lambda one: one.guild_id == guild.id, "bot_removed")

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.thread_id)

    async def _close_channel(self, channel_id: int) -> None:
        def is_there(one: Table | Tournament) -> bool:
            has_channel = isinstance(one, Tournament) or one.kind.has_channel
            return has_channel and one.channel_id == channel_id

        await self._close_where(is_there, "channel_deleted")

    async def _close_where(
        self,
        where: Callable[[Table | Tournament], bool],
        ending: Literal["bot_removed", "channel_deleted"],
    ) -> None:
        tournaments = self.tournaments.running(where)
        for message in filter(None, map(self.tournament_messages.of, tournaments)):
            message.blocked = True
        ids = {live.tournament.id for live in tournaments}
        tables = self.tables.open_tables(
            lambda table: where(table) or any(map(table.is_in_tournament, ids))
        )
        self._block(tables)
        with suppress(WriteFailed):  # its message or the next sweep notices too
            await self.tournaments.end(tournaments, ending)
        await self._close(tables, ending)

    async def _close(self, tables: list[LiveTable], ending: Ending) -> None:
        self._block(tables)
        await self.tables.close_all(tables, ending)

    def _block(self, tables: list[LiveTable]) -> None:
        """Spare Discord requests that it would only refuse."""
        for live in tables:
            if message := self.messages.of(live):
                message.blocked = True

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        tables = self.tables.in_channel(event.thread_id)
        if event.data["thread_metadata"].get("locked"):
            self.tables.suspend(tables, "locked")
            self._block(tables)
            return
        await self.tables.resume(tables, "locked")
        for message in self.messages.in_channel(event.thread_id):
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
        for message in self.messages.in_channel(channel_id):
            if message.message_id in message_ids:
                message.message_id = None
        for notice in self.tournament_messages.in_channel(channel_id):
            if notice.message_id in message_ids:
                notice.message_id = None

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        for notice in self.tournament_messages.in_channel(message.channel.id):
            notice.newer_messages += not message.flags.ephemeral  # its own tables bury it too
        if message.author != self.client.user:
            for table_message in self.messages.in_channel(message.channel.id):
                table_message.newer_messages += 1
