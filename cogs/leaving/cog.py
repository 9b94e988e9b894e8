"""The commands and buttons that ask, and the answers that leave or end a game."""

from collections.abc import Sequence
from typing import Literal

from discord import app_commands

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.leaving.screens import (
    ended_screen,
    ended_tournament_screen,
    leave_or_end_question,
    left_screen,
)
from cogs.my_games import games_here
from cogs.play import PressedTable, require_seat
from cogs.tournaments import AnyTournament
from engine.refusals import Refusal
from engine.table import endings, play
from engine.table.table import Table
from engine.tournament import rounds
from engine.tournament.tournament import Tournament
from services.live import LiveTable


class LeavingCog(Feature):
    @app_commands.command(
        description=translated("Give up your seat in this channel; leaving a game counts as a loss")
    )
    @replies()
    async def leave(self, reply: Reply) -> None:
        games = await games_here(self.bot, reply, even_finished=True)
        theirs = [live for live in games if live.table.kind.has_channel]
        if not theirs:
            raise (
                Refusal("daily_needs_no_leaving")
                if games
                else UserError(
                    say("You have no seat in this channel; `/eights games` lists your games.")
                )
            )
        await _ask(reply, "quit", theirs, games)

    @on_button("exit")
    async def ask_to_leave(self, reply: Reply, live: PressedTable) -> None:
        require_seat(reply, live)
        await _ask(reply, "quit", [live], [])

    @on_button("quit", answers_a_question=True)
    async def leave_table(self, reply: Reply, live: PressedTable, phase: str = "") -> None:
        """`phase` is the table's when the question was asked, since the cost depends on it."""
        if not live.table.kind.has_channel or phase != live.table.phase:
            raise Refusal("table_changed")
        await self.bot.tables.change(live, play.leave, reply.user_id)
        await reply.replace_or_tell(left_screen(live.view(), reply.user_id))

    @app_commands.command(
        description=translated(
            "Close a table in this channel; ending a game that you are in counts as a loss"
        )
    )
    @replies()
    async def end(self, reply: Reply) -> None:
        games = await games_here(self.bot, reply, even_finished=True)
        here = self.bot.tables.in_channel(reply.channel_id)
        moderator = permissions.moderates(reply.interaction, reply.channel_id)
        tournaments = self.bot.tournaments.running(lambda one: one.channel_id == reply.channel_id)
        more = [
            self.bot.tournaments.with_game_of(live, reply.user_id)
            for live in tournaments
            if rounds.may_end(live.tournament, reply.user_id, moderator=moderator)
        ]
        theirs = [x for x in here if endings.may_end(x.table, reply.user_id, moderator=moderator)]
        if not (theirs or more):
            if games and not any(live in here for live in games):
                raise Refusal("daily_needs_no_leaving")
            raise (
                UserError(
                    say(
                        "Ending a game with other people in it takes Manage Messages; a player can "
                        "give up their own seat with `/eights leave`."
                    )
                )
                if here or tournaments
                else UserError(
                    say("There is no table in this channel; open one with `/eights start`.")
                )
            )
        await _ask(reply, "end", theirs, games, more)

    @on_button("end", answers_a_question=True)
    async def end_table(self, reply: Reply, live: PressedTable, phase: str = "") -> None:
        before = live.table
        if phase != before.phase:
            raise Refusal("table_changed")
        moderator = permissions.moderates(reply.interaction, live.channel_id)
        await self.bot.tables.change(live, endings.end, reply.user_id, moderator=moderator)
        await reply.replace_or_tell(ended_screen(before, reply.user_id))

    @on_button("calloff", answers_a_question=True)
    async def end_tournament(self, reply: Reply, live: AnyTournament) -> None:
        moderator = permissions.moderates(reply.interaction, live.channel_id)
        if live.is_over:
            raise Refusal("tournament_over")
        if not rounds.may_end(live.tournament, reply.user_id, moderator=moderator):
            raise UserError(say("Only a moderator can end it now; press Withdraw to drop out."))
        _, own_game = self.bot.tournaments.with_game_of(live, reply.user_id)
        await self.bot.tournaments.end([live], "called_off", by=reply.user_id)
        await reply.replace_or_tell(ended_tournament_screen(own_game, reply.user_id))


async def _ask(
    reply: Reply,
    verb: Literal["quit", "end"],
    among: list[LiveTable],
    games: list[LiveTable],
    tournaments: Sequence[tuple[Tournament, Table | None]] = (),
) -> None:
    views = [live.view(reply.user_id) for live in among]
    has_daily = any(live.table.daily for live in games)
    await reply.tell(
        leave_or_end_question(verb, reply.user_id, views, tournaments, has_daily=has_daily)
    )


async def setup(bot: Bot) -> None:
    await bot.add_cog(LeavingCog(bot))
