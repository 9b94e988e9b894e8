"""Suits, ranks, cards and their points.

A *face* is one of the 53 different cards. A set of faces is often a bit mask: see `mask`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter

RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JK")
RANKS = range(1, 14)
EIGHT = 8


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3
    NONE = 4  # a joker's

    @property
    def letter(self) -> str:
        return self.name[0]


SUITS = tuple(Suit)[:4]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One of the faces in `FACES`. Its copies in two packs are the same object."""

    index: int
    suit: Suit
    rank: int
    value: int  # points when eights are wild; for other rules, use `Rules.points`
    bit: int  # `1 << index`, for masks

    def __repr__(self) -> str:
        return _CODES[self.index]

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        # Cards compare by identity, so a copy must resolve to the one in FACES.
        return parse_card, (_CODES[self.index],)


Cards = tuple[Card, ...]

PACK: Cards = tuple(
    Card(
        suit * 13 + rank - 1,
        suit,
        rank,
        50 if rank == EIGHT else min(rank, 10),
        1 << suit * 13 + rank - 1,
    )
    for suit in SUITS
    for rank in RANKS
)
JOKER = Card(len(PACK), Suit.NONE, len(RANKS) + 1, 50, 1 << len(PACK))
FACES: Cards = (*PACK, JOKER)


def mask(cards: Iterable[Card]) -> int:
    return sum({card.bit for card in cards})


ALL_FACES = mask(FACES)
SUIT_FACES = [mask(card for card in PACK if card.suit is suit) for suit in SUITS]
# By rank. No card has rank 0, which stands for no wild.
RANK_FACES = [mask(card for card in FACES if card.rank == rank) for rank in range(JOKER.rank + 1)]


def rank_name(rank: int) -> str:
    return RANK_NAMES[rank - 1]


_CODES = [rank_name(card.rank) + card.suit.letter for card in PACK] + ["JK"]
_CARDS_BY_CODE = dict(zip(_CODES, FACES, strict=True))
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
    """Sorted by suit, then from ace to king, with jokers last."""
    return tuple(sorted(cards, key=_pack_order))


def points(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)
