"""Keeps one sign-up open for each weekly series.

What is due is worked out afresh from the stored weeks each time, so it can be cut off anywhere and
run again without making a week twice.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from typing import Any

from engine.periods import zone_or_utc
from engine.refusals import Refusal
from engine.table.config import changed
from engine.table.timing import DAY
from engine.tournament import rounds
from engine.tournament.series import (
    MOST_SERIES,
    Series,
    at_the_time_of,
    clashes,
    next_start,
    should_stop,
    tournament_of,
)
from engine.tournament.tournament import Tournament
from services.background import Background
from services.live import LiveTournament
from services.timers import RETRY_SECONDS
from services.tournaments import Tournaments
from storage.errors import StorageUnavailable
from storage.store import Store

log = logging.getLogger(__name__)


class GameNights:
    def __init__(
        self,
        store: Store,
        tournaments: Tournaments,
        background: Background,
        now: Callable[[], float],
    ) -> None:
        self._store = store.series
        self._servers = store.servers
        self._tournaments = tournaments
        self._background = background
        self._now = now
        self._lock = asyncio.Lock()
        tournaments.listen(self._tournament_changed)

    def current(self, series_id: int) -> LiveTournament | None:
        return next(iter(self._tournaments.running(lambda x: x.series_id == series_id)), None)

    async def wake_all(self, guild_id: int | None = None) -> None:
        """At start, and when a server changes its time zone."""
        running = {series.id for series in await self._store.running(guild_id)}
        # One that has stopped can still have a sign-up, after a crash or a restore.
        weeks = self._tournaments.running(lambda one: guild_id in (None, one.guild_id))
        running |= {live.tournament.series_id for live in weeks if live.tournament.series_id}
        for series_id in sorted(running):
            await self._keep_trying(series_id)

    async def create(self, blank: Series, starts_at: float) -> Series:
        if blank.config.pace == "relaxed":  # a server's default, at which it would outlast its week
            blank = blank._replace(config=changed(blank.config, "pace", "normal"))
        async with self._lock:
            series = at_the_time_of(blank, starts_at, await self._zone(blank))
            await self._require_room(series)
            series = await self._store.save(series)
        await self._keep_trying(series.id)
        return series

    async def change(
        self, series_id: int, starts_at: float | None = None, **changes: Any
    ) -> Series:
        """A new start also wakes one that has stopped, and forgets its empty weeks."""
        async with self._lock:
            if (series := await self._store.get(series_id)) is None:
                raise Refusal("unknown_button")
            if starts_at is not None:
                series = at_the_time_of(series, starts_at, await self._zone(series))._replace(
                    since_id=await self._store.last_finished_id(series_id), is_stopped=False
                )
                await self._require_room(series)
                if abs(starts_at - await self._store.last_played_at(series_id)) < DAY:
                    series = series._replace(first_at=starts_at + 2 * DAY)  # not twice tonight
            series = await self._store.save(series._replace(**changes))
        await self._keep_trying(series_id)
        return series

    async def skip(self, live: LiveTournament) -> None:
        await self._tournaments.change(live, _skipped)
        await self._keep_trying(live.tournament.series_id or 0)

    async def _require_room(self, series: Series) -> None:
        others = [one for one in await self._store.running(series.guild_id) if one.id != series.id]
        if any(clashes(series, other) for other in others):
            raise Refusal("series_exists")
        if len(others) >= MOST_SERIES:
            raise Refusal("most_series", most=MOST_SERIES)

    async def _zone(self, series: Series) -> tzinfo:
        return zone_or_utc((await self._servers.settings(series.guild_id)).time_zone)

    def _tournament_changed(self, live: LiveTournament) -> None:
        if live.is_over and (series_id := live.tournament.series_id):
            self._background.spawn(self._keep_trying(series_id), "Opening the next sign-up")

    async def _keep_trying(self, series_id: int) -> None:
        try:
            async with self._lock:
                await self._bring_up_to_date(series_id)
        except StorageUnavailable as error:
            log.warning("Series %d is waiting for the database: %s", series_id, error)
            again = partial(self._keep_trying, series_id)
            self._background.later(RETRY_SECONDS, again, "Opening the next sign-up")

    async def _bring_up_to_date(self, series_id: int) -> None:
        # The open one is looked up first: were it to end in between, `past` could lack it.
        live, series = self.current(series_id), await self._store.get(series_id)
        if series is None:
            return
        past = await self._store.past_weeks(series)
        starts_at = next_start(series, past, await self._zone(series), self._now())
        if live:
            with suppress(Refusal):  # it has just ended, which brings us here again
                await self._tournaments.change(live, partial(_in_step, series, starts_at))
        elif should_stop(past) and not series.is_stopped:
            await self._store.save(series._replace(is_stopped=True))
        elif not series.is_stopped:
            await self._tournaments.open(tournament_of(series, starts_at))


def _skipped(tournament: Tournament, now: float) -> Tournament:
    if tournament.phase != "sign_up":
        raise Refusal("tournament_has_begun")
    return rounds.close(tournament, now, "skipped")


def _in_step(series: Series, starts_at: float, tournament: Tournament, now: float) -> Tournament:
    """A sign-up follows its series, unless it is only waiting for latecomers or an outage's end."""
    if tournament.phase != "sign_up":
        return tournament
    if series.is_stopped:
        return rounds.close(tournament, now, "called_off")
    tournament = tournament._replace(
        name=series.name, config=series.config, turns=series.turns, table_size=series.table_size
    )
    is_ahead = (tournament.starts_at or 0) > now
    was_moved = series.first_at > max(now, tournament.starts_at or 0)
    if tournament.starts_at != starts_at and (is_ahead or was_moved):
        return rounds.scheduled(tournament, now, starts_at)
    return tournament
