"""How to play the rules that are named, or else those of the reader's game."""

from discord import app_commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n.translator import translated
from cogs.common.ids import QUESTION
from cogs.common.interactions import replies
from cogs.common.reply import Reply
from cogs.help.screens import rules_of_table
from cogs.my_games import games_here, which_table
from cogs.play import PressedTable
from cogs.rules import Rulebook, autocomplete_rules, how_to_play_screen
from services.live import LiveTable


class HelpCog(Feature):
    @app_commands.command(description=translated("Learn how to play"))
    @app_commands.describe(preset=translated("Which game to explain (your table's unless you say)"))
    @app_commands.autocomplete(preset=autocomplete_rules)
    @replies()
    async def rules(self, reply: Reply, preset: str | None = None) -> None:
        match games := [] if preset else await self._games(reply):
            case []:
                await self._explain(reply, preset)
            case [live]:
                await self.help(reply, live)
            case _:
                await reply.tell(which_table("help", [live.view() for live in games]))

    @on_button("help")
    async def help(self, reply: Reply, live: PressedTable, pressed_on: str = "") -> None:
        faces = self.bot.card_emojis.faces_for(reply.user_id)
        screen = rules_of_table(live.view(), faces, self.bot.support_contact)
        await (reply.replace_or_tell if pressed_on == QUESTION else reply.tell)(screen)

    async def _games(self, reply: Reply) -> list[LiveTable]:
        """Theirs in this channel, or else on this server."""
        on_this_server = self.bot.tables.of_person(reply.user_id, reply.guild_id)
        here = await games_here(self.bot, reply)
        return here or [live for live in on_this_server if live.table.kind.has_channel]

    async def _explain(self, reply: Reply, name: str | None) -> None:
        rulebook, faces = self.bot.shared(Rulebook), self.bot.card_emojis.faces_for(reply.user_id)
        config = await rulebook.config(reply.guild_id, name)
        delete = await rulebook.delete_button(reply, config)
        await reply.tell(
            how_to_play_screen(config, None, faces, delete, contact=self.bot.support_contact)
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog(bot))
