"""Keeps one timer for each table, and makes the change that it was set for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from storage.errors import WriteFailed
from tables import clock, endings, play
from tables.background import Background, Job
from tables.live import LiveTable
from tables.state import State

log = logging.getLogger(__name__)

RETRY_SECONDS = 10.0

Transition = Callable[[State, float], State]


class Alarms:
    def __init__(
        self,
        change: Callable[[LiveTable, Transition], Awaitable[object]],
        now: Callable[[], float],
        house_pause: float,
        background: Background,
    ) -> None:
        self._change = change
        self._now = now
        self._house_pause = house_pause
        self._background = background

    def reset(self, live: LiveTable) -> None:
        """Replace the table's timer with the one that its present state calls for."""
        if live.timer:
            live.timer.cancel()
            live.timer = None
        state = live.state
        alarm = clock.next_alarm(state)
        if alarm is None:
            return
        due = self._now() + self._house_pause if alarm.at is None else alarm.at
        match alarm.action:
            case "house":
                # It thinks first, so that the pause includes the thinking.
                self._set(live, state, self._now(), partial(self._house_turn, live, state, due))
            case "timeout":
                self._set(live, state, due, partial(self._time_out, live, state))
            case "forced":
                self._set(live, state, due, partial(self._commit, live, state, play.forced_turn))
            case "remind":
                self._set(live, state, due, partial(self._commit, live, state, clock.remind))
            case "expire":
                self._set(live, state, due, partial(self._commit, live, state, endings.expire))

    def retry(self, live: LiveTable, job: Job) -> None:
        self._start_timer(live, RETRY_SECONDS, job)

    def _set(self, live: LiveTable, state: State, due: float, job: Job) -> None:
        async def run() -> None:
            try:
                await job()
                return
            except WriteFailed as error:
                log.warning("Table %d is waiting for the database: %s", live.table.id, error)
            except Exception:
                log.exception("Table %d could not move on by itself", live.table.id)
            self._set(live, state, self._now() + RETRY_SECONDS, job)

        if live.state is state and not live.suspended:
            self._start_timer(live, due - self._now(), run)

    def _start_timer(self, live: LiveTable, delay: float, job: Job) -> None:
        if live.timer:
            live.timer.cancel()
        what = f"The timer of table {live.table.id}"
        if delay > 0:
            live.timer = self._background.later(delay, job, what)
        else:
            self._background.spawn(job(), what)

    async def _house_turn(self, live: LiveTable, state: State, due: float) -> None:
        moves = await asyncio.to_thread(play.plan_house_turn, state)
        turn = partial(play.house_turn, moves=moves)
        self._set(live, state, due, partial(self._commit, live, state, turn))

    async def _time_out(self, live: LiveTable, state: State) -> None:
        moves = await asyncio.to_thread(play.plan_house_turn, state)
        await self._commit(live, state, partial(play.time_out, moves=moves))

    async def _commit(self, live: LiveTable, set_for: State, transition: Transition) -> None:
        def unless_overtaken(state: State, now: float) -> State:
            return transition(state, now) if state is set_for and not live.suspended else state

        await self._change(live, unless_overtaken)
