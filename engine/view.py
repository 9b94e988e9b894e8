"""All that one seat may know. The house bot and the screens get this, and never the game."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from engine.cards import SUITS, Card, Cards, Suit
from engine.events import Event, HandResult, Outcome
from engine.moves import DRAW, PASS, Move, NameSuit, Play
from engine.rules import Rules


class Choices(NamedTuple):
    """What a seat may do now. Empty when it is someone else's turn."""

    cards: Cards = ()  # each different card that may be played, or begin a set
    need_suit: Cards = ()  # those of them that must name a suit
    draw: bool = False
    pass_: bool = False
    name_suit: bool = False
    automatic: Move | None = None  # the move that is made for the player, under `auto_draw`
    hand: Cards = ()
    sets: bool = False  # more cards of its rank may follow the first
    calls: bool = False  # a play that leaves one card takes the call
    never_last: int = 0  # the faces that may not empty the hand
    plays_on: bool = False  # emptying the hand does not end the deal, as in Countdown
    cancels: int = 0  # the faces that clear the cards owed

    @property
    def has_several(self) -> bool:
        """Whether there is more than one move."""
        if self.name_suit or self.need_suit or len(self.cards) + self.draw + self.pass_ > 1:
            return True
        return any(self.followers((card,)) for card in self.cards)

    def followers(self, cards: Cards) -> Cards:
        """Each different card that may be played after these in one set."""
        if not self.sets:
            return ()
        rest = Counter(card for card in self.hand if card.rank == cards[0].rank) - Counter(cards)
        barred = self.never_last if len(cards) + 1 == len(self.hand) else 0
        return tuple(card for card in rest if not barred & card.bit)

    def may_lay(self, cards: Cards) -> bool:
        return cards[0] in self.cards and all(
            cards[place] in self.followers(cards[:place]) for place in range(1, len(cards))
        )

    def names_suit(self, cards: Cards) -> bool:
        return cards[0] in self.need_suit and (self.plays_on or len(cards) != len(self.hand))

    def needs_call(self, cards: Cards) -> bool:
        return self.calls and len(cards) + 1 == len(self.hand)

    def play(self, cards: Cards, suit: Suit | None = None) -> Play:
        """These cards, with the call if it is needed, and the suit if one is."""
        named = suit if self.names_suit(cards) else None
        return Play(cards[-1], named, cards[:-1], self.needs_call(cards))

    def moves(self) -> list[Move]:
        """The legal moves, with the call where needed. It omits some equivalent set orders."""
        moves: list[Move] = [NameSuit(suit) for suit in SUITS] if self.name_suit else []
        for first in self.cards:
            for cards in self._sets_from((first,)):
                suits = SUITS if self.names_suit(cards) else (None,)
                moves += [self.play(cards, suit) for suit in suits]
        return moves + [DRAW] * self.draw + [PASS] * self.pass_

    def _sets_from(self, cards: Cards) -> Iterator[Cards]:
        yield cards
        if len(cards) < 3 or self._is_listed_order(cards[-2], cards[-1]):
            for card in self.followers(cards):
                yield from self._sets_from((*cards, card))

    def _is_listed_order(self, one: Card, then: Card) -> bool:
        """In the middle of a set, order matters only in what comes before or after a cancel."""
        is_one_a_cancel = bool(self.cancels & one.bit) != bool(self.cancels & then.bit)
        return one.index <= then.index or is_one_a_cancel

    def allow(self, move: Move) -> bool:
        if isinstance(move, Play):
            cards = move.cards
            suits = SUITS if self.names_suit(cards) else (None,)
            fits = self.may_lay(cards) and move.suit in suits
            return fits and (self.needs_call(cards) or not move.call)
        if isinstance(move, NameSuit):
            return self.name_suit and move.suit in SUITS
        return (move == DRAW and self.draw) or (move == PASS and self.pass_)


NO_CHOICES = Choices()


class View(NamedTuple):
    # Private to `seat`, and empty for an onlooker, whose seat is None.
    seat: int | None
    hand: Cards
    dealt: Cards
    draws: Cards  # every card it has drawn in this hand, in order
    drawn: Card | None  # the last of them, while the turn that drew it goes on
    choices: Choices

    # Public: the hand in play.
    dealer: int
    starter: Card
    pile: Cards  # the discards, top card last
    named: Suit | None  # the suit that the top card named, if it was wild
    on_wild: bool  # the top card was wild
    turns: int  # so far
    turn: int | None  # None once the game is over
    direction: int
    owed: int
    counts: tuple[int, ...]
    wilds: tuple[int, ...]  # each seat's wild rank, or 0; in Countdown, its counter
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
