"""Leaderboards, a player's stats, and new seasons."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import cast, get_args

import discord

from cogs import permissions
from cogs.actions.naming import Naming
from cogs.delivery.reply import Reply, Sent, person
from cogs.roll_call import Membership
from cogs.screens import notices
from cogs.screens.art.chart import chart_png
from cogs.screens.ids import ButtonId
from cogs.screens.language import Language, current_language, use_locale
from cogs.screens.leaderboard import DAILY_PERIODS, YESTERDAY, leaderboard_screen
from cogs.screens.parts import Screen, picture
from cogs.screens.stats import chart_alt_text, stats_screen
from engine.periods import DAY_SECONDS, Period
from engine.refusals import Refusal
from engine.settings import NO_SERVER
from engine.standings.boards import Board, BoardPage
from services.worker import Worker
from storage.boards import BoardStore
from storage.seasons import SeasonStore
from storage.server_settings import ServerSettingsStore
from storage.stats import StatsStore


class Standings:
    def __init__(
        self,
        boards: BoardStore,
        stats: StatsStore,
        seasons: SeasonStore,
        settings: ServerSettingsStore,
        roll_call: Membership,
        naming: Naming,
        worker: Worker,
        now: Callable[[], float],
    ) -> None:
        self._boards = boards
        self._stats = stats
        self._seasons = seasons
        self._settings = settings
        self._roll_call = roll_call
        self._naming = naming
        self._worker = worker
        self._now = now

    async def post_board(self, reply: Reply, board: Board | None, period: Period | None) -> None:
        asking = reply.guild_id, reply.user_id, self._now()
        page = await self._of_members(
            reply,
            partial(self._boards.page, *asking, board, period)
            if board
            else partial(self._boards.first_with_entries, *asking, period),
        )
        await self._show(reply, partial(leaderboard_screen, page, reply.person))

    async def _of_members(
        self, reply: Reply, read: Callable[[], Awaitable[BoardPage]]
    ) -> BoardPage:
        [page] = await self._roll_call.boards_of_members(reply.guild_id, read, even_if_empty=True)
        return page

    async def _show(self, reply: Reply, draw: Callable[[], Screen]) -> tuple[Sent, Language]:
        if (await self._settings.get(reply.home)).private_lookups:
            return await reply.tell(draw()), current_language()
        with reply.in_public():
            screen, language = draw(), current_language()
        return await reply.post(screen), language

    async def turn_page(self, reply: Reply, press: ButtonId) -> None:
        name, number, period, *_ = (*press.argument.split("."), "0", "all")
        yesterday = (name, period) == ("daily", YESTERDAY)
        period = DAILY_PERIODS.get(period, period) if name == "daily" else period
        if name not in get_args(Board) or period not in get_args(Period) or not number.isdecimal():
            raise Refusal("unknown_button")
        asking = reply.guild_id, reply.user_id, self._now() - DAY_SECONDS * yesterday
        which = cast(Board, name), cast(Period, period), int(number)
        page = await self._of_members(reply, partial(self._boards.page, *asking, *which))
        # The posted board shows its caller's place, so anyone else gets a copy of their own.
        origin = reply.interaction.message and reply.interaction.message.interaction_metadata
        stays_public = origin and origin.user.id == reply.user_id and not reply.pressed_in_private
        with reply.in_public() if stays_public else nullcontext():
            screen = leaderboard_screen(page, reply.person, yesterday=yesterday)
        await (reply.replace if stays_public else reply.replace_or_tell)(screen)

    async def post_stats(self, reply: Reply, user: discord.abc.User) -> None:
        if user.bot:
            raise Refusal("bots_have_no_record")
        if reply.home == NO_SERVER and user.id != reply.user_id:
            raise Refusal("only_your_own_here")
        player = person(user)
        if isinstance(user, discord.Member):  # otherwise it is not their name on this server
            player = await self._naming.note(reply.guild_id, player)
        stats = await self._stats.of(reply.home, user.id, reply.user_id, self._now())
        sent, language = await self._show(
            reply, partial(stats_screen, player, reply.person, stats, None)
        )
        if stats.ratings and reply.interaction.app_permissions.attach_files:
            png = await self._worker.run(chart_png, stats.ratings)
            with use_locale(language):
                chart, file = picture(png, "rating.png", chart_alt_text(stats.ratings))
                await sent.edit(stats_screen(player, reply.person, stats, chart), file)

    async def new_season(self, reply: Reply, press: ButtonId) -> None:
        """With step 0 it asks. The answer's step is the season to end, so two presses end one."""
        permissions.require_manage_server(reply.interaction)
        if press.step:
            just_now = await self._seasons.start_after(reply.guild_id, press.step, self._now())
            screen = notices.new_season(press.step, just_now=just_now)
        else:
            screen = notices.new_season_question(await self._seasons.present(reply.guild_id))
        await reply.replace_or_tell(screen)
