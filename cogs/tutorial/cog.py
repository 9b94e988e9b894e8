"""The Learn button."""

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.reply import Reply
from cogs.play import ScreenModes
from cogs.tutorial.tutorial import TutorialMode, open_tutorial


class TutorialCog(Feature):
    async def cog_load(self) -> None:
        mode = TutorialMode()
        self.bot.shared(ScreenModes).add(mode)
        self.bot.tables.listen(mode.table_changed)

    @on_button("learn", rate=Rate.OPENING)
    async def learn(self, reply: Reply) -> None:
        await open_tutorial(self.bot, reply)


async def setup(bot: Bot) -> None:
    await bot.add_cog(TutorialCog(bot))
