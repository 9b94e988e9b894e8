"""What the picture of a table shows. Everything here is public."""

from dataclasses import dataclass, field

from engine.cards import Card, Cards, Suit


@dataclass(frozen=True, slots=True)
class SeatScene:
    name: str  # for the alt text
    plate: str  # the name in the picture, in letters that the fonts can draw
    cards: int
    score: int | None
    away: bool
    to_play: bool
    winner: bool
    finished: bool = False  # the game is over
    gained: int = 0  # from the hand that has just ended
    place: int = 1
    shown: Cards | None = None  # the cards left, once the game has been played out
    worth: int | None = None  # of those cards, where that decides the places
    number: int = 0  # of the seat, which picks the colour behind an initial
    avatar: bytes | None = field(default=None, repr=False)  # from `prepared_avatar`
    robot: int | None = None  # which of the bots this is, from 0
    team: int | None = None


@dataclass(frozen=True, slots=True)
class TeamScene:
    """Its score is on each of its seats."""

    name: str
    plate: str
    winner: bool = False
    worth: int | None = None  # of all its cards, where that decides a blocked hand


@dataclass(frozen=True, slots=True)
class Scene:
    pile: tuple[Card, ...]  # the last three discards at most, top card last
    named: Suit | None  # the suit that a wild named
    stock: int
    owed: int
    direction: int
    seats: tuple[SeatScene, ...]
    counters: bool  # whether each score is a Countdown counter, and not points
    teams: tuple[TeamScene, ...] = ()

    @property
    def by_place(self) -> tuple[SeatScene, ...]:
        return tuple(sorted(self.seats, key=lambda seat: (not seat.winner, seat.place)))

    def members(self, team: int) -> tuple[SeatScene, ...]:
        return tuple(seat for seat in self.seats if seat.team == team)

    @property
    def is_result(self) -> bool:
        """A game that was only broken off is shown as it stood."""
        return any(seat.winner or seat.shown is not None for seat in self.seats)
