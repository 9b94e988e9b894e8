"""Tells `Avatars` who has just been seen, and who has taken a seat."""

import discord
from discord.ext import commands

from cogs.common.avatars import Avatars
from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.places import place_of


class AvatarsCog(Feature):
    async def cog_load(self) -> None:
        self.bot.tables.listen(self.bot.shared(Avatars).fetch_missing)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.bot.shared(Avatars).note(place_of(interaction), interaction.user)


async def setup(bot: Bot) -> None:
    await bot.add_cog(AvatarsCog(bot))
