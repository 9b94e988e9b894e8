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


class Trigger:
    """The state that a timer was set for. Once that has passed, the timer does nothing."""

    def __init__(self, live: LiveTable) -> None:
        self.live = live
        self.state = live.state
        self.alarm = timing.next_alarm(live.state, live.suspensions)

    @property
    def holds(self) -> bool:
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
        trigger = Trigger(live)
        if trigger.alarm is None:
            return
        action, at = trigger.alarm
        now = self._now()
        due = now + self._house_pause if at is None else at
        match action:
            case "house":
                # It thinks first, so that the pause includes the thinking.
                think = partial(
                    self._think, trigger, play.next_turn, due, house_turns.after_its_turns
                )
                self._set(trigger, now, think)
            case "timeout":
                time_out = partial(self._think, trigger, play.time_out, due)
                self._set(trigger, due, partial(self._if_connected, trigger, due, time_out))
            case "forced":
                self._set(trigger, due, partial(self._commit, trigger, play.forced_turn))
            case "remind":
                self._set(trigger, due, partial(self._commit, trigger, timing.remind))
            case "resume":
                self._set(trigger, due, partial(self._commit, trigger, requests.unpause))
            case "play_out":
                play_out = partial(
                    self._think, trigger, play.played_out, due, house_turns.to_the_end
                )
                self._set(trigger, due, partial(self._if_connected, trigger, due, play_out))
            case "expire":
                expire: Job = partial(self._commit, trigger, endings.expire)
                if not live.table.daily:  # midnight waits for nobody
                    expire = partial(self._if_connected, trigger, due, expire)
                self._set(trigger, due, expire)

    def _set(self, trigger: Trigger, due: float, job: Job) -> None:
        if not trigger.holds:
            return
        live, delay = trigger.live, due - self._now()
        what, attempt = f"The timer of table {live.table.id}", partial(self._attempt, trigger, job)
        if live.timer:
            live.timer.cancel()
        if delay > 0:
            live.timer = self._background.later(delay, attempt, what)
        else:
            self._background.spawn(attempt(), what)

    async def _attempt(self, trigger: Trigger, job: Job) -> None:
        table_id = trigger.live.table.id
        try:
            await job()
            return
        except StorageUnavailable as error:
            log.warning("Table %d is waiting for the database: %s", table_id, error)
        except Exception:
            log.exception("Table %d could not move on by itself", table_id)
        self._set(trigger, self._now() + RETRY_SECONDS, job)

    async def _if_connected(self, trigger: Trigger, due: float, job: Job) -> None:
        """Time runs out only for people who could have been heard. The others get it back."""
        if await self._is_connected(trigger.live.table.guild_id):
            await job()
            return
        give_back = partial(timing.after_outage, stopped_at=due - timing.LONGEST_SILENCE_SECONDS)
        again = partial(self._if_connected, trigger, due, partial(self._commit, trigger, give_back))
        self._set(trigger, self._now() + RETRY_SECONDS, again)

    async def _think(
        self,
        trigger: Trigger,
        turn: Transition,
        due: float,
        moves: Moves = house_turns.after_its_turn,
    ) -> None:
        played = await moves(trigger.state, self._worker)
        # It commits only while the state is still the one that `played` came from.
        commit = partial(self._commit, trigger, lambda _, now: turn(played, now))
        self._set(trigger, due, commit)

    async def _commit(self, trigger: Trigger, transition: Transition) -> None:
        await self._change(
            trigger.live, lambda state, now: transition(state, now) if trigger.holds else state
        )
