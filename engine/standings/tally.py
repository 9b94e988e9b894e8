"""Adds results up into standings and ratings. `storage.standings` loads and stores them."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from engine.periods import DAY_SPANS, EVER, Period, first_day_span_kept, span
from engine.standings.limits import Award, Entry, Season, TeamBot
from engine.table.awards import LimitReason

PEOPLE = "people"  # the division of games between people; the others are house levels


class CountedResult(NamedTuple):
    """A game's result. Only people have entries."""

    sequence: int
    season: int
    day: int
    division: str
    entries: list[Entry]
    rated: bool = True
    played_out: bool = True
    on_boards: bool = True
    bots: tuple[TeamBot, ...] = ()  # of a game in teams

    @property
    def spans(self) -> list[str]:
        """The periods whose leaderboards it counts for."""
        periods = get_args(Period) if self.on_boards else ()
        return [span(self.season, period, self.day) for period in periods]


class Totals(NamedTuple):
    games: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    best_hand: int = 0
    streak: int = 0
    best_streak: int = 0

    def plus(self, entry: Entry) -> "Totals":
        won, lost = entry.verdict == "win", entry.verdict == "loss"
        streak = 0 if lost else self.streak + won
        return Totals(
            self.games + 1,
            self.wins + won,
            self.losses + lost,
            self.points + entry.points,
            max(self.best_hand, entry.best_hand),
            streak,
            max(self.best_streak, streak),
        )


_NOTHING = Totals()


class ChangeRow(NamedTuple):
    player_key: int
    day: int
    sequence: int
    mu_before: float
    mu_after: float
    games: int
    rating_reason: LimitReason | None
    boards_reason: LimitReason | None


@dataclass(slots=True)
class Tally:
    """One server's standings and ratings in memory: all of them, or those that a result needs."""

    # By span, and then by division and player.
    standings: defaultdict[str, dict[tuple[str, int], Totals]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    seasons: defaultdict[int, Season] = field(default_factory=lambda: defaultdict(Season))
    forgotten: set[int] = field(default_factory=set)  # keys of the players forgotten so far
    changes: list[ChangeRow] = field(default_factory=list)

    def add(self, result: CountedResult) -> None:
        awards, spans = self._awards(result), result.spans
        for entry in result.entries:
            if entry.verdict == "void":
                continue
            self._total([EVER], result.division, entry)  # their own record has every game
            award = awards.get(entry.player_key)
            if not (award and award.boards_reason):
                self._total(spans, result.division, entry)
            elif entry.verdict != "win":
                self._total(spans, result.division, entry._replace(points=0))
        at = result.day, result.sequence
        self.changes += [
            ChangeRow(key, *at, before.mu, after.mu, after.games, rating_reason, boards_reason)
            for key, (before, after, rating_reason, boards_reason) in awards.items()
        ]
        kept = first_day_span_kept(result.day)
        for past in [one for one in self.standings if DAY_SPANS <= one < kept]:
            del self.standings[past]

    def _total(self, spans: list[str], division: str, entry: Entry) -> None:
        key = division, entry.player_key
        for one in spans:
            self.standings[one][key] = self.standings[one].get(key, _NOTHING).plus(entry)

    def _awards(self, result: CountedResult) -> dict[int, Award]:
        if not result.rated:
            return {}
        season = self.seasons[result.season]
        return season.settle(
            result.entries,
            result.day,
            self.forgotten,
            played_out=result.played_out,
            bots=result.bots,
        )
