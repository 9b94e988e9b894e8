"""Plays on in a sampled world. Each seat follows rules of thumb, using only what it can see."""

from functools import lru_cache

from engine.cards import FACES, JOKER, SUITS, Card
from engine.rules import Rules, traits_of
from engine.turns import Turns

_CLOSE_TO_OUT = 2  # cards


def play_on(turns: Turns, moves: int) -> None:
    """Until the hand ends, or for this many moves."""
    hands, rules = turns.hands, turns.rules
    priorities = _priorities(rules)
    for _ in range(moves):
        if turns.ending:
            return
        seat = turns.turn
        if not (fitting := turns.playable()):
            if turns.draw_or_pass(can_play=False) == "pass":
                turns.pass_()
            elif seat % 2:
                # Neighbours draw from opposite ends, so that one card more for a seat does not
                # change every later draw, and two moves are compared on much the same luck.
                turns.stock.reverse()
                turns.draw()
                turns.stock.reverse()
            else:
                turns.draw()
            continue
        hand, wild, card = hands[seat], turns.wilds[seat], fitting[0]
        if len(fitting) > 1:
            held, best = _suits_held(hand, wild), -1000.0
            is_urgent = len(hands[(seat + turns.direction) % len(hands)]) <= _CLOSE_TO_OUT
            priority = priorities[is_urgent][len(hand) <= 3]
            for one in fitting:
                score = priority[one.index] + (-10 if one.rank == wild else held[one.suit])
                if score > best:
                    card, best = one, score
        cards = _set_from(card, turns) if rules.sets and card.rank != wild else [card]
        if card.rank == wild and rules.wild_names:
            held = _suits_held(hand, wild)
            turns.play(cards, SUITS[held.index(max(held))])
        else:
            turns.play(cards)


def _suits_held(hand: list[Card], wild: int) -> list[int]:
    held = [0] * 5
    for card in hand:
        if card.rank != wild:
            held[card.suit] += 1
    held[-1] = -1  # jokers make no suit
    return held


def _set_from(first: Card, turns: Turns) -> list[Card]:
    """All of its rank that may follow, with the longest suit on top."""
    hand = turns.hands[turns.turn]
    rest = [card for card in hand if card.rank == first.rank]
    rest.remove(first)
    if not rest or (turns.drawn and turns.rules.draw == "one_may_play"):
        return [first]
    held = _suits_held(hand, 0)
    rest.sort(key=lambda card: held[card.suit])
    if len(rest) + 1 == len(hand) and turns.traits.never_last & rest[-1].bit:
        rest.pop()
    return [first, *rest]


@lru_cache(maxsize=256)
def _priorities(rules: Rules) -> list[list[list[float]]]:
    """Indexed by [the next seat is nearly out][this seat is nearly out][card index]."""
    return [
        [
            [_priority(card, rules, is_urgent, is_late) for card in FACES]
            for is_late in (False, True)
        ]
        for is_urgent in (False, True)
    ]


def _priority(card: Card, rules: Rules, is_urgent: bool, is_late: bool) -> float:
    """A bonus for playing this card first. 1 is worth as much as one more card of its suit."""
    traits = traits_of(rules)
    priority = traits.values[card.index] * (0.08 if rules.is_scored else 0.01) - 6 * (card is JOKER)
    if is_late and traits.never_last & card.bit:
        priority += 3
    if effect := traits.effects[card.index]:
        if effect.draw:
            priority += 9 if is_urgent else -1.5 if rules.stacking else 1
        elif not effect.cancels:
            priority += 3 if is_urgent or effect.again else 1
    return priority
