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
from storage.errors import WriteFailed

log = logging.getLogger(__name__)

RETRY_SECONDS = 10.0

Transition = Callable[[TableState, float], TableState]
Moves = Callable[[TableState, Worker], Awaitable[TableState]]
Hears = Callable[[int], Awaitable[bool]]  # whether a press from this server would arrive now


class Occasion:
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


class Alarms:
    def __init__(
        self,
        change: Callable[[LiveTable, Transition], Awaitable[object]],
        now: Callable[[], float],
        house_pause: float,
        background: Background,
        worker: Worker,
        hears: Hears,
    ) -> None:
        self._change = change
        self._now = now
        self._house_pause = house_pause
        self._background = background
        self._worker = worker
        self._hears = hears

    def reset(self, live: LiveTable) -> None:
        """Replace the table's timer with the one that its present state calls for."""
        if live.timer:
            live.timer.cancel()
            live.timer = None
        occasion = Occasion(live)
        if occasion.alarm is None:
            return
        action, at = occasion.alarm
        now = self._now()
        due = now + self._house_pause if at is None else at
        match action:
            case "house":
                # It thinks first, so that the pause includes the thinking.
                think = partial(
                    self._think, occasion, play.house_turn, due, house_turns.after_its_turns
                )
                self._set(occasion, now, think)
            case "timeout":
                time_out = partial(self._think, occasion, play.time_out, due)
                self._set(occasion, due, partial(self._if_heard, occasion, due, time_out))
            case "forced":
                self._set(occasion, due, partial(self._commit, occasion, play.forced_turn))
            case "remind":
                self._set(occasion, due, partial(self._commit, occasion, timing.remind))
            case "resume":
                self._set(occasion, due, partial(self._commit, occasion, requests.play_on))
            case "play_out":
                play_out = partial(
                    self._think, occasion, play.played_out, due, house_turns.to_the_end
                )
                self._set(occasion, due, partial(self._if_heard, occasion, due, play_out))
            case "expire":
                expire: Job = partial(self._commit, occasion, endings.expire)
                if live.table.daily_day is None:  # midnight waits for nobody
                    expire = partial(self._if_heard, occasion, due, expire)
                self._set(occasion, due, expire)

    def _set(self, occasion: Occasion, due: float, job: Job) -> None:
        if not occasion.holds:
            return
        live, delay = occasion.live, due - self._now()
        what, attempt = f"The timer of table {live.table.id}", partial(self._attempt, occasion, job)
        if live.timer:
            live.timer.cancel()
        if delay > 0:
            live.timer = self._background.later(delay, attempt, what)
        else:
            self._background.spawn(attempt(), what)

    async def _attempt(self, occasion: Occasion, job: Job) -> None:
        table_id = occasion.live.table.id
        try:
            await job()
            return
        except WriteFailed as error:
            log.warning("Table %d is waiting for the database: %s", table_id, error)
        except Exception:
            log.exception("Table %d could not move on by itself", table_id)
        self._set(occasion, self._now() + RETRY_SECONDS, job)

    async def _if_heard(self, occasion: Occasion, due: float, job: Job) -> None:
        """Time runs out only for people who could have been heard. The others get it back."""
        if await self._hears(occasion.live.table.guild_id):
            await job()
            return
        give_back = partial(timing.after_outage, stopped_at=due - timing.LONGEST_SILENCE_SECONDS)
        again = partial(self._if_heard, occasion, due, partial(self._commit, occasion, give_back))
        self._set(occasion, self._now() + RETRY_SECONDS, again)

    async def _think(
        self,
        occasion: Occasion,
        turn: Transition,
        due: float,
        moves: Moves = house_turns.after_its_turn,
    ) -> None:
        played = await moves(occasion.state, self._worker)
        # It commits only while the state is still the one that `played` came from.
        commit = partial(self._commit, occasion, lambda _, now: turn(played, now))
        self._set(occasion, due, commit)

    async def _commit(self, occasion: Occasion, transition: Transition) -> None:
        await self._change(
            occasion.live, lambda state, now: transition(state, now) if occasion.holds else state
        )
