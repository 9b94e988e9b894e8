"""The two plain levels. Stronger play is measured against them, so they must not change."""

from random import Random

from engine.cards import SUITS
from engine.moves import DRAW, PASS, Move, NameSuit, Play
from engine.view import View


def easy(view: View, chance: Random) -> Move:
    """Picks evenly among the cards that fit, and among the suits."""
    choices = view.choices
    if choices.name_suit:
        return NameSuit(chance.choice(SUITS))
    if not choices.cards:
        return DRAW if choices.draw else PASS
    card = chance.choice(choices.cards)
    return Play(card, chance.choice(SUITS) if card in choices.need_suit else None)


def normal(view: View, chance: Random) -> Move:
    """Saves its wilds, plays the highest card of its longest suit, and names that suit."""
    choices, wild = view.choices, view.wild
    if not choices.cards and not choices.name_suit:
        return DRAW if choices.draw else PASS
    held = [0, 0, 0, 0]
    for card in view.hand:
        if card.rank != wild:
            held[card.suit] += 1
    if plain := [card for card in choices.cards if card.rank != wild]:
        return Play(max(plain, key=lambda card: (held[card.suit], card.value)))
    longest = SUITS[held.index(max(held))]
    if choices.name_suit:
        return NameSuit(longest)
    return Play(choices.cards[0], longest if choices.need_suit else None)
