"""All that one seat may know. The house bot and the screens get this, and never the game."""

from typing import NamedTuple

from engine.cards import SUITS, Card, Cards, Suit
from engine.events import Event, HandResult, Outcome
from engine.moves import DRAW, PASS, Move, NameSuit, Play
from engine.rules import Rules


class Choices(NamedTuple):
    """What a seat may do now. Empty when it is someone else's turn."""

    cards: Cards = ()  # each different card that may be played
    need_suit: Cards = ()  # those of them that must name a suit
    draw: bool = False
    pass_: bool = False
    name_suit: bool = False
    automatic: Move | None = None  # what the table does unasked, under `auto_draw`

    def moves(self) -> list[Move]:
        moves: list[Move] = [NameSuit(suit) for suit in SUITS] if self.name_suit else []
        for card in self.cards:
            moves += [Play(card, suit) for suit in (SUITS if card in self.need_suit else (None,))]
        return moves + [DRAW] * self.draw + [PASS] * self.pass_

    def allow(self, move: Move) -> bool:
        if isinstance(move, Play):
            names_suit = move.suit is not None
            return move.card in self.cards and names_suit == (move.card in self.need_suit)
        if isinstance(move, NameSuit):
            return self.name_suit
        return (move == DRAW and self.draw) or (move == PASS and self.pass_)


NO_CHOICES = Choices()


class View(NamedTuple):
    # Private to `seat`, and empty for an onlooker, whose seat is None.
    seat: int | None
    hand: Cards
    dealt: Cards
    draws: Cards  # every card it has drawn in this hand, in order
    choices: Choices

    # Public: the hand in play.
    dealer: int
    starter: Card
    pile: Cards  # the discards, top card last
    named: Suit | None  # the suit that the top card named, if it was wild
    turn: int | None  # None once the game is over
    direction: int
    owed: int
    counts: tuple[int, ...]
    wilds: tuple[int, ...]  # each seat's wild rank: eight, or its counter in Countdown
    stock: int
    log: tuple[Event, ...]

    # Public: the game.
    rules: Rules
    fingerprint: str
    step: int
    hand_number: int
    totals: tuple[int, ...]
    last_hand: HandResult | None
    outcome: Outcome | None

    @property
    def seats(self) -> int:
        return len(self.counts)

    @property
    def top(self) -> Card:
        return self.pile[-1]

    @property
    def suit(self) -> Suit:
        """The suit to follow."""
        return self.top.suit if self.named is None else self.named

    @property
    def wild(self) -> int | None:
        """This seat's wild rank."""
        return None if self.seat is None else self.wilds[self.seat]
