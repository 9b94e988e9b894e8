"""`/eights daily`, and the buttons of its screens."""

from dataclasses import replace

from cogs.delivery.failures import REQUEST_ERRORS
from cogs.delivery.hands import Hands
from cogs.delivery.reply import Reply
from cogs.screens.daily_screens import history_screen, run_screen, shared_screen
from cogs.screens.ids import ButtonId
from cogs.screens.parts import Screen
from engine.periods import DAY_SECONDS, day_of
from engine.refusals import Refusal
from engine.standings.boards import DailyRun
from services import daily as daily_deals
from services.live import LiveTable
from services.tables import Tables
from storage.boards import BoardStore
from storage.daily_runs import DailyStore


class Daily:
    def __init__(self, tables: Tables, runs: DailyStore, boards: BoardStore, hands: Hands) -> None:
        self._tables = tables
        self._runs = runs
        self._boards = boards
        self._hands = hands

    async def latest_deal(self, reply: Reply, *, even_finished: bool) -> LiveTable | None:
        """The latest deal of today's run. That deal may be over."""
        if live := self._tables.seated("daily", reply.home, reply.user_id):
            return live
        run = await self._runs.run(reply.home, reply.user_id, self._today())
        between_deals = run.table_ids and len(run.margins) == len(run.table_ids)
        return (
            await self._tables.find(run.table_ids[-1])
            if between_deals and (even_finished or not run.finished)
            else None
        )

    async def play(self, reply: Reply, press: ButtonId | None = None) -> None:
        """Show the deal to play next, or the run if it is complete."""
        pressed = await self._tables.find(press.table_id) if press and press.table_id else None
        day = pressed.table.daily.day if pressed and pressed.table.daily else None
        if day and day != self._today():
            # Next deal, pressed after midnight, must not spend today's try unasked.
            await self._show(reply, await self._runs.run(reply.guild_id, reply.user_id, day))
            return
        step = await daily_deals.next_deal(self._tables, self._runs, *reply.place, reply.person)
        if isinstance(step, LiveTable):
            reply.table_id = step.table.id
            await self._hands.redraw(reply, step)
        else:
            await self._show(reply, step)

    async def show_run(self, reply: Reply, press: ButtonId | None = None) -> None:
        day = (press.argument or reply.chosen or "") if press else ""
        await self._show(reply, await self._run(reply, day))

    async def show_history(self, reply: Reply, press: ButtonId) -> None:
        """The step is the page."""
        history = await self._runs.history(reply.guild_id, reply.user_id, press.step)
        if not history.runs:
            raise Refusal("no_run")
        await reply.replace_or_tell(history_screen(history, self._today(), reply.interaction.id))

    async def share(self, reply: Reply, press: ButtonId) -> None:
        self._tables.require_not_banned(reply.guild_id, reply.user_id)
        run = await self._run(reply, press.argument)
        if not run.finished:
            raise Refusal("run_unfinished")
        whose = reply.guild_id, reply.user_id, run.day
        is_first = await self._runs.set_shared(*whose, shared=True)
        try:
            await reply.replace_or_tell(await self._screen(reply, replace(run, shared=True)))
            if is_first:
                with reply.in_public():
                    shared = shared_screen(reply.person, run)
                await reply.post(shared)
        except REQUEST_ERRORS:
            await self._runs.set_shared(*whose, shared=not is_first)
            raise

    def _today(self) -> int:
        return day_of(self._tables.now())

    async def _run(self, reply: Reply, day: str) -> DailyRun:
        """The run of the day in a button's argument, or with none, the latest."""
        who, asked = (reply.guild_id, reply.user_id), day.isdecimal()
        run = await self._runs.run(*who, int(day[:6]) if asked else self._today())
        if not (asked or run.table_ids) and run.previous_day:
            run = await self._runs.run(*who, run.previous_day)
        if not run.table_ids:
            raise Refusal("no_run")
        return run

    async def _screen(self, reply: Reply, run: DailyRun) -> Screen:
        who = reply.guild_id, reply.user_id
        board = await self._boards.page(*who, run.day * DAY_SECONDS, "daily", "today")
        return run_screen(run, next(iter(board.own), None), self._today())

    async def _show(self, reply: Reply, run: DailyRun) -> None:
        screen = await self._screen(reply, run)
        # A deal in play keeps its own message, which goes on updating itself.
        in_play = self._tables.seated("daily", reply.guild_id, reply.user_id)
        await (reply.tell if in_play else reply.replace_or_tell)(screen)
