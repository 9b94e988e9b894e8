"""How cards are shown: as the bot's own emojis where it has them, and otherwise as text."""

from collections import Counter
from collections.abc import Iterable, Mapping

from discord import PartialEmoji

from engine.cards import FACES, JOKER, SUITS, Card, Suit, rank_name

_SYMBOLS = "♠♥♦♣"
_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # as emoji, the black suits vanish on dark buttons
_SUIT_WORDS = [suit.name.lower() for suit in SUITS]
_RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "joker"),
)


def suit_symbol(suit: Suit) -> str:
    return _SYMBOLS[suit] + _AS_TEXT


def suit_word(suit: Suit) -> str:
    return _SUIT_WORDS[suit]


def rank_word(rank: int) -> str:
    return _RANK_WORDS[rank - 1]


def ranks_word(rank: int) -> str:
    return "sixes" if rank == 6 else f"{rank_word(rank)}s"


def a_rank(rank: int) -> str:
    """Most are written as on the card, which is quicker to match."""
    name = rank_word(rank) if rank in (1, 8) or rank > 10 else rank
    return f"{'an' if rank in (1, 8) else 'a'} {name}"


def card_name(card: Card) -> str:
    return "joker" if card is JOKER else f"{rank_word(card.rank)} of {suit_word(card.suit)}"


# A button with no label is known to a screen reader by its emoji's name. Emojis are uploaded once
# by name, so new art needs new names.
EMOJI_NAMES: Mapping[Card | Suit, str] = {
    **{card: card_name(card).replace(" ", "_") for card in FACES},
    **{suit: suit_word(suit) for suit in SUITS},
}
# For those who prefer red and black.
TWO_COLOUR_NAMES: Mapping[Card | Suit, str] = {
    face: f"{name}_{'red' if name.endswith('diamonds') else 'black'}"
    for face, name in EMOJI_NAMES.items()
    if name.endswith(("diamonds", "clubs"))
}


def card_label(card: Card) -> str:
    return "Joker" if card is JOKER else rank_name(card.rank) + suit_symbol(card.suit)


class Faces:
    def __init__(self, emojis: Mapping[Card | Suit, PartialEmoji] | None = None) -> None:
        self.emojis = dict(emojis or {})
        self._cards = {
            card: str(self.emojis.get(card) or f"`{card_label(card)}`") for card in FACES
        }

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
