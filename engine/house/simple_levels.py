"""The `easy` and `normal` levels. The expert is measured against them, so they must not change."""

from random import Random

from engine.cards import JOKER, SUITS, Cards, Suit
from engine.moves import DRAW, PASS, Move, NameSuit
from engine.rules import traits_of
from engine.view import View


def easy(view: View, chance: Random) -> Move:
    """Picks evenly among the cards that fit, and among the suits. It plays one card at a time."""
    choices = view.choices
    if choices.name_suit:
        return NameSuit(chance.choice(SUITS))
    if not choices.cards:
        return DRAW if choices.draw else PASS
    card = chance.choice(choices.cards)
    return choices.play((card,), chance.choice(SUITS) if card in choices.need_suit else None)


def normal(view: View, chance: Random) -> Move:
    """Saves its wilds, plays the highest card of its longest suit, and names that suit."""
    choices, wild = view.choices, view.wild
    if not choices.cards and not choices.name_suit:
        return DRAW if choices.draw else PASS
    saved, held = (wild, JOKER.rank), [0] * len(Suit)
    for card in view.hand:
        if card.rank not in saved:
            held[card.suit] += 1
    if plain := [card for card in choices.cards if card.rank not in saved]:
        values = traits_of(view.rules).values
        cards: Cards = (max(plain, key=lambda card: (held[card.suit], values[card.index])),)
        while more := choices.followers(cards):  # so that the longest suit among them ends on top
            cards += (min(more, key=lambda card: held[card.suit]),)
        return choices.play(cards)
    longest = SUITS[held.index(max(held))]
    if choices.name_suit:
        return NameSuit(longest)
    return choices.play(choices.cards[:1], longest)
