"""A table and its seats."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.rules import MIN_SEATS, Rules
from model.kinds import AMONG_PEOPLE, Kind
from model.terms import Pace, Terms

Phase = Literal["lobby", "challenge", "playing", "over"]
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
REMOVE = "remove"  # what a host may choose for a seat, beside a house level


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str  # as the server shows it
    username: str = ""  # unique on Discord; empty until they are next seen
    has_namesake: bool = False  # among the server's players


FORGOTTEN = Person(0, "Former player")


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's seat, or with no person, the house's at some level."""

    person: Person | None = None
    level: str | None = None
    missed: int = 0
    left: bool = False

    @property
    def owner_id(self) -> int | None:
        """The user who may see this seat's cards."""
        return self.person.user_id if self.person and not self.left else None

    @property
    def attended(self) -> bool:
        """Whether the table waits for a person here. Otherwise the house plays the seat."""
        return self.owner_id is not None and self.missed < MISSES_TO_LOSE_SEAT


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
    kind: Kind = AMONG_PEOPLE
    opened_at: float = 0
    deadline: float | None = None
    remind_at: float | None = None
    reminded: bool = False
    ending: Ending | None = None
    rematch_of: int | None = None
    daily_day: int | None = None
    daily_deal: int | None = None
    rules_name: str | None = None
    revision: int = 0  # grows whenever the table's screens may have changed

    @property
    def terms(self) -> Terms:
        return Terms(self.preset, self.rules, self.pace, self.rules_name)

    @property
    def user_ids(self) -> list[int]:
        """The people at the table, in seat order."""
        return [seat.owner_id for seat in self.seats if seat.owner_id is not None]

    @property
    def host_id(self) -> int | None:
        return next(iter(self.user_ids), None)

    @property
    def seats_to_deal(self) -> int:
        return max(len(self.seats), MIN_SEATS)

    @property
    def unattended(self) -> bool:
        return not any(seat.attended for seat in self.seats)

    def seat_of(self, user_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.owner_id == user_id:
                return number
        return None

    def seat_once_of(self, user_id: int) -> int | None:
        """Like `seat_of`, but also for someone who has left."""
        people = (seat.person and seat.person.user_id for seat in self.seats)
        return next((number for number, one in enumerate(people) if one == user_id), None)

    def seat_key(self, number: int) -> str:
        """Names a seat in a way that still holds after other people have come or gone."""
        houses_before = sum(seat.level is not None for seat in self.seats[:number])
        return str(self.seats[number].owner_id or f"house{houses_before}")
