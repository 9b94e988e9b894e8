"""Joins whoever is waiting in the channel, or opens a lobby for the party game."""

from dataclasses import replace

from discord import app_commands

from cogs.challenge import SoloGames
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.lobby import show_arrival
from cogs.play import Hands, Opener
from cogs.rules import Rulebook, autocomplete_rules
from cogs.strangers import Searches
from engine.places import NO_SERVER
from engine.table.config import PARTY
from engine.table.table import Table
from services.joining import join_or_open


class QuickPlayCog(Feature):
    @app_commands.command(description=translated("Jump into a game with whoever's here"))
    @app_commands.describe(
        rules=translated("Which game to play (default: Party)"),
        anywhere=translated("Play Party with strangers from any server, under an alias"),
    )
    @app_commands.autocomplete(rules=autocomplete_rules)
    @replies(Rate.OPENING)
    async def play(self, reply: Reply, rules: str | None = None, anywhere: bool = False) -> None:
        if not anywhere:
            await self._play(reply, rules)
            return
        if (
            rules
            and (await self.bot.shared(Rulebook).config(reply.guild_id, rules)).rules != PARTY.rules
        ):
            raise UserError(say("Strangers always play Party. Leave `rules` or `anywhere` empty."))
        await self.bot.shared(Searches).begin(reply)

    @on_button("quick", rate=Rate.OPENING)
    async def press_play(self, reply: Reply) -> None:
        await self._play(reply, None)

    @on_button("solo", rate=Rate.OPENING)
    async def play_the_bot(self, reply: Reply) -> None:
        await self.bot.shared(SoloGames).deal_these(reply, PARTY)

    async def _play(self, reply: Reply, rules: str | None) -> None:
        bot, opener = self.bot, self.bot.shared(Opener)
        config = await bot.shared(Rulebook).config(reply.guild_id, rules) if rules else PARTY
        if reply.guild_id == NO_SERVER:
            await self.bot.shared(SoloGames).deal_these(reply, config)
            return
        if live := bot.tables.seated("people", reply.channel_id, reply.user_id):
            reply.table_id = live.table.id
            await bot.shared(Hands).open(reply, live)
            return
        await opener.require_room_for_company(reply)
        blank = Table(reply.guild_id, reply.channel_id, replace(config, pace=PARTY.pace))
        live, arrival = await join_or_open(bot.tables, blank, reply.person, any_game=not rules)
        await show_arrival(bot, reply, live, arrival)


async def setup(bot: Bot) -> None:
    await bot.add_cog(QuickPlayCog(bot))
