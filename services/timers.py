"""Keeps one timer for each table, and makes the change that it was set for."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from engine.table import endings, play, requests, timing
from engine.table.state import TableState
from services import house_turns
from services.background import Background, Job
from services.live import LiveTable
from services.worker import Worker
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 10.0

Transition = Callable[[TableState, float], TableState]
Moves = Callable[[TableState, Worker], Awaitable[TableState]]
IsConnected = Callable[[int], Awaitable[bool]]  # whether a press from this server would arrive now


class TimerSnapshot:
    """The state that a timer was set for. Once that has passed, the timer does nothing."""

    def __init__(self, live: LiveTable) -> None:
        self.live = live
        self.state = live.state
        self.alarm = timing.next_alarm(live.state, live.suspensions)

    @property
    def is_current(self) -> bool:
        live = self.live
        unchanged = live.state is self.state
        return unchanged and timing.next_alarm(live.state, live.suspensions) == self.alarm


class TableTimers:
    def __init__(
        self,
        change: Callable[[LiveTable, Transition], Awaitable[object]],
        now: Callable[[], float],
        house_pause: float,
        background: Background,
        worker: Worker,
        is_connected: IsConnected,
    ) -> None:
        self._change = change
        self._now = now
        self._house_pause = house_pause
        self._background = background
        self._worker = worker
        self._is_connected = is_connected

    def reset(self, live: LiveTable) -> None:
        """Replace the table's timer with the one that its present state calls for."""
        if live.timer:
            live.timer.cancel()
            live.timer = None
        snapshot = TimerSnapshot(live)
        if snapshot.alarm is None:
            return
        action, at = snapshot.alarm
        now = self._now()
        due = now + self._house_pause if at is None else at
        match action:
            case "house":
                # It thinks first, so that the pause includes the thinking.
                think = partial(
                    self._think, snapshot, play.next_turn, due, house_turns.play_until_a_person
                )
                self._set(snapshot, now, think)
            case "timeout":
                time_out = partial(self._think, snapshot, play.time_out, due)
                self._set(snapshot, due, partial(self._if_connected, snapshot, due, time_out))
            case "forced":
                self._set(snapshot, due, partial(self._commit, snapshot, play.forced_turn))
            case "remind":
                self._set(snapshot, due, partial(self._commit, snapshot, timing.remind))
            case "resume":
                self._set(snapshot, due, partial(self._commit, snapshot, requests.unpause))
            case "play_out":
                play_out = partial(
                    self._think, snapshot, play.played_out, due, house_turns.play_to_the_end
                )
                self._set(snapshot, due, partial(self._if_connected, snapshot, due, play_out))
            case "expire":
                expire: Job = partial(self._commit, snapshot, endings.expire)
                if not live.table.daily:  # midnight waits for nobody
                    expire = partial(self._if_connected, snapshot, due, expire)
                self._set(snapshot, due, expire)

    def _set(self, snapshot: TimerSnapshot, due: float, job: Job) -> None:
        if not snapshot.is_current:
            return
        live, delay = snapshot.live, due - self._now()
        what, attempt = f"The timer of table {live.table.id}", partial(self._attempt, snapshot, job)
        if live.timer:
            live.timer.cancel()
        if delay > 0:
            live.timer = self._background.later(delay, attempt, what)
        else:
            self._background.spawn(attempt(), what)

    async def _attempt(self, snapshot: TimerSnapshot, job: Job) -> None:
        table_id = snapshot.live.table.id
        try:
            await job()
            return
        except StorageUnavailable as error:
            log.warning("Table %d is waiting for the database: %s", table_id, error)
        except Exception:
            log.exception("Table %d could not move on by itself", table_id)
        self._set(snapshot, self._now() + RETRY_SECONDS, job)

    async def _if_connected(self, snapshot: TimerSnapshot, due: float, job: Job) -> None:
        """Time runs out only for people who could have been heard. The others get it back."""
        if await self._is_connected(snapshot.live.table.guild_id):
            await job()
            return
        give_back = partial(timing.after_outage, stopped_at=due - timing.LONGEST_SILENCE_SECONDS)
        again = partial(
            self._if_connected, snapshot, due, partial(self._commit, snapshot, give_back)
        )
        self._set(snapshot, self._now() + RETRY_SECONDS, again)

    async def _think(
        self,
        snapshot: TimerSnapshot,
        turn: Transition,
        due: float,
        moves: Moves = house_turns.play_turn,
    ) -> None:
        played = await moves(snapshot.state, self._worker)
        # It commits only while the state is still the one that `played` came from.
        commit = partial(self._commit, snapshot, lambda _, now: turn(played, now))
        self._set(snapshot, due, commit)

    async def _commit(self, snapshot: TimerSnapshot, transition: Transition) -> None:
        await self._change(
            snapshot.live,
            lambda state, now: transition(state, now) if snapshot.is_current else state,
        )
