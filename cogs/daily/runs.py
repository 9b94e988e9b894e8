"""Finds and shows a person's runs. A run is their five deals of one day."""

from cogs.common.bot import Bot
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.daily.screens import run_screen
from engine.periods import DAY_SECONDS, day_of
from engine.refusals import Refusal
from engine.standings.boards import DailyRun
from services.live import LiveTable


class DailyRuns:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._runs = bot.store.daily

    @property
    def today(self) -> int:
        return day_of(self._bot.now())

    async def latest_deal(self, reply: Reply, *, even_finished: bool) -> LiveTable | None:
        """The latest deal of today's run. That deal may be over."""
        if live := self._bot.tables.seated("daily", reply.guild_id, reply.user_id):
            return live
        run = await self._runs.run(reply.guild_id, reply.user_id, self.today)
        between_deals = run.table_ids and len(run.margins) == len(run.table_ids)
        if between_deals and (even_finished or not run.finished):
            return await self._bot.tables.find(run.table_ids[-1])
        return None

    async def find(self, reply: Reply, day: str = "") -> DailyRun:
        """The run of the day that a button names, or with none, the latest."""
        who, is_named = (reply.require_shared_place(), reply.user_id), day.isdecimal()
        run = await self._runs.run(*who, int(day[:6]) if is_named else self.today)
        if not (is_named or run.table_ids) and run.previous_day:
            run = await self._runs.run(*who, run.previous_day)
        if not run.table_ids:
            raise Refusal("no_run")
        return run

    async def screen(self, reply: Reply, run: DailyRun) -> Screen:
        who = reply.guild_id, reply.user_id
        board = await self._bot.store.boards.page(*who, run.day * DAY_SECONDS, "daily", "today")
        return run_screen(run, next(iter(board.own), None), self.today)

    async def show(self, reply: Reply, run: DailyRun) -> None:
        screen = await self.screen(reply, run)
        # A deal in play keeps its own message, which goes on updating itself.
        in_play = self._bot.tables.seated("daily", reply.guild_id, reply.user_id)
        await (reply.tell if in_play else reply.replace_or_tell)(screen)
