"""How to play the rules that are named, or else those of the reader's game."""

from discord import app_commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n.translator import translated
from cogs.common.ids import QUESTION
from cogs.common.interactions import replies
from cogs.common.reply import Reply
from cogs.help.screens import rules_of_table
from cogs.home import private_panel
from cogs.my_games import games_here, which_table
from cogs.play import PressedTable
from cogs.rules import Rulebook, autocomplete_rules, how_to_play_screen
from engine.table.config import PARTY, TableConfig
from services.live import LiveTable


class HelpCog(Feature):
    @app_commands.command(
        name="help", description=translated("Open the main menu, or read a game's rules")
    )
    @app_commands.describe(rules=translated("Which game's rules to read"))
    @app_commands.autocomplete(rules=autocomplete_rules)
    @replies()
    async def help_command(self, reply: Reply, rules: str | None = None) -> None:
        if rules:
            config = await self.bot.shared(Rulebook).config(reply.guild_id, rules)
            await self._explain(reply, config)
        else:
            await reply.tell(private_panel(self.bot, reply))

    @on_button("help")
    async def how_to_play(self, reply: Reply) -> None:
        """On the home panel, which belongs to no table."""
        match games := await self._games(reply):
            case []:
                await self._explain(reply, PARTY)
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

    async def _explain(self, reply: Reply, config: TableConfig) -> None:
        rulebook, faces = self.bot.shared(Rulebook), self.bot.card_emojis.faces_for(reply.user_id)
        delete = await rulebook.delete_button(reply, config)
        await reply.tell(
            how_to_play_screen(config, None, faces, delete, contact=self.bot.support_contact)
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(HelpCog(bot))
