"""Chooses and values moves under any rules, by playing each on in the same imagined games."""

from collections.abc import Sequence
from math import hypot, sqrt
from random import Random

import numpy as np

from engine.house.playout import play_on
from engine.house.worth import worth
from engine.imagine import Imagination, World
from engine.moves import Move, Play
from engine.view import View

MOVE_STEPS, APPRAISAL_STEPS = 12_000, 30_000
_HORIZON, _SHORTLIST, _FEWEST_WORLDS = 40, 8, 4
_MODEL_ERROR = 1.0


def best_move(view: View, moves: Sequence[Move], steps: int) -> Move:
    moves = sorted(moves, key=lambda move: -len(move.cards) if isinstance(move, Play) else 0)
    moves = moves[:_SHORTLIST]
    values = appraised(view, moves, steps, chance_of(view))
    return moves[values.index(max(values))]


def appraised(
    view: View, moves: Sequence[Move], steps: int, chance: Random
) -> list[tuple[float, float]]:
    """Each move's value, and the standard error of its difference from the best."""
    imagination, rows = Imagination(view), list[list[float]]()
    while steps > 0 or len(rows) < _FEWEST_WORLDS:
        row, cost = _try_each(imagination.world(chance), moves)
        rows.append(row)
        steps -= cost
    results = np.array(rows)
    values = results.mean(axis=0)
    errors = (results - results[:, [values.argmax()]]).std(axis=0, ddof=1) / sqrt(len(rows))
    return [
        (float(value), hypot(error, _MODEL_ERROR))
        for value, error in zip(values, errors, strict=True)
    ]


def _try_each(world: World, moves: Sequence[Move]) -> tuple[list[float], int]:
    results, steps = [], 5
    for move in moves:
        turns = world.after(move)
        steps += 5 + play_on(turns, _HORIZON)
        results.append(worth(world.view, turns))
    return results, steps


def chance_of(view: View) -> Random:
    return Random(f"{view.hand} {view.pile} {view.counts}")
