"""A tournament that comes round every week, at the same time on the server's clock."""

import math
from collections.abc import Sequence
from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple

from engine.table.config import TableConfig
from engine.table.table import FORGOTTEN, Person
from engine.table.timing import DAY, MINUTE
from engine.tournament.tournament import Tournament, TournamentEnding

MOST_EMPTY_WEEKS = 3
MOST_SERIES = 5  # running on one server


class Series(NamedTuple):
    guild_id: int
    channel_id: int
    name: str
    config: TableConfig
    rounds: int
    table_size: int
    threads: bool
    turns: int  # in a typical game
    weekday: int = 0  # from Monday
    minute: int = 0  # of that day
    first_at: float = 0  # the start that was last chosen for it
    since_id: int = 0  # its tournaments up to this one came before that choice
    id: int = 0
    is_stopped: bool = False
    ping_role_id: int | None = None
    champion_role_id: int | None = None


class PastWeek(NamedTuple):
    starts_at: float
    ending: TournamentEnding


class SeriesStanding(NamedTuple):
    person: Person
    titles: int
    points: int
    nights: int


def at_the_time_of(series: Series, moment: float, zone: tzinfo) -> Series:
    moment = math.ceil(moment / MINUTE) * MINUTE
    local = datetime.fromtimestamp(moment, zone)
    minute = 60 * local.hour + local.minute
    return series._replace(weekday=local.weekday(), minute=minute, first_at=moment)


def clashes(one: Series, other: Series) -> bool:
    slots = {(series.channel_id, series.weekday, series.minute) for series in (one, other)}
    return len(slots) == 1


def next_start(series: Series, past: Sequence[PastWeek], zone: tzinfo, now: float) -> float:
    """`past` is newest first. A day must pass, or a new time zone could repeat an evening."""
    after = max(now, series.first_at - DAY, past[0].starts_at + DAY if past else now)
    day = datetime.fromtimestamp(after, zone).date()
    day += timedelta((series.weekday - day.weekday()) % 7)
    clock = time(*divmod(series.minute, 60))
    starts = (datetime.combine(day + timedelta(weeks=n), clock, zone).timestamp() for n in (0, 1))
    return next(start for start in starts if start > after)


def should_stop(past: Sequence[PastWeek]) -> bool:
    """A week that was skipped, or that the bot missed, is neither empty nor played."""
    if past and past[0].ending in ("channel_deleted", "bot_removed"):
        return True
    held = [week.ending for week in past if week.ending in ("too_few", "played_out")]
    return held[:MOST_EMPTY_WEEKS] == ["too_few"] * MOST_EMPTY_WEEKS


def tournament_of(series: Series, starts_at: float) -> Tournament:
    """It has no organiser, so only a moderator can begin it early."""
    return Tournament(
        series.guild_id,
        series.channel_id,
        FORGOTTEN,
        series.config,
        series.rounds,
        series.table_size,
        series.threads,
        series.turns,
        starts_at=starts_at,
        name=series.name,
        series_id=series.id,
    )
