"""`/eights leaderboard` and its tabs, and the settings' button for a new season."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal, cast, get_args

from discord import app_commands

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Step, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n.translator import translated, translated_choices
from cogs.common.interactions import replies
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.leaderboards.lookups import show_lookup
from cogs.leaderboards.screens import (
    BOARD_WORDS,
    DAILY_PERIODS,
    PERIOD_WORDS,
    YESTERDAY,
    leaderboard_screen,
)
from cogs.leaderboards.seasons import new_season, new_season_question
from cogs.membership import Membership
from engine.periods import DAY_SECONDS, Period
from engine.refusals import Refusal
from engine.standings.boards import Board, BoardPage

Season = Step  # which is where the button keeps it


class LeaderboardsCog(Feature):
    @app_commands.command(description=translated("See who's on top in this server"))
    @app_commands.describe(
        board=translated("Which leaderboard to show"),
        period=translated(
            "Time period (default: all time, or today for the daily). Doesn't apply to ratings"
        ),
    )
    @app_commands.choices(
        board=translated_choices(BOARD_WORDS), period=translated_choices(PERIOD_WORDS)
    )
    @replies(Rate.POST)
    async def leaderboard(
        self, reply: Reply, board: Board | None = None, period: Period | None = None
    ) -> None:
        boards, asking = (
            self.bot.store.boards,
            (reply.require_shared_place(), reply.user_id, self.bot.now()),
        )
        read = (
            partial(boards.page, *asking, board, period)
            if board
            else partial(boards.first_with_entries, *asking, period)
        )
        await show_lookup(self.bot, reply, await self._drawing(reply, read))

    @on_button("board", rate=Rate.LOOKUP)
    async def turn_page(
        self,
        reply: Reply,
        board: Board,
        page: int = 0,
        when: Period | Literal["yesterday", "ever"] = "all",
    ) -> None:
        period = DAILY_PERIODS.get(when, when) if board == "daily" else when
        if period not in get_args(Period):
            raise Refusal("unknown_button")
        yesterday = when == YESTERDAY
        asking = (
            reply.require_shared_place(),
            reply.user_id,
            self.bot.now() - DAY_SECONDS * yesterday,
        )
        read = partial(self.bot.store.boards.page, *asking, board, cast(Period, period), page)
        draw = await self._drawing(reply, read, yesterday=yesterday)
        # The posted board shows its caller's place, so anyone else gets a copy of their own.
        origin = reply.interaction.message and reply.interaction.message.interaction_metadata
        if origin and origin.user.id == reply.user_id and not reply.pressed_in_private:
            await reply.replace_public(draw)
        else:
            await reply.replace_or_tell(draw())

    async def _drawing(
        self, reply: Reply, read: Callable[[], Awaitable[BoardPage]], *, yesterday: bool = False
    ) -> Callable[[], Screen]:
        membership, has_daily = self.bot.shared(Membership), self.bot.has_feature("daily")
        [page] = await membership.boards_of_members(reply.guild_id, read, even_if_empty=True)
        return partial(
            leaderboard_screen, page, reply.person, yesterday=yesterday, has_daily=has_daily
        )

    @on_button("season")
    async def start_a_season(self, reply: Reply, season: Season) -> None:
        """With 0 it asks. Its Yes button names the season, so a double click can't end two."""
        permissions.require_manage_server(reply.interaction)
        boards = self.bot.store.boards
        if season:
            just_now = await boards.end_season(reply.guild_id, season, self.bot.now())
            screen = new_season(season, just_now=just_now)
        else:
            screen = new_season_question(await boards.season(reply.guild_id))
        await reply.replace_or_tell(screen)


async def setup(bot: Bot) -> None:
    await bot.add_cog(LeaderboardsCog(bot))
