"""Finds the recap that is due next, and posts it once."""

import logging
import math
from contextlib import suppress
from functools import partial

import aiohttp
import discord
from discord.ext import commands, tasks

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from cogs.common.permissions import can_post
from cogs.membership import Membership
from cogs.recaps.screens import recap_screen
from engine.periods import local_midnight_after, midnight_after
from engine.standings.boards import BoardPage
from engine.standings.recaps import Recap, leaders
from engine.table.timing import WEEK
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

# Between servers. They fall due together, and a shard may check members only so often.
GAP_SECONDS = 3
RETRY_SECONDS = 600
_NOBODY = 0  # in place of a board's caller


def _surely_not_posted(error: Exception) -> bool:
    """After any other passing failure, Discord may have taken the message all the same."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429
    return isinstance(error, discord.RateLimited | aiohttp.ClientConnectorError)


class RecapsCog(Feature):
    """One loop, which sleeps until whichever recap is next."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._store = bot.store.recaps
        self._looked_at = self._next_look_at = 0.0
        self._not_before: dict[Recap, float] = {}  # those on their way, or to be tried again

    async def cog_unload(self) -> None:
        self._look.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._look.is_running():
            self._look.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener()
    async def on_recap_settings_change(self, guild: discord.Guild | None = None) -> None:
        self._look_by(self.bot.now() + GAP_SECONDS)

    @commands.Cog.listener()
    async def on_time_zone_change(self, guild_id: int) -> None:
        """The week now ends at another time."""
        await self.on_recap_settings_change()

    def _look_by(self, moment: float) -> None:
        if moment < self._next_look_at:
            self._next_look_at = moment
            self._look.change_interval(seconds=max(1, moment - self._looked_at))

    @tasks.loop()
    async def _look(self) -> None:
        self._looked_at, self._next_look_at = self.bot.now(), math.inf
        self._look_by(self._looked_at + WEEK)
        try:
            await self._post_the_next()
        except Exception as error:  # which would end the loop
            self._look_by(self.bot.now() + RETRY_SECONDS)
            if isinstance(error, StorageUnavailable):
                log.warning("Recaps will be posted later: %s", describe(error))
            else:
                log.exception("Looking for recaps failed")

    async def _post_the_next(self) -> None:
        now = self.bot.now()
        self._not_before = {one: at for one, at in self._not_before.items() if at > now}
        for recap in await self._store.upcoming(now):
            guild = self.bot.get_guild(recap.guild_id)
            if not guild or guild.unavailable:
                continue  # we look again when Discord says that it is back
            due_at = self._not_before.get(recap, recap.due_at)
            if due_at > now:
                self._look_by(due_at)
                continue
            self._not_before[recap] = now + RETRY_SECONDS
            pages = await self._pages(recap) if can_post(guild, recap.channel_id) else []
            if any(map(leaders, pages)):
                self.bot.channels.limiter.queue(
                    recap.channel_id, partial(self._post, recap, pages), "A recap"
                )
                self._look_by(self.bot.now() + GAP_SECONDS)
                return
            await self._store.claim(recap)
            self._look_by(recap.following().due_at)

    async def _pages(self, recap: Recap) -> list[BoardPage]:
        page = partial(self.bot.store.boards.page, recap.guild_id, _NOBODY)
        by_utc = midnight_after(recap.last_day) - 1
        reads = [partial(page, by_utc, "daily", "today" if recap.kind == "daily" else "week")]
        if recap.kind == "weekly":
            by_zone = local_midnight_after(recap.last_day, recap.time_zone) - 1
            reads += [
                partial(page, by_zone, "wins", "week"),
                partial(page, by_zone, "house", "week"),
            ]
        membership = self.bot.shared(Membership)
        return await membership.boards_of_members(recap.guild_id, *reads, even_if_empty=False)

    async def _post(self, recap: Recap, pages: list[BoardPage]) -> None:
        language = self.bot.languages.of_server(recap.guild_id)
        draw = partial(recap_screen, recap, pages, has_daily=self.bot.has_feature("daily"))
        with suppress(StorageUnavailable):  # an unclaimed recap comes round again
            # Claimed first, so that a crash loses a recap and never repeats one.
            if not await self._store.claim(recap):
                return
            try:
                await self.bot.channels.send(recap.channel_id, language, draw, silent=True)
            except REQUEST_ERRORS as error:
                log.warning("A recap was not posted: %s", describe(error))
                if _surely_not_posted(error):
                    await self._store.release(recap)
                    self._look_by(self.bot.now() + RETRY_SECONDS)


async def setup(bot: Bot) -> None:
    await bot.add_cog(RecapsCog(bot))
