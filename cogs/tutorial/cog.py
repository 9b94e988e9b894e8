"""The Learn button."""

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.rates import Rate
from cogs.common.reply import Reply
from cogs.play import Modes
from cogs.tutorial.tutorial import TutorialMode, open_tutorial


class TutorialCog(Feature):
    async def cog_load(self) -> None:
        mode = TutorialMode()
        self.bot.shared(Modes).add(mode)
        self.bot.tables.listen(mode.table_changed)

    @on_button("learn", rate=Rate.OPENING)
    async def learn(self, reply: Reply) -> None:
        await open_tutorial(self.bot, reply)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TutorialCog(bot))
