"""What is stored about a table and its result, as plain values."""

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Literal, NamedTuple

from engine.rules import PRESETS, Rules

Phase = Literal["lobby", "challenge", "playing", "over"]
# All but "people" are one person alone against house seats. A hint makes a game "practice".
Kind = Literal["people", "house", "practice", "daily"]
Pace = Literal["fast", "normal", "relaxed"]
Mover = Literal["person", "house", "table"]
Verdict = Literal["win", "loss", "played", "void"]
Ending = Literal[
    "played_out",
    "forfeit",
    "resigned",
    "expired",
    "deserted",
    "moderator",
    "channel_deleted",
    "bot_removed",
    "unplayable",
    "practice",  # of a result only: the table plays on
    "closed",
    "declined",
]

MISSES_TO_LOSE_SEAT = 2
PROVISIONAL_GAMES = 10
DAILY_DEALS = 5


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str


FORGOTTEN = Person(0, "Former player")


@dataclass(frozen=True)
class Seat:
    """A person's seat, or with no person, the house's at some level."""

    person: Person | None = None
    level: str | None = None
    missed: int = 0
    left: bool = False

    @cached_property
    def owner_id(self) -> int | None:
        """The user who may see this seat's cards."""
        return self.person.user_id if self.person and not self.left else None

    @cached_property
    def attended(self) -> bool:
        """Whether the table waits for a person here. Otherwise the house plays the seat."""
        return self.owner_id is not None and self.missed < MISSES_TO_LOSE_SEAT


@dataclass(frozen=True, slots=True)
class Terms:
    """What game a table plays, and how fast."""

    preset: str = "standard"
    rules: Rules = PRESETS["standard"].rules
    pace: Pace = "normal"


_is_attended = attrgetter("attended")


class Table(NamedTuple):
    """Everything about a table but its cards. None of it is secret."""

    guild_id: int
    channel_id: int
    preset: str
    rules: Rules
    pace: Pace
    seats: tuple[Seat, ...] = ()
    id: int = 0
    phase: Phase = "lobby"
    kind: Kind = "people"
    opened_at: float = 0
    deadline: float | None = None
    remind_at: float | None = None
    reminded: bool = False
    ending: Ending | None = None
    rematch_of: int | None = None
    daily_day: int | None = None
    daily_deal: int | None = None
    revision: int = 0  # grows whenever the table's screens may have changed

    @property
    def terms(self) -> Terms:
        return Terms(self.preset, self.rules, self.pace)

    @property
    def user_ids(self) -> list[int]:
        """The people at the table, in seat order."""
        return [seat.owner_id for seat in self.seats if seat.owner_id is not None]

    @property
    def host_id(self) -> int | None:
        return next(iter(self.user_ids), None)

    @property
    def solo(self) -> bool:
        return self.kind != "people"

    @property
    def unattended(self) -> bool:
        return not any(map(_is_attended, self.seats))

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.owner_id == user_id:
                return number
        return None

    def seat_once_of(self, user_id: int) -> int | None:
        """Like `seat_of`, but also for someone who has left."""
        people = (seat.person and seat.person.user_id for seat in self.seats)
        return next((number for number, one in enumerate(people) if one == user_id), None)


@dataclass(frozen=True, slots=True)
class MoveRow:
    step: int
    seat: int
    move: str
    mover: Mover


@dataclass(frozen=True, slots=True)
class Posting:
    """Where a table is on Discord, and how current that message is."""

    message_id: int | None = None
    shown_revision: int | None = None


@dataclass(frozen=True, slots=True)
class SeatResult:
    place: int
    verdict: Verdict
    points: int
    best_hand: int


@dataclass(frozen=True, slots=True)
class Result:
    finished_at: float
    ending: Ending
    kind: Kind
    level: str | None
    hands: int
    seats: tuple[SeatResult, ...]


@dataclass(frozen=True, slots=True)
class RatingChange:
    seat: int
    before: float
    after: float
    games: int
