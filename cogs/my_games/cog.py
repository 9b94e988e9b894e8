"""The list of a person's games, and their hand in the one that they mean."""

from discord import app_commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Page, on_button
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.public_message import PublicMessages
from cogs.common.reply import Reply
from cogs.daily import DailyRuns
from cogs.my_games.lookup import games_here
from cogs.my_games.screens import games_screen, which_table
from cogs.play import Hands, TableMessages


class MyGamesCog(Feature):
    @app_commands.command(description=translated("Show your cards, or list your games"))
    @replies()
    async def hand(self, reply: Reply) -> None:
        bot = self.bot
        games = await games_here(bot, reply) or await games_here(bot, reply, even_finished=True)
        has_others = any(live not in games for live in bot.tables.of_person(reply.user_id))
        match games:
            case []:
                await self.turn_page(reply, 0)
            case [live] if live.table.daily and has_others:  # it is "here" in every channel
                await self.turn_page(reply, 0)
            case [live] if live.is_over:  # between two deals of the daily, or after the last
                runs = bot.shared(DailyRuns)
                await runs.show(reply, await runs.find(reply))
            case [live]:
                await bot.shared(Hands).open(reply, live)
            case _:
                await reply.tell(which_table("hand", [live.view() for live in games]))
        messages = bot.shared(TableMessages)
        for live in games:
            messages.resend(live)
            await messages.explain_if_blocked(reply, live)

    @on_button("games")
    async def turn_page(self, reply: Reply, page: Page) -> None:
        bot, link = self.bot, self.bot.shared(PublicMessages).link
        tables = [
            (live.view(reply.user_id), link(live))
            for live in bot.tables.of_person(reply.user_id)
            if not live.table.daily or bot.has_feature("daily")
        ]
        entered = bot.tournaments.running(lambda one: one.status_of(reply.user_id) == "in")
        tournaments = [(live.tournament, link(live)) for live in entered]
        await reply.replace_or_tell(games_screen(tables, tournaments, reply.guild_id, page))


async def setup(bot: Bot) -> None:
    await bot.add_cog(MyGamesCog(bot))
