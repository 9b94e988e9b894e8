"""The `expert` level, and its opinion of other players' moves."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.cards import PACK, Card
from engine.house import endgame
from engine.house.tracker import CERTAIN, READINGS, track, unseen_copies
from engine.moves import Move, NameSuit, Play
from engine.view import View

_NODES = 15_000


class Appraisal(NamedTuple):
    move: Move
    value: float  # points of margin in this hand; with no target, percentage points of winning
    noise: float  # the standard error of the difference from the best move; 0 when solved


def expert(view: View, chance: Random) -> Move:
    moves = view.choices.moves()
    if len(moves) == 1:
        return moves[0]
    return max(appraise(view, chance), key=lambda appraisal: appraisal.value).move


def appraise(view: View, chance: Random, moves: Sequence[Move] | None = None) -> list[Appraisal]:
    """What each of `moves`, by default every legal one, is worth to the viewer."""
    moves = view.choices.moves() if moves is None else moves
    if endgame.is_open(view) and (margins := endgame.solve(view, moves, _NODES)):
        values = margins if view.rules.has_target else [50 + 50 * sign for sign in margins]
        return [Appraisal(move, value, 0.0) for move, value in zip(moves, values, strict=True)]
    return [Appraisal(move, _rule_of_thumb(view, move), 2.0) for move in moves]


def could_hold(view: View, seat: int) -> frozenset[Card]:
    """The faces that another seat may hold, ruling out only what is certain."""
    if not view.counts[seat]:
        return frozenset()
    # The newest card has the fewest bars.
    barred = track(view).bars[seat * READINGS + CERTAIN][view.counts[seat] - 1]
    unseen = unseen_copies(view)
    return frozenset(card for card in PACK if unseen[card.index] and not barred >> card.index & 1)


def _rule_of_thumb(view: View, move: Move) -> float:
    if not isinstance(move, Play | NameSuit):
        return -20.0
    suit = move.card.suit if isinstance(move, Play) and move.suit is None else move.suit
    value = 3.0 * sum(card.suit is suit and card.rank != view.wild for card in view.hand)
    following = could_hold(view, ((view.seat or 0) + view.direction) % view.seats)
    value += 8 * all(card.suit is not suit for card in following)
    if isinstance(move, Play):
        value += -15 if move.card.rank == view.wild else move.card.value / 10
    return value
