"""The `expert` level, and its opinion of other players' moves. docs/expert.md explains it.

`network` and `search` are imported where they are used, so that only a process that plays as the
expert loads numpy.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from engine.cards import Card
from engine.house import endgame
from engine.house.clues import clues_in, unseen_cards
from engine.house.position import Setup, setup_of
from engine.house.sampling import WorldSampler
from engine.moves import Move
from engine.rules import is_basic_game
from engine.view import View

# Positions that the endgame search may visit, for a move and for an appraisal.
_MOVE_NODES, _APPRAISAL_NODES = 30_000, 60_000

# With this many cards drawn in a hand, it stops drawing when it could play. Nothing in its values
# counts time, so under `free_draw` it would otherwise hoard cards and drag the hand out.
ENOUGH_DRAWN = 8

# Each network's standard error, in points, for two moves that it values equally.
# `python -m tools.training.calibrate` measures it, by playing both moves out many times.
_NOISE = {"duel": 2.0, "classic": 1.7, "general": 1.2}


class Appraisal(NamedTuple):
    move: Move
    value: float  # points of margin in this hand; with no target, percentage points of winning
    noise: float  # the standard error of the difference from the best move; 0 when solved


def expert(view: View, chance: Random, effort: float = 1.0) -> Move:
    """The same view gets the same move. `effort` is the share of its usual search that it makes."""
    from engine.house import network, search

    moves = view.choices.moves()
    if view.choices.cards and not view.owed and len(view.draws) >= ENOUGH_DRAWN:
        moves = view.choices._replace(draw=False).moves()
    if len(moves) == 1:
        return moves[0]
    if not is_basic_game(view.rules, view.seats):
        return search.best_move(WorldSampler(view), moves, int(effort * search.MOVE_STEPS))
    for move in moves:
        if endgame.goes_out(view, move):
            return move
    values = dict(zip(moves, network.outputs(view, moves)[:, network.GAME].tolist(), strict=True))
    ranked = sorted(moves, key=values.__getitem__, reverse=True)
    if endgame.is_solvable(view):
        return endgame.best_move(view, ranked, int(effort * _MOVE_NODES)) or ranked[0]
    return ranked[0]


def appraise(view: View, chance: Random, moves: Sequence[Move] | None = None) -> list[Appraisal]:
    """What each of `moves`, by default every legal one, is worth to the viewer."""
    from engine.house import network, search

    moves = view.choices.moves() if moves is None else moves
    if not moves:
        return []
    if not is_basic_game(view.rules, view.seats):
        found = search.appraise_moves(WorldSampler(view), moves, chance)
        return [Appraisal(move, *one) for move, one in zip(moves, found, strict=True)]
    scored = view.rules.has_target
    if endgame.is_solvable(view) and (solved := endgame.solve(view, moves, _APPRAISAL_NODES)):
        exact = solved if scored else [50 + 50 * sign for sign in solved]
        return [Appraisal(move, value, 0.0) for move, value in zip(moves, exact, strict=True)]

    par = 0 if scored else 100 / view.seats
    points = network.outputs(view, moves)[:, network.HAND] * network.POINTS_PER_UNIT
    values: list[float] = (points + par).tolist()
    for place, move in enumerate(moves):
        if endgame.goes_out(view, move):
            values[place] = max(*values, endgame.worth_of_going_out(view))
    if not scored:
        values = [min(100.0, max(0.0, value)) for value in values]
    setup = setup_of(view.rules, view.seats)
    return [
        Appraisal(move, value, noise_of(setup, max(values) - value))
        for move, value in zip(moves, values, strict=True)
    ]


def noise_of(setup: Setup, gap: float) -> float:
    """The standard error of a gap that a network sees between two moves."""
    from engine.house.network import network_name

    return _NOISE[network_name(setup)] * sqrt(1 + gap)


def could_hold(view: View, seat: int) -> frozenset[Card]:
    """The faces that another seat may hold, ruling out only what is certain."""
    if not view.counts[seat]:
        return frozenset()
    barred = clues_in(view)[seat].proved[-1]  # the newest card has the fewest exclusions
    return frozenset(card for card in unseen_cards(view) if not barred & card.bit)
