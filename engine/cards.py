"""The pack: suits, ranks, cards and what they are worth."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter

RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANKS = range(1, 14)
EIGHT = 8


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def letter(self) -> str:
        return self.name[0]


SUITS = tuple(Suit)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One of the 52 faces in `PACK`. Twins from two packs are the same object."""

    index: int
    suit: Suit
    rank: int
    value: int

    def __repr__(self) -> str:
        return _CODES[self.index]

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        # Cards compare by identity, so a copy must resolve to the one in PACK.
        return parse_card, (_CODES[self.index],)


Cards = tuple[Card, ...]

PACK: Cards = tuple(
    Card(suit * 13 + rank - 1, suit, rank, 50 if rank == EIGHT else min(rank, 10))
    for suit in SUITS
    for rank in RANKS
)


def rank_name(rank: int) -> str:
    return RANK_NAMES[rank - 1]


_CODES = [rank_name(card.rank) + card.suit.letter for card in PACK]
_CARDS_BY_CODE = dict(zip(_CODES, PACK, strict=True))
_SUITS_BY_LETTER = {suit.letter: suit for suit in SUITS}
_pack_order = attrgetter("index")


def parse_card(code: str) -> Card:
    if code not in _CARDS_BY_CODE:
        raise ValueError(f"{code!r} is not a card; write a rank and a suit, like 10H")
    return _CARDS_BY_CODE[code]


def parse_suit(letter: str) -> Suit:
    if letter not in _SUITS_BY_LETTER:
        raise ValueError(f"{letter!r} is not a suit; write S, H, D or C")
    return _SUITS_BY_LETTER[letter]


def in_order(cards: Iterable[Card]) -> Cards:
    """Sorted by suit, then from ace to king."""
    return tuple(sorted(cards, key=_pack_order))


def points(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)
