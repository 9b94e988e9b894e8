"""Tells `Membership` who has just been seen, and which tables are waiting for someone."""

import discord
from discord.ext import commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.membership.membership import Membership


class MembershipCog(Feature):
    async def cog_load(self) -> None:
        self.bot.tables.listen(self.bot.shared(Membership).changed)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.bot.shared(Membership).note_checked(interaction.guild_id or 0, [interaction.user.id])


async def setup(bot: Bot) -> None:
    await bot.add_cog(MembershipCog(bot))
