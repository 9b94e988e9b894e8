"""A tournament: who is in it, who has met whom, and how they stand."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.table.config import TURN_SECONDS, TableConfig, likely_seconds
from engine.table.results import Result
from engine.table.table import Person

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 200
FINAL_FROM = 8  # entrants
USUAL_ROUNDS, MOST_ROUNDS = 3, 10
USUAL_TABLE_SIZE = 4
LATEST_START_MINUTES = 14 * 24 * 60
LONGEST_NAME = 60
REMINDER_SECONDS = 10 * 60  # before the start
BREAK_SECONDS = 30.0  # between rounds
FULL_POINTS = 12  # which splits evenly at tables of two to five, and of seven
FINAL_TABLE = 0  # in place of a table's number

TournamentPhase = Literal["sign_up", "round", "break", "over"]
TournamentEnding = Literal[
    "played_out",
    "too_few",
    "called_off",
    "skipped",
    "missed",  # the bot was down at its start
    "expired",
    "channel_deleted",
    "bot_removed",
]
# Someone who is `away` missed a game, or has not answered the reminder. They and the `withdrawn`
# keep their points, and may return.
Status = Literal["in", "away", "withdrawn", "removed"]


class Entrant(NamedTuple):
    person: Person
    status: Status = "in"


class Pairing(NamedTuple):
    """One table of one round."""

    round: int
    number: int
    entrants: tuple[int, ...]  # their numbers, by seat
    table_id: int | None = None  # once it is dealt
    channel_id: int | None = None
    pinged: bool = False
    points: tuple[int, ...] | None = None  # by seat, once it is over
    is_walkover: bool = False  # its points went to someone whose opponents left at once


class Rank(NamedTuple):
    place: int
    number: int  # the entrant's
    points: int  # from the rounds, so not from the final
    final_points: int | None  # None unless they were in a final that had a result
    wins: int
    opposition: int  # how well their opponents did, on a scale of its own

    @property
    def in_the_final(self) -> bool:
        return self.final_points is not None


class Tournament(NamedTuple):
    guild_id: int
    channel_id: int
    organiser: Person
    config: TableConfig
    rounds: int  # before any final
    table_size: int
    threads: bool
    turns: int  # in a typical game
    id: int = 0
    opened_at: float = 0
    starts_at: float | None = None
    again_of: int | None = None
    phase: TournamentPhase = "sign_up"
    round: int = 0
    deadline: float | None = None  # of the sign-up, the round or the break
    ending: TournamentEnding | None = None
    revision: int = 0
    entrants: tuple[Entrant, ...] = ()  # numbered in the order of entry
    pairings: tuple[Pairing, ...] = ()
    is_a_first_title: bool = False  # its champion's first, which earns an achievement
    name: str = ""
    series_id: int | None = None
    reminder: Literal["none", "planned", "due", "sent"] = "none"

    @property
    def wakes_at(self) -> float | None:
        """When it next does something by itself, between rounds."""
        if self.phase == "sign_up" and self.reminder == "planned" and self.starts_at:
            return self.starts_at - REMINDER_SECONDS
        return self.deadline

    @property
    def may_begin_it(self) -> Person | None:
        """Besides a moderator. If the organiser has withdrawn, the first entrant stands in."""
        if self.series_id:
            return None
        if self.organiser.user_id and self.number_of(self.organiser.user_id) is not None:
            return self.organiser
        return self.entrants[0].person if self.entrants else None

    @property
    def game_seconds(self) -> float:
        return likely_seconds(self.turns, self.config.pace, self.table_size)

    @property
    def round_seconds(self) -> float:
        """A round's time limit: enough for a long game, and for a few turns that run out."""
        return 2 * self.game_seconds + 4 * TURN_SECONDS[self.config.pace]

    @property
    def has_a_final(self) -> bool:
        """Once the rounds are over, only those who played in them count."""
        if self.round < self.rounds:
            return sum(one.status != "removed" for one in self.entrants) >= FINAL_FROM
        return len({n for pairing in self.pairings for n in pairing.entrants}) >= FINAL_FROM

    @property
    def is_at_the_final(self) -> bool:
        return self.round > self.rounds

    @property
    def playing(self) -> list[int]:
        """The entrants whom the next round would seat."""
        return [number for number, one in enumerate(self.entrants) if one.status == "in"]

    @property
    def finalists(self) -> tuple[int, ...]:
        """Their entrant numbers. Empty until the rounds are over."""
        if self.is_at_the_final:
            return self.this_round[0].entrants
        if (self.phase, self.round) != ("break", self.rounds):
            return ()
        playing = set(self.playing)
        best_first = [rank.number for rank in standings(self) if rank.number in playing]
        return tuple(best_first[: self.table_size])

    @property
    def this_round(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == self.round]

    @property
    def champion(self) -> Person | None:
        """The leader at the end, unless all their points came from walkovers."""
        if self.ending != "played_out":
            return None
        scorers = {
            number
            for pairing in self.pairings
            for number, won in zip(pairing.entrants, pairing.points or (), strict=False)
            if won and not pairing.is_walkover
        }
        first = standings(self)[:1]
        has_scored = first and first[0].number in scorers
        return self.entrants[first[0].number].person if has_scored else None

    def number_of(self, user_id: int) -> int | None:
        numbered = enumerate(self.entrants)
        return next((number for number, one in numbered if one.person.user_id == user_id), None)

    def status_of(self, user_id: int) -> Status | None:
        number = self.number_of(user_id)
        return None if number is None else self.entrants[number].status

    def present_at(self, pairings: Iterable[Pairing]) -> list[int]:
        """The users at those tables who are still in."""
        seated = (self.entrants[number] for pairing in pairings for number in pairing.entrants)
        return [one.person.user_id for one in seated if one.status == "in"]

    def pairing_of(self, user_id: int) -> Pairing | None:
        number = self.number_of(user_id)
        return next((pairing for pairing in self.this_round if number in pairing.entrants), None)


def points_for(result: Result, table_number: int) -> tuple[int, ...]:
    """By seat: `FULL_POINTS` times the share of the table beaten, with halves rounded up."""
    # Someone who was removed from the final scores nothing, so that they can't take the title.
    unplaced = ("removed", "removed_ahead") if table_number == FINAL_TABLE else ()
    return tuple(
        0 if seat.why in unplaced else (2 * FULL_POINTS * seat.share + 1) // 2
        for seat in result.seats
    )


def standings(tournament: Tournament) -> list[Rank]:
    """Best first: by the final, then points, tables won, opponents' points and order of entry."""
    points, wins, opposition = Counter[int](), Counter[int](), Counter[int]()
    final: dict[int, int] = {}
    played = [one for one in tournament.pairings if one.points and one.number != FINAL_TABLE]
    for pairing in tournament.pairings:
        for number, won in zip(pairing.entrants, pairing.points or (), strict=False):
            if pairing.number != FINAL_TABLE:
                points[number] += won
                wins[number] += won == FULL_POINTS
            elif any(pairing.points or ()):
                final[number] = won
    for pairing in played:
        # An average, so that a bigger table is no advantage. 2,520 divides by any table's size.
        everyone, share = sum(points[n] for n in pairing.entrants), len(pairing.entrants) - 1
        for number in pairing.entrants:
            opposition[number] += (everyone - points[number]) * 2520 // max(share, 1)
    order = sorted(
        (number for number, one in enumerate(tournament.entrants) if one.status != "removed"),
        key=lambda n: (-final.get(n, -1), -points[n], -wins[n], -opposition[n], n),
    )
    return [
        Rank(place, n, points[n], final.get(n), wins[n], opposition[n])
        for place, n in enumerate(order, 1)
    ]


def tie_at_the_cut(tournament: Tournament) -> tuple[Rank, Rank] | None:
    """The last finalist and the next best, if they have the same points."""
    finalists = tournament.finalists
    if not finalists or tournament.phase == "over":
        return None
    ranks, playing = standings(tournament), set(tournament.playing)
    last_in = [rank for rank in ranks if rank.number in finalists][-1:]
    first_out = [r for r in ranks if r.number in playing and r.number not in finalists][:1]
    is_tied = last_in and first_out and last_in[0].points == first_out[0].points
    return (last_in[0], first_out[0]) if is_tied and last_in < first_out else None
