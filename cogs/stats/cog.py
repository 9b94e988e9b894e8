"""`/eights stats`."""

from functools import partial

import discord
from discord import app_commands

from cogs.common.art.chart import chart_png
from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.cooldowns import Rate
from cogs.common.i18n import say, use_locale
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.player_names import PlayerNames
from cogs.common.refusals import UserError
from cogs.common.reply import Reply, person
from cogs.common.ui.parts import picture
from cogs.leaderboards import show_lookup
from cogs.stats.screens import chart_alt_text, stats_screen
from engine.places import NO_SERVER


class StatsCog(Feature):
    @app_commands.command(description=translated("See your stats, or a friend's"))
    @app_commands.describe(player=translated("Whose stats to show (default: yours)"))
    @replies(Rate.POST)
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        bot, user = self.bot, player or reply.interaction.user
        if user.bot:
            raise UserError(
                say("Bots don't have stats. See who beats the bot on `/eights leaderboard`!")
            )
        in_dm = reply.guild_id == NO_SERVER
        if in_dm and user.id != reply.user_id:
            raise UserError(say("In a DM you can only see your own stats. Leave `player` empty."))
        shown = person(user)
        if isinstance(user, discord.Member):  # otherwise it is not their name on this server
            shown = await bot.shared(PlayerNames).note(reply.guild_id, shown)
        stats = await bot.store.stats.of(reply.guild_id, user.id, reply.user_id, bot.now())
        draw = partial(stats_screen, shown, reply.person, stats, in_dm=in_dm)
        sent = await show_lookup(bot, reply, partial(draw, None))
        if stats.ratings and reply.interaction.app_permissions.attach_files:
            png = await bot.worker.run(chart_png, stats.ratings)
            with use_locale(sent.language):
                chart, file = picture(png, "rating.png", chart_alt_text(stats.ratings))
                await sent.edit(draw(chart), file)


async def setup(bot: Bot) -> None:
    await bot.add_cog(StatsCog(bot))
