"""Posts yesterday's daily winners, and a weekly recap, where a server has asked for them."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import aiohttp
import discord
from discord.ext import commands

from cogs.delivery.channels import Channels
from cogs.delivery.failures import REQUEST_ERRORS, describe
from cogs.delivery.reply import as_sent
from cogs.languages import Languages
from cogs.roll_call import Membership
from cogs.screens.language import use_locale
from cogs.screens.parts import Screen
from cogs.screens.recaps import recap_screen
from engine.periods import local_midnight_after, midnight_after
from engine.standings.boards import BoardPage
from engine.standings.recaps import Recap, leaders
from services.background import Background
from services.tables import Tables
from storage.boards import BoardStore
from storage.errors import WriteFailed
from storage.recaps import RecapStore

log = logging.getLogger(__name__)

# Between servers. They fall due together, and a shard has few roll calls a minute to share out.
GAP_SECONDS = 3
RETRY_SECONDS = 600
_NOBODY = 0  # in place of a board's caller


def can_post(guild: discord.Guild | None, channel_id: int) -> bool:
    channel = guild.get_channel(channel_id) if guild else None
    if not (guild and guild.me and channel):
        return False
    has = channel.permissions_for(guild.me)
    return has.view_channel and has.send_messages


def _surely_not_posted(error: Exception) -> bool:
    """After any other passing failure, Discord may have taken the message all the same."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429
    return isinstance(error, discord.RateLimited | aiohttp.ClientConnectorError)


class Recaps(commands.Cog):
    """One timer, set for whichever recap is next."""

    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        store: RecapStore,
        boards: BoardStore,
        roll_call: Membership,
        channels: Channels,
        background: Background,
        languages: Languages,
    ) -> None:
        self._languages = languages
        self._client = client
        self._now = tables.now
        self._store = store
        self._boards = boards
        self._roll_call = roll_call
        self._channels = channels
        self._background = background
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0.0
        self._not_before: dict[Recap, float] = {}  # those on their way, or to be tried again

    async def channel(self, guild_id: int) -> int | None:
        return await self._store.channel(guild_id)

    async def choose(self, guild_id: int, channel_id: int | None) -> None:
        await self._store.choose(guild_id, channel_id, self._now())
        self.look_again()

    def look_again(self) -> None:
        self._look_at(self._now() + GAP_SECONDS)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._look()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self._client.is_ready():
            self.look_again()

    def _look_at(self, moment: float) -> None:
        if self._timer and self._timer_at <= moment:
            return
        self._stop_timer()
        self._timer_at = moment
        self._timer = self._background.later(max(1, moment - self._now()), self._look, "A recap")

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    async def _look(self) -> None:
        self._stop_timer()
        try:
            await self._post_the_next()
        except Exception as error:
            self._look_at(self._now() + RETRY_SECONDS)  # or there would be none until a restart
            if not isinstance(error, WriteFailed):
                raise
            log.warning("Recaps will be posted later: %s", describe(error))

    async def _post_the_next(self) -> None:
        now = self._now()
        self._not_before = {one: at for one, at in self._not_before.items() if at > now}
        for recap in await self._store.upcoming(now):
            guild = self._client.get_guild(recap.guild_id)
            if not guild or guild.unavailable:
                continue  # its return is announced
            due_at = self._not_before.get(recap, recap.due_at)
            if due_at > now:
                self._look_at(due_at)
                continue
            self._not_before[recap] = now + RETRY_SECONDS
            pages = await self._pages(recap) if can_post(guild, recap.channel_id) else []
            if any(map(leaders, pages)):
                with use_locale(self._languages.of_server(recap.guild_id)):
                    post = partial(self._post, recap, recap_screen(recap, pages))
                self._channels.budget.table(recap.channel_id, post, "A recap")
                self.look_again()
                return
            await self._store.claim(recap)
            self._look_at(recap.following().due_at)

    async def _pages(self, recap: Recap) -> list[BoardPage]:
        page = partial(self._boards.page, recap.guild_id, _NOBODY)
        by_utc = midnight_after(recap.last_day) - 1
        reads = [partial(page, by_utc, "daily", "today" if recap.kind == "daily" else "week")]
        if recap.kind == "weekly":
            by_zone = local_midnight_after(recap.last_day, recap.time_zone) - 1
            reads += [
                partial(page, by_zone, "wins", "week"),
                partial(page, by_zone, "house", "week"),
            ]
        return await self._roll_call.boards_of_members(recap.guild_id, *reads, even_if_empty=False)

    async def _post(self, recap: Recap, screen: Screen) -> None:
        with suppress(WriteFailed):  # an unclaimed recap comes round again
            # Claimed first, so that a crash loses a recap and never repeats one.
            if not await self._store.claim(recap):
                return
            try:
                await self._channels.get(recap.channel_id).send(**as_sent(screen), silent=True)
            except REQUEST_ERRORS as error:
                log.warning("A recap was not posted: %s", describe(error))
                if _surely_not_posted(error):
                    await self._store.release(recap)
                    self._look_at(self._now() + RETRY_SECONDS)
