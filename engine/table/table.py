"""A table and its seats."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.rules import MIN_SEATS, Rules
from engine.table.config import Pace, TableConfig
from engine.table.kinds import AMONG_PEOPLE, TableKind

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
    "closed",
    "declined",
]

MISSES_TO_LOSE_SEAT = 2
REMOVE = "remove"  # a host's choice for a seat, offered with the house levels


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
    removed: bool = False  # they have left, and not by choice
    dealt_to: "Seat | None" = None  # whose seat it was, while `person` is sitting in

    @property
    def owner_id(self) -> int | None:
        """The user who may see this seat's cards."""
        return self.person.user_id if self.person and not self.left else None

    @property
    def attended(self) -> bool:
        """Whether the table waits for a person here. Otherwise the house plays the seat."""
        return self.owner_id is not None and self.missed < MISSES_TO_LOSE_SEAT


class Note(NamedTuple):
    """Something that a table remembers about a person, other than their seat."""

    what: Literal[
        "sat",  # took over `seat` at `step`
        "ended",  # was dealt `seat`, and ended the game as a moderator
        "kept_out",  # was removed, and may not join again
        "new",  # is playing their first game
        "rematch",  # is waiting for the rematch
        "host",  # wherever they sit
        "invited",  # to this rematch, having held `seat` in the game before
        "wins",  # has won some of the games that this one is a rematch of
        "hurried",  # missed a turn, and has pressed nothing since
        "walked_out",  # on strangers, which counts against them until `until`
        "pause",  # asks for a pause; the request expires at `until`
        "remove",  # asks to remove the player at `seat`; it expires likewise
    ]
    person: Person
    seat: int | None = None
    step: int | None = None
    until: float | None = None
    wins: int | None = None


class DailyDeal(NamedTuple):
    day: int
    number: int  # from 1


class TournamentGame(NamedTuple):
    tournament_id: int
    round: int
    table_number: int


class Table(NamedTuple):
    """Everything about a table but its cards. None of it is secret."""

    guild_id: int
    channel_id: int
    config: TableConfig
    seats: tuple[Seat, ...] = ()
    id: int = 0
    phase: Phase = "lobby"
    kind: TableKind = AMONG_PEOPLE
    opened_at: float = 0
    deadline: float | None = None
    remind_at: float | None = None
    reminded: bool = False
    ending: Ending | None = None
    rematch_of: int | None = None
    revision: int = 0  # grows whenever the table's screens may have changed
    is_challenge: bool = False
    is_private: bool = False
    is_closed: bool = False  # to sitting in
    is_paused: bool = False
    ended_at: float | None = None
    notes: tuple[Note, ...] = ()
    ends_at: float | None = None  # a time limit, at which the house finishes the game
    daily: DailyDeal | None = None
    tournament: TournamentGame | None = None
    bot_wins: int = 0  # in the games that this one is a rematch of
    # Users who want their only possible move made for them. It is copied from their preferences.
    auto_movers: frozenset[int] = frozenset()

    @property
    def rules(self) -> Rules:
        return self.config.rules

    @property
    def pace(self) -> Pace:
        return self.config.pace

    @property
    def has_message(self) -> bool:
        """Whether it is shown in a public message."""
        return self.kind.has_channel and not self.is_private

    @property
    def can_admit_onlookers(self) -> bool:
        """Whether onlookers can be let in. In a ranked solo game, that would void the result."""
        is_solo_and_counts = self.kind.solo and self.kind.board is not None
        return self.has_message and not (self.tournament or is_solo_and_counts)

    @property
    def as_dealt(self) -> "Table":
        """As the boards see it, with nobody sitting in."""
        return self._replace(seats=tuple(seat.dealt_to or seat for seat in self.seats))

    @property
    def attending(self) -> list[int]:
        return [seat.owner_id for seat in self.seats if seat.attended and seat.owner_id]

    @property
    def spare_seats(self) -> list[int]:
        """Seats that the house holds permanently, which an onlooker may take."""
        return [number for number, seat in enumerate(self.seats) if seat.owner_id is None]

    @property
    def people(self) -> list[Person]:
        """Everyone in its seats or its notes."""
        seats = (*self.seats, *(seat.dealt_to for seat in self.seats if seat.dealt_to))
        return [*(seat.person for seat in seats if seat.person), *(n.person for n in self.notes)]

    def knows(self, user_id: int) -> bool:
        return any(person.user_id == user_id for person in self.people)

    def noted(self, what: str, seat: int | None = None) -> list[int]:
        """The user ids of the people with this kind of note."""
        notes = (note for note in self.notes if note.what == what and seat in (None, note.seat))
        return [note.person.user_id for note in notes]

    def with_person(self, user_id: int, new: Person) -> "Table":
        """With `new` wherever this user is named."""

        def renamed(seat: Seat) -> Seat:
            person = new if seat.person and seat.person.user_id == user_id else seat.person
            return replace(seat, person=person, dealt_to=seat.dealt_to and renamed(seat.dealt_to))

        notes = (n._replace(person=new) if n.person.user_id == user_id else n for n in self.notes)
        return self._replace(seats=tuple(map(renamed, self.seats)), notes=tuple(notes))

    @property
    def user_ids(self) -> list[int]:
        """The people at the table, in seat order."""
        return [seat.owner_id for seat in self.seats if seat.owner_id is not None]

    @property
    def host_id(self) -> int | None:
        seated = self.user_ids
        return next((one for one in (*self.noted("host"), *seated) if one in seated), None)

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

    def seat_ever_held_by(self, user_id: int) -> int | None:
        """Like `seat_of`, but also for someone who has left."""
        sat = (n.seat for n in self.notes if n.what == "sat" and n.person.user_id == user_id)
        return next(sat, self.seat_dealt_to(user_id))

    def seat_dealt_to(self, user_id: int) -> int | None:
        people = (seat.person and seat.person.user_id for seat in self.as_dealt.seats)
        return next((number for number, one in enumerate(people) if one == user_id), None)

    def counts_for(self, user_id: int) -> bool:
        """Whether leaving or ending it would be a loss for this person."""
        is_dealt = self.phase in ("playing", "over") and self.seat_dealt_to(user_id) is not None
        return bool(self.kind.board) and is_dealt

    def seat_key(self, number: int) -> str:
        """Names a seat in a way that still holds after other people have come or gone."""
        houses_before = sum(seat.level is not None for seat in self.seats[:number])
        return str(self.seats[number].owner_id or f"house{houses_before}")
