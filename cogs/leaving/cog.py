"""The command and the button that ask, and the answers that leave or end a game."""

from discord import app_commands

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated
from cogs.common.ids import QUESTION
from cogs.common.interactions import replies
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.leaving.screens import (
    end_question,
    ended_screen,
    ended_tournament_screen,
    leave_question,
    left_screen,
)
from cogs.my_games import games_here
from cogs.play import PressedTable, require_seat
from cogs.tournaments import AnyTournament
from engine.refusals import Refusal
from engine.table import endings, play
from engine.tournament import rounds


class LeavingCog(Feature):
    @app_commands.command(
        description=translated("Leave your game here, or close your own lobby or sign-up")
    )
    @replies()
    async def leave(self, reply: Reply) -> None:
        user_id, games = reply.user_id, await games_here(self.bot, reply, even_finished=True)
        views = [live.view(user_id) for live in games if not live.table.daily]
        tournaments = [
            self.bot.tournaments.with_game_of(live, user_id)
            for live in self.bot.tournaments.running(lambda one: one.channel_id == reply.channel_id)
            if rounds.may_end(live.tournament, user_id, moderator=False)
        ]
        if views:
            has_daily = any(live.table.daily for live in games)
            await reply.tell(leave_question(user_id, views, tournaments, has_daily=has_daily))
        elif tournaments:
            await reply.tell(end_question(user_id, [], tournaments))
        elif games:
            raise Refusal("daily_needs_no_leaving")
        else:
            raise UserError(say("You're not in a game here. `/eights hand` lists your games."))

    @on_button("exit")
    async def ask_to_leave(self, reply: Reply, live: PressedTable, pressed_on: str = "") -> None:
        require_seat(reply, live)
        question = leave_question(reply.user_id, [live.view(reply.user_id)])
        await (reply.replace_or_tell if pressed_on == QUESTION else reply.tell)(question)

    @on_button("quit", answers_a_question=True)
    async def leave_table(self, reply: Reply, live: PressedTable, phase: str = "") -> None:
        """`phase` is the table's when the question was asked, since the cost depends on it."""
        if live.table.daily or phase != live.table.phase:
            raise Refusal("table_changed")
        await self.bot.tables.change(live, play.leave, reply.user_id)
        await reply.replace_or_tell(left_screen(live.view(), reply.user_id))

    @on_button("end", answers_a_question=True)
    async def end_table(self, reply: Reply, live: PressedTable, phase: str = "") -> None:
        before = live.table
        if phase != before.phase:
            raise Refusal("table_changed")
        moderator = permissions.moderates_at(reply.interaction, live)
        await self.bot.tables.change(live, endings.end, reply.user_id, moderator=moderator)
        await reply.replace_or_tell(ended_screen(before, reply.user_id))

    @on_button("calloff", answers_a_question=True)
    async def end_tournament(self, reply: Reply, live: AnyTournament) -> None:
        moderator = permissions.moderates(reply.interaction, live.channel_id)
        if live.is_over:
            raise Refusal("tournament_over")
        if not rounds.may_end(live.tournament, reply.user_id, moderator=moderator):
            raise UserError(say("Only a moderator can end it now. Press **Withdraw** to drop out."))
        _, own_game = self.bot.tournaments.with_game_of(live, reply.user_id)
        await self.bot.tournaments.end([live], "called_off", by=reply.user_id)
        await reply.replace_or_tell(ended_tournament_screen(own_game, reply.user_id))


async def setup(bot: Bot) -> None:
    await bot.add_cog(LeavingCog(bot))
