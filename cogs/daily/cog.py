"""`/eights daily`, and the buttons of its screens."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Id, Page, on_button
from cogs.common.cooldowns import Rate
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.daily.runs import DailyRuns
from cogs.daily.screens import DailyMode, history_screen, shared_screen
from cogs.play import Hands, ScreenModes
from engine.refusals import Refusal
from services.daily import next_deal
from services.live import LiveTable


class DailyCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._runs = bot.shared(DailyRuns)
        bot.shared(ScreenModes).add(DailyMode())

    @app_commands.command(
        description=translated("Play today's challenge: five deals against the expert bot")
    )
    @replies()
    async def daily(self, reply: Reply) -> None:
        await self.play(reply, 0)

    @on_button("daily")
    async def play(self, reply: Reply, last_table_id: Id) -> None:
        """Show the deal to play next, or the run if it is complete."""
        bot, guild_id = self.bot, reply.require_shared_place()
        last = await bot.tables.find(last_table_id) if last_table_id else None
        if last and (deal := last.table.daily) and deal.day != self._runs.today:
            # Next deal, pressed after midnight, must not use up the new day's one try.
            await self._runs.show(
                reply, await bot.store.daily.run(guild_id, reply.user_id, deal.day)
            )
            return
        step = await next_deal(
            bot.tables, bot.store, bot.now(), guild_id, reply.channel_id, reply.person
        )
        if isinstance(step, LiveTable):
            reply.table_id = step.table.id
            await bot.shared(Hands).redraw(reply, step)
        else:
            await self._runs.show(reply, step)

    @on_button("run", rate=Rate.LOOKUP)
    async def show_run(self, reply: Reply, day: str = "") -> None:
        await self._runs.show(reply, await self._runs.find(reply, day or reply.chosen or ""))

    @on_button("history", rate=Rate.LOOKUP)
    async def show_history(self, reply: Reply, page: Page) -> None:
        history = await self.bot.store.daily.history(
            reply.require_shared_place(), reply.user_id, page
        )
        if not history.runs:
            raise Refusal("no_run")
        await reply.replace_or_tell(history_screen(history, self._runs.today, reply.interaction.id))

    @on_button("share", rate=Rate.LOOKUP)
    async def share(self, reply: Reply, day: str = "") -> None:
        self.bot.store.moderation.require_not_banned(reply.guild_id, reply.user_id)
        run = await self._runs.find(reply, day)
        if not run.finished:
            raise UserError(
                say("You can only share a finished daily. Play today's with `/eights daily`!")
            )
        set_shared = partial(
            self.bot.store.daily.set_shared, reply.guild_id, reply.user_id, run.day
        )
        is_first = await set_shared(shared=True)
        try:
            await reply.replace_or_tell(await self._runs.screen(reply, replace(run, shared=True)))
            if is_first:
                await reply.post(partial(shared_screen, reply.person, run))
        except REQUEST_ERRORS:
            await set_shared(shared=not is_first)
            raise


async def setup(bot: Bot) -> None:
    await bot.add_cog(DailyCog(bot))
