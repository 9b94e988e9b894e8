"""What a seat can do, and how a move is written down."""

from dataclasses import dataclass

from engine.cards import Card, Suit, parse_card, parse_suit


class IllegalMove(Exception):
    """The rules do not allow this move now. The message never names a card."""


@dataclass(frozen=True, slots=True)
class Play:
    card: Card
    suit: Suit | None = None  # the suit that a wild names

    def __str__(self) -> str:
        return f"{self.card}" if self.suit is None else f"{self.card}-{self.suit.letter}"


@dataclass(frozen=True, slots=True)
class NameSuit:
    """The dealer names the suit of a starter eight."""

    suit: Suit

    def __str__(self) -> str:
        return self.suit.letter


@dataclass(frozen=True, slots=True)
class Draw:
    """Take all that the rules give at once: one card, the cards owed, or cards until one fits."""

    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


Move = Play | NameSuit | Draw | Pass
DRAW = Draw()
PASS = Pass()


def parse_move(text: str) -> Move:
    """The reverse of `str(move)`: `10H`, `8C-D`, `D`, `draw` or `pass`."""
    if text == "draw":
        return DRAW
    if text == "pass":
        return PASS
    if len(text) == 1:
        return NameSuit(parse_suit(text))
    card, dash, suit = text.partition("-")
    return Play(parse_card(card), parse_suit(suit) if dash else None)
