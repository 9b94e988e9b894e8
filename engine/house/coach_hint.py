"""The expert's move for a person's position, with a reason that is true of it."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Literal

from engine.cards import PACK, Card, Suit
from engine.house import LEVELS
from engine.house.expert import could_hold
from engine.moves import Move, NameSuit, Play
from engine.view import View

CLOSE_TO_OUT = 2  # cards

Why = Literal[
    "only_move",
    "goes_out",
    "attack",  # the next seat must draw, or is skipped
    "cannot_follow",  # nothing that the next seat may hold fits
    "void",  # the next seat holds none of the suit, wilds aside
    "sheds_wild",
    "keeps_wild",
    "long_suit",
    "sheds_most",
    "few_fit",
    "waits",
    "judgement",  # no one fact sets it apart
]


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    why: Why
    rival: int  # the next seat
    suit: Suit | None = None
    count: int = 0
    out_of: int = 0


def experts_move(view: View) -> Move:
    """Always the same for one position, so that a review agrees with the hints."""
    return LEVELS["expert"](view, Random(view.step))


def hint(view: View) -> Hint:
    return explain(view, experts_move(view))


def explain(view: View, move: Move) -> Hint:
    """The most telling fact in a move's favour that its player can be sure of."""
    assert view.seat is not None
    rules, rival = view.rules, (view.seat + view.direction) % view.seats
    fitting_wild = any(card.rank == view.wild for card in view.choices.cards)
    if len(view.choices.moves()) == 1:
        return Hint(move, "only_move", rival)
    if not isinstance(move, Play | NameSuit):
        return Hint(move, "keeps_wild" if fitting_wild else "waits", rival)

    card = move.card if isinstance(move, Play) else None
    if card and len(view.hand) == 1:
        return Hint(move, "goes_out", rival)
    if card and card.rank == rules.reverse and view.seats > 2:
        rival = (view.seat - view.direction) % view.seats
    elif card and card.rank in (rules.draw_two, rules.skip, rules.reverse):
        return Hint(move, "attack", rival)

    suit, their_wild = _suit_after(move), view.wilds[rival]
    theirs = could_hold(view, rival)
    if not any(_fits(one, move, their_wild) for one in theirs):
        return Hint(move, "cannot_follow", rival, suit)
    if not any(one.suit is suit and one.rank != their_wild for one in theirs):
        return Hint(move, "void", rival, suit)

    is_wild = card is not None and card.rank == view.wild
    closest = min(
        (one for one in range(view.seats) if one != view.seat), key=view.counts.__getitem__
    )
    if is_wild and rules.has_target and view.counts[closest] <= CLOSE_TO_OUT:
        return Hint(move, "sheds_wild", closest, count=view.counts[closest])
    kept = Counter(view.hand) - Counter([card] if card else [])
    held = Counter(one.suit for one in kept.elements() if one.rank != view.wild)
    plays = [one for one in view.choices.moves() if isinstance(one, Play | NameSuit)]
    alike = [one for one in plays if (one.suit is None) == (move.suit is None)]
    picks_a_suit = len({_suit_after(one) for one in alike}) > 1
    if picks_a_suit and held[suit] > 1 and held[suit] == max(held.values()):
        return Hint(move, "long_suit", rival, suit, held[suit])
    plain = [one for one in view.choices.cards if one.rank != view.wild]
    if card and plain == [card] and fitting_wild:
        return Hint(move, "keeps_wild", rival)
    values = [one.value for one in plain]
    if card and not is_wild and rules.has_target and card.value == max(values) > min(values):
        return Hint(move, "sheds_most", rival, count=card.value)

    unseen = Counter(PACK * rules.pack_count(view.seats)) - Counter(view.hand + view.pile)
    fit = {
        play: sum(count for one, count in unseen.items() if _fits(one, play, their_wild))
        for play in alike
    }
    if fit[move] == min(fit.values()) < max(fit.values()):
        return Hint(move, "few_fit", rival, suit, fit[move], unseen.total())
    return Hint(move, "judgement", rival, count=len(view.choices.moves()))


def _suit_after(move: Play | NameSuit) -> Suit:
    if isinstance(move, NameSuit):
        return move.suit
    return move.card.suit if move.suit is None else move.suit


def _fits(card: Card, move: Play | NameSuit, wild: int) -> bool:
    """Whether someone whose wild rank is `wild` could play `card` after `move`."""
    same_rank = isinstance(move, Play) and move.suit is None and card.rank == move.card.rank
    return card.suit is _suit_after(move) or card.rank == wild or same_rank
