"""What a seat can do, and how a move is written down."""

from dataclasses import dataclass, field

from engine.cards import Card, Cards, Suit, parse_card, parse_suit


class IllegalMove(Exception):
    """The rules do not allow this move now. The message never names a card."""


@dataclass(frozen=True, slots=True)
class Play:
    card: Card  # the one that ends on top
    suit: Suit | None = None  # the suit that a wild names
    under: Cards = ()  # the rest of a set, in the order played
    call: bool = False  # "Last card"

    @property
    def cards(self) -> Cards:
        return (*self.under, self.card)

    def __str__(self) -> str:
        named = "" if self.suit is None else f"-{self.suit.letter}"
        return f"{written_cards(self.cards)}{named}{'!' * self.call}"


@dataclass(frozen=True, slots=True)
class NameSuit:
    """The dealer names the suit of a wild starter."""

    suit: Suit

    def __str__(self) -> str:
        return self.suit.letter


@dataclass(frozen=True, slots=True)
class Draw:
    """Take all that the rules give at once: one card, the cards owed, or cards until one fits."""

    # Under `one_may_play`, wait for a `Pass` even if the card does not fit, so that others can't
    # tell whether it did. The game is the same either way.
    waits: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return "draw?" if self.waits else "draw"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


Move = Play | NameSuit | Draw | Pass
DRAW = Draw()
PASS = Pass()


def parse_move(text: str) -> Move:
    """The reverse of `str(move)`: `10H`, `8C-D`, `7H+7S!`, `D`, `draw`, `draw?` or `pass`."""
    if text in ("draw", "draw?"):
        return Draw(waits=text != "draw")
    if text == "pass":
        return PASS
    if len(text) == 1:
        return NameSuit(parse_suit(text))
    written, dash, suit = text.removesuffix("!").partition("-")
    *under, card = parse_cards(written)
    return Play(card, parse_suit(suit) if dash else None, tuple(under), text.endswith("!"))


def written_cards(cards: Cards) -> str:
    return "+".join(map(str, cards))


def parse_cards(text: str) -> Cards:
    return tuple(map(parse_card, text.split("+")))
