"""What the picture of a table shows. Everything here is public."""

from dataclasses import dataclass

from engine.cards import Card, Cards, Suit


@dataclass(frozen=True, slots=True)
class SeatScene:
    name: str  # for the alt text
    plate: str  # the name in the picture, in letters that the fonts can draw
    cards: int
    score: int | None
    is_house: bool
    away: bool
    to_play: bool
    winner: bool
    finished: bool = False  # the game is over
    gained: int = 0  # from the hand that has just ended
    place: int = 1
    shown: Cards | None = None  # the cards left, once the game has been played out
    worth: int | None = None  # of those cards, where that decides the places


@dataclass(frozen=True, slots=True)
class Scene:
    pile: tuple[Card, ...]  # the last three discards at most, top card last
    named: Suit | None  # the suit that a wild named
    stock: int
    owed: int
    direction: int
    seats: tuple[SeatScene, ...]
    counters: bool  # whether each score is a Countdown counter, and not points

    @property
    def by_place(self) -> tuple[SeatScene, ...]:
        return tuple(sorted(self.seats, key=lambda seat: (not seat.winner, seat.place)))

    @property
    def is_result(self) -> bool:
        """A game that was only broken off is shown as it stood."""
        return any(seat.winner or seat.shown is not None for seat in self.seats)
