"""Moves that win the hand for certain, which no network needs to be asked about."""

from engine.cards import PACK, Card, Cards, Suit
from engine.house.tracker import unseen_copies
from engine.moves import Move, Play
from engine.view import View

_LONGEST_RUN = 6  # cards; it bounds the search


def goes_out(view: View, move: Move) -> bool:
    """Whether this is the last card, or starts a run of powers that leaves the other no turn."""
    if not isinstance(move, Play) or len(view.hand) > _LONGEST_RUN:
        return False
    if view.rules.scoring == "countdown" and view.wild != 1:
        return False
    return _runs_out(view, view.hand, move.card, move.suit)


def worth_of_going_out(view: View) -> float:
    """In an appraisal's units, taking each hidden card for an average one."""
    if not view.rules.has_target:
        return 100.0
    unseen = unseen_copies(view)
    average = sum(card.value * unseen[card.index] for card in PACK) / sum(unseen)
    left = average * (sum(view.counts) - len(view.hand))
    return left if view.rules.scoring == "collect" else left / (view.seats - 1)


def _runs_out(view: View, hand: Cards, card: Card, named: Suit | None) -> bool:
    place, rules = hand.index(card), view.rules
    rest = hand[:place] + hand[place + 1 :]
    if not rest:
        return True
    unanswerable = None if rules.stacking else rules.draw_two
    if view.seats > 2 or card.rank not in (rules.skip, rules.reverse, unanswerable):
        return False
    suit = card.suit if named is None else named
    return any(
        _runs_out(view, rest, other, None)
        for other in set(rest)
        if other.suit is suit or other.rank in (card.rank, view.wild)
    )
