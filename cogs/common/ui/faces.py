"""How cards are shown: as the bot's own emojis where it has them, and otherwise as text."""

from collections import Counter
from collections.abc import Iterable, Mapping

from discord import PartialEmoji

from cogs.common.i18n import ENGLISH, phrase_as, say_as, use_locale
from cogs.common.ui.words import capital
from engine.cards import FACES, JOKER, SUITS, Card, Suit, rank_name

_SYMBOLS = "♠♥♦♣"
_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # as emoji, the black suits vanish on dark buttons
_SUITS = (
    (phrase_as("suit", "spades"), phrase_as("suit in a card's name", "spades")),
    (phrase_as("suit", "hearts"), phrase_as("suit in a card's name", "hearts")),
    (phrase_as("suit", "diamonds"), phrase_as("suit in a card's name", "diamonds")),
    (phrase_as("suit", "clubs"), phrase_as("suit in a card's name", "clubs")),
)
# For `rank_word`, `ranks_word` and `a_rank`.
_RANKS = (
    (phrase_as("rank", "ace"), phrase_as("rank", "aces"), phrase_as("rank", "an ace")),
    (phrase_as("rank", "two"), phrase_as("rank", "twos"), phrase_as("rank", "a 2")),
    (phrase_as("rank", "three"), phrase_as("rank", "threes"), phrase_as("rank", "a 3")),
    (phrase_as("rank", "four"), phrase_as("rank", "fours"), phrase_as("rank", "a 4")),
    (phrase_as("rank", "five"), phrase_as("rank", "fives"), phrase_as("rank", "a 5")),
    (phrase_as("rank", "six"), phrase_as("rank", "sixes"), phrase_as("rank", "a 6")),
    (phrase_as("rank", "seven"), phrase_as("rank", "sevens"), phrase_as("rank", "a 7")),
    (phrase_as("rank", "eight"), phrase_as("rank", "eights"), phrase_as("rank", "an eight")),
    (phrase_as("rank", "nine"), phrase_as("rank", "nines"), phrase_as("rank", "a 9")),
    (phrase_as("rank", "ten"), phrase_as("rank", "tens"), phrase_as("rank", "a 10")),
    (phrase_as("rank", "jack"), phrase_as("rank", "jacks"), phrase_as("rank", "a jack")),
    (phrase_as("rank", "queen"), phrase_as("rank", "queens"), phrase_as("rank", "a queen")),
    (phrase_as("rank", "king"), phrase_as("rank", "kings"), phrase_as("rank", "a king")),
    (phrase_as("rank", "joker"), phrase_as("rank", "jokers"), phrase_as("rank", "a joker")),
)
_RANKS_IN_NAMES = (
    phrase_as("rank in a card's name", "ace"),
    phrase_as("rank in a card's name", "two"),
    phrase_as("rank in a card's name", "three"),
    phrase_as("rank in a card's name", "four"),
    phrase_as("rank in a card's name", "five"),
    phrase_as("rank in a card's name", "six"),
    phrase_as("rank in a card's name", "seven"),
    phrase_as("rank in a card's name", "eight"),
    phrase_as("rank in a card's name", "nine"),
    phrase_as("rank in a card's name", "ten"),
    phrase_as("rank in a card's name", "jack"),
    phrase_as("rank in a card's name", "queen"),
    phrase_as("rank in a card's name", "king"),
)


def suit_symbol(suit: Suit) -> str:
    return _SYMBOLS[suit] + _AS_TEXT


def suit_word(suit: Suit) -> str:
    return _SUITS[suit][0]()


def rank_word(rank: int) -> str:
    return _RANKS[rank - 1][0]()


def ranks_word(rank: int) -> str:
    return _RANKS[rank - 1][1]()


def a_rank(rank: int) -> str:
    return _RANKS[rank - 1][2]()


def card_name(card: Card) -> str:
    if card is JOKER:
        return rank_word(card.rank)
    return say_as(
        "a card's name",
        "{rank} of {suit}",
        rank=_RANKS_IN_NAMES[card.rank - 1](),
        suit=_SUITS[card.suit][1](),
    )


# A button with no label is known to a screen reader by its emoji's name. Emojis are uploaded once
# by name, so new art needs new names.
with use_locale(ENGLISH):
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
    if card is JOKER:
        return capital(card_name(card))
    return rank_name(card.rank) + suit_symbol(card.suit)


class CardFaces:
    def __init__(self, emojis: Mapping[Card | Suit, PartialEmoji] | None = None) -> None:
        self.emojis = dict(emojis or {})
        self._written = {
            face: str(emoji) for face, emoji in self.emojis.items() if isinstance(face, Card)
        }

    def card(self, card: Card) -> str:
        return self._written.get(card) or f"`{card_label(card)}`"

    def cards(self, cards: Iterable[Card]) -> str:
        """In the order given, with twins from two packs counted."""
        faces = list(map(self.card, cards))
        if len(set(faces)) < len(faces):
            faces = [face if n == 1 else f"{face}×{n}" for face, n in Counter(faces).items()]
        return " ".join(faces)

    def as_played(self, cards: Iterable[Card]) -> str:
        """One after another, with twins repeated."""
        return " ".join(map(self.card, cards))

    def suit(self, suit: Suit) -> str:
        emoji = self.emojis.get(suit)
        return f"{emoji or f'`{suit_symbol(suit)}`'} {suit_word(suit)}"


TEXT_FACES = CardFaces()
