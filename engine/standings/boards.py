"""What a server's leaderboards show: standings, a player's record, and a run of the daily."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.periods import Period
from engine.standings.tally import Totals
from engine.table.awards import Achievement
from engine.table.table import Person

Board = Literal["rating", "wins", "points", "house", "daily"]
BOARDS_WITH_PERIODS = ("wins", "points", "house", "daily")
DAILY_DEALS = 5
# The daily's weeks and months add up places, not margins: some days' deals are kinder than others,
# and a margin can be below zero, so that staying away would pay.
FIRST_PLACE_POINTS = 10  # one fewer for each place after it, and at least 1
DAYS_COUNTED: Mapping[Period, int] = {"week": 5, "month": 20}  # a player's best


def usual_period(board: Board) -> Period:
    return "today" if board == "daily" else "all"


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    person: Person
    division: str | None  # the house board ranks each level by itself
    figures: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class BoardPage:
    board: Board
    period: Period
    season: int
    day: int
    standings: list[Standing]
    own: list[Standing]  # the caller's, wherever they are
    page: int  # from 0
    pages: int
    time_zone: str  # the zone that `day` is in
    day_ends_at: float
    caller_is_hidden: bool


class HeadToHead(NamedTuple):
    """Games in which the player came ahead of the caller, behind them, and level."""

    ahead: int
    behind: int
    level: int


class DailyRecord(NamedTuple):
    """An unfinished run gives no best and no streak."""

    begun: int  # days
    finished: int
    deals: int  # that were played to their end
    best: int | None
    streak: int  # 0 once a whole day has gone by without a run
    best_streak: int
    deals_today: int
    margin_today: int


class PuzzleRecord(NamedTuple):
    rating: int
    solved: int
    tried: int


@dataclass(frozen=True, slots=True)
class Stats:
    """All that `/eights stats` says of a player."""

    totals: Mapping[str, Totals]  # by division, over every season
    ranked_totals: Mapping[str, Totals]  # the part of those that the leaderboard counts
    rated_games: int  # this season, as are the ratings
    ratings: tuple[float, ...]  # before the last rated games, and after each
    against_caller: HeadToHead | None
    titles: int  # of tournaments
    daily: DailyRecord | None
    puzzles: PuzzleRecord | None  # only in their own stats
    achievements: tuple[Achievement, ...]
    with_strangers: Totals | None  # only in their own stats


@dataclass(frozen=True, slots=True)
class DailyRun:
    day: int
    table_ids: tuple[int, ...]  # of the deals so far
    margins: tuple[int, ...]  # of those that are finished
    streak: int
    previous_day: int | None  # of the player's run before this one
    shared: bool
    best_before: int | None  # the highest total of their finished runs before this one

    @property
    def finished(self) -> bool:
        return len(self.margins) == DAILY_DEALS

    @property
    def is_new_best(self) -> bool:
        """A first run has beaten nothing."""
        best = self.best_before
        return self.finished and best is not None and sum(self.margins) > best


class PastRun(NamedTuple):
    day: int
    deals: int  # that were finished
    margin: int
    place: int | None  # None for someone who is kept off the boards


class DailyHistory(NamedTuple):
    runs: list[PastRun]  # newest first
    page: int  # from 0
    has_older: bool
    best: tuple[int, int] | None  # the day and total of the best finished run
