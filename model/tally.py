"""Adds results up into standings and ratings. It does the sums, and `counting` the SQL."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from model.periods import EVER, Period, span
from model.ratings import RATED_GAMES_A_DAY, Finisher, Rating, rate
from model.results import Verdict

PEOPLE = "people"  # the division of games between people; the others are house levels


class Entry(NamedTuple):
    player_key: int
    place: int
    verdict: Verdict
    points: int  # won, so never penalty points
    best_hand: int


class Counted(NamedTuple):
    """A result, with its people only."""

    sequence: int
    season: int
    day: int
    division: str
    entries: list[Entry]
    rated: bool = True

    @property
    def spans(self) -> list[str]:
        return [EVER, *(span(self.season, period, self.day) for period in get_args(Period))]

    @property
    def sitting(self) -> tuple[int, int, str]:
        """What the cap on rated games counts by."""
        return self.season, self.day, self.party

    @property
    def party(self) -> str:
        return ",".join(map(str, sorted(entry.player_key for entry in self.entries)))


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


class ChangeRow(NamedTuple):
    player_key: int
    day: int
    sequence: int
    party: str
    mu_before: float
    mu_after: float
    games: int


@dataclass(slots=True)
class Tally:
    """The part of one server's sums that some results touch."""

    standings: dict[tuple[str, str, int], Totals] = field(default_factory=dict)
    ratings: dict[tuple[int, int], Rating] = field(default_factory=dict)  # by season and player
    rated: Counter[tuple[int, int, str]] = field(default_factory=Counter)  # games, by sitting
    changes: list[ChangeRow] = field(default_factory=list)

    def add(self, result: Counted) -> None:
        for one in result.spans:
            for entry in result.entries:
                if entry.verdict != "void":
                    key = (one, result.division, entry.player_key)
                    self.standings[key] = self.standings.get(key, Totals()).plus(entry)
        if result.rated and self.rated[result.sitting] < RATED_GAMES_A_DAY:
            self._rate(result)

    def _rate(self, result: Counted) -> None:
        season, party = result.season, result.party
        before = [self.ratings.get((season, one.player_key), Rating()) for one in result.entries]
        after = rate(
            [
                Finisher(rating, entry.place, entry.verdict)
                for rating, entry in zip(before, result.entries, strict=True)
            ]
        )
        self.rated[result.sitting] += any(after)
        for entry, old, new in zip(result.entries, before, after, strict=True):
            if new:
                self.ratings[season, entry.player_key] = new
                self.changes.append(
                    ChangeRow(
                        entry.player_key,
                        result.day,
                        result.sequence,
                        party,
                        old.mu,
                        new.mu,
                        new.games,
                    )
                )
