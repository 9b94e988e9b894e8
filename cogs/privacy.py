"""Forgetting a person, and erasing a server that has removed the bot."""

import asyncio
import logging
import math
from contextlib import suppress

import discord
from discord import Interaction
from discord.ext import commands

from cogs.answering import replace_or_tell
from cogs.delivery.failures import REQUEST_ERRORS, describe
from cogs.room import Room
from cogs.screens.ids import Press
from cogs.screens.notices import AGREED
from cogs.screens.parts import Screen
from model.periods import day_of, midnight_after
from storage.errors import WriteFailed

log = logging.getLogger(__name__)

RETRY_SECONDS = 600


async def answer_forget_me(room: Room, interaction: Interaction, press: Press) -> None:
    if press.argument != AGREED:
        await replace_or_tell(interaction, Screen("Nothing has been deleted."))
        return
    # It may take a write for each of many tables, so the press is answered first.
    await replace_or_tell(interaction, Screen("⏳ Forgetting you…"))
    user_id = interaction.user.id
    try:
        await room.tables.forget(user_id)
        await room.store.retention.forget(user_id, room.tables.now())
        await room.tables.forget(user_id)  # a seat may have been taken in between
        done = "Done. Your seats are given up, and your id and name are gone from every server."
    except WriteFailed as error:
        log.warning("Someone could not be forgotten: %s", error)
        done = "I couldn't finish just now; use `/eights forget-me` again in a moment."
    await interaction.edit_original_response(view=Screen(done))


class Retention(commands.Cog):
    """Sweeps at start, at each midnight UTC, and when a server's 30 days are up."""

    def __init__(self, client: discord.Client, room: Room) -> None:
        self.client = client
        self.room = room
        self._store = room.store.retention
        self._timer: asyncio.TimerHandle | None = None

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        await self.sweep()

    async def sweep(self) -> None:
        now = self.room.tables.now()
        due = now + RETRY_SECONDS
        try:
            # Discord is asked, since the cache keeps a server that left during an outage.
            stored = await self._store.servers()
            present = {guild.id async for guild in self.client.fetch_guilds(limit=None)}
            gone, tables = stored - present, self.room.tables
            await tables.close_all(
                tables.open_tables(lambda table: table.guild_id in gone), "bot_removed"
            )
            await self._store.note_presence(stored & present, gone, now)
            await self._store.sweep(now)
            due = min(midnight_after(day_of(now)), await self._store.next_erasure() or math.inf)
        except (WriteFailed, *REQUEST_ERRORS) as error:
            log.warning("Old data will be erased later: %s", describe(error))
        finally:
            if self._timer:
                self._timer.cancel()
            later = self.room.background.later
            self._timer = later(max(1, due - now), self.sweep, "Erasing old data")

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(present=[], gone=[guild.id])

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(present=[guild.id], gone=[])

    async def _note(self, present: list[int], gone: list[int]) -> None:
        with suppress(WriteFailed):  # the next sweep notices too
            await self._store.note_presence(present, gone, self.room.tables.now())
