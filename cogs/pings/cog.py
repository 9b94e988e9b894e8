"""Keeps each table's pings in step with it."""

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.pings.pings import Pings


class PingsCog(Feature):
    async def cog_load(self) -> None:
        pings = self.bot.shared(Pings)
        await pings.restore()
        self.bot.tables.listen(pings.changed)


async def setup(bot: Bot) -> None:
    await bot.add_cog(PingsCog(bot))
