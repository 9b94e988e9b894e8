"""What the picture of a table shows. Everything here is public."""

from dataclasses import dataclass

from engine.cards import Card, Suit


@dataclass(frozen=True, slots=True)
class SeatScene:
    name: str  # as the text has it
    plate: str  # as the picture has it, in letters that the font can draw
    cards: int
    score: int | None
    is_house: bool
    away: bool
    to_play: bool
    winner: bool
    finished: bool = False  # the game is over


@dataclass(frozen=True, slots=True)
class Scene:
    pile: tuple[Card, ...]  # the last three discards at most, top card last
    named: Suit | None  # the suit that a wild named
    stock: int
    owed: int
    direction: int
    seats: tuple[SeatScene, ...]
    counters: bool  # whether each score is a Countdown counter, and not points
