"""How cards are shown: as the bot's own emojis where it has them, and otherwise as text."""

from collections import Counter
from collections.abc import Iterable, Mapping

from discord import PartialEmoji

from engine.cards import PACK, SUITS, Card, Suit, rank_name

_SYMBOLS = "♠♥♦♣"
_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # as emoji, the black suits vanish on dark buttons
_SUIT_WORDS = [suit.name.lower() for suit in SUITS]
_RANK_WORDS = {1: "ace", 8: "eight", 11: "jack", 12: "queen", 13: "king"}


# Emojis are uploaded once by name, so new art needs a new prefix.
EMOJI_NAMES: Mapping[Card | Suit, str] = {
    **{card: f"c8a_{card}" for card in PACK},
    **{suit: f"c8a_{suit.name.lower()}" for suit in SUITS},
}


def suit_symbol(suit: Suit) -> str:
    return _SYMBOLS[suit] + _AS_TEXT


def suit_word(suit: Suit) -> str:
    return _SUIT_WORDS[suit]


def rank_word(rank: int) -> str:
    return _RANK_WORDS.get(rank, str(rank))


def a_rank(rank: int) -> str:
    return f"{'an' if rank in (1, 8) else 'a'} {rank_word(rank)}"


def card_label(card: Card) -> str:
    return rank_name(card.rank) + suit_symbol(card.suit)


class Faces:
    def __init__(self, emojis: Mapping[Card | Suit, PartialEmoji] | None = None) -> None:
        self.emojis = dict(emojis or {})
        self._cards = {card: str(self.emojis.get(card) or f"`{card_label(card)}`") for card in PACK}

    def card(self, card: Card) -> str:
        return self._cards[card]

    def cards(self, cards: Iterable[Card]) -> str:
        """In the order given, with twins from two packs counted."""
        faces = list(map(self._cards.__getitem__, cards))
        if len(set(faces)) < len(faces):
            faces = [face if n == 1 else f"{face}×{n}" for face, n in Counter(faces).items()]
        return " ".join(faces)

    def suit(self, suit: Suit) -> str:
        emoji = self.emojis.get(suit)
        return f"{emoji or f'`{suit_symbol(suit)}`'} {suit_word(suit)}"


TEXT_FACES = Faces()
