"""Archives a thread some time after its last table has ended."""

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.threads.threads import Threads


class ThreadsCog(Feature):
    async def cog_load(self) -> None:
        threads = self.bot.shared(Threads)
        await threads.restore()
        self.bot.tables.listen(threads.changed)


async def setup(bot: Bot) -> None:
    await bot.add_cog(ThreadsCog(bot))
