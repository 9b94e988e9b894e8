"""Chooses and values moves under any rules, by playing each on in the same sampled worlds.

Its budgets are in steps, each about the work of one move in a playout, so no clock affects it.
"""

from collections.abc import Hashable, Sequence
from math import sqrt
from random import Random

import numpy as np

from engine.cards import in_order
from engine.house.evaluation import evaluate
from engine.house.network import Floats
from engine.house.playout import play_on
from engine.house.sampling import World, WorldSampler
from engine.moves import Move, Play
from engine.view import View

MOVE_STEPS, APPRAISAL_STEPS = 7_000, 18_000

_MOVE_HORIZON, _APPRAISAL_HORIZON = 8, 14  # moves played before the network is asked
_SHORTLIST = 24
_ROUND = 16  # worlds sampled between eliminations, if the steps allow
_FEWEST_FOR_AN_ERROR = 8  # worlds
_STEPS_TO_VALUE = 4  # the cost of setting up a table and running the network on it
# A move is dropped if, even this many standard errors higher, it would gain less than this.
_STANDARD_ERRORS, _SMALLEST_GAIN = 2.0, 0.3
# The error of the playouts and the network themselves, which more worlds would not reduce.
_MODEL_ERROR = 1.0


def best_move(sampler: WorldSampler, moves: Sequence[Move], steps: int) -> Move:
    """Tries the moves in rounds, and drops those that fall behind."""
    view = sampler.view
    chance = Random(f"{view.hand} {view.pile} {view.counts}")
    moves = _shortlist(sampler.sample(chance), moves)
    results = np.zeros((0, len(moves)), np.float32)
    while len(moves) > 1:
        cost = _cost_of_a_world(view, moves, _MOVE_HORIZON)
        worlds = min(max(_ROUND, len(results) // 2), max(2, steps // 2 // cost))
        more = _play_out(sampler, moves, worlds, _MOVE_HORIZON, chance)
        results, steps = np.concatenate([results, more]), steps - worlds * cost
        values = results.mean(axis=0)
        hopeful = values + _STANDARD_ERRORS * _errors(results) - _SMALLEST_GAIN > values.max()
        hopeful |= len(results) < _FEWEST_FOR_AN_ERROR
        hopeful[values.argmax()] = True
        affordable = max(1, steps * len(moves) // (_ROUND * cost))
        best_first = np.argsort(-values, kind="stable")
        kept = [place for place in best_first if hopeful[place]][:affordable]
        moves, results = [moves[place] for place in kept], results[:, kept]
    return moves[0]


def appraise_moves(
    sampler: WorldSampler, moves: Sequence[Move], chance: Random
) -> list[tuple[float, float]]:
    """Each move's value, and the standard error of its difference from the best."""
    view, world = sampler.view, sampler.sample(chance)
    effects = [_effect_of(move, world) for move in moves]
    distinct = dict(zip(effects, moves, strict=True))
    tried = list(distinct.values())
    worlds = APPRAISAL_STEPS // _cost_of_a_world(view, tried, _APPRAISAL_HORIZON)
    worlds = max(_FEWEST_FOR_AN_ERROR, worlds)
    results = _play_out(sampler, tried, worlds, _APPRAISAL_HORIZON, chance)
    values, errors = results.mean(axis=0), np.hypot(_errors(results), _MODEL_ERROR)
    found = dict(zip(distinct, zip(values.tolist(), errors.tolist(), strict=True), strict=True))
    return [found[effect] for effect in effects]


def _play_out(
    sampler: WorldSampler, moves: Sequence[Move], worlds: int, horizon: int, chance: Random
) -> Floats:
    """The value that each move reaches, indexed by [world, move]."""
    tables = []
    for _ in range(worlds):
        world = sampler.sample(chance)
        for move in moves:
            tables.append(turns := world.after(move))
            play_on(turns, horizon)
    return evaluate(sampler.view, tables).reshape(worlds, len(moves))


def _errors(results: Floats) -> Floats:
    """The standard error of each move's gap to the best, paired by world to cancel shared luck."""
    gaps = results - results[:, [results.mean(axis=0).argmax()]]
    errors: Floats = gaps.std(axis=0, ddof=1) / sqrt(len(results))
    return errors


def _cost_of_a_world(view: View, moves: Sequence[Move], horizon: int) -> int:
    cards = sum(view.counts)
    to_value = _STEPS_TO_VALUE + view.seats // 2 + cards // 10
    to_play = horizon + horizon * cards // (15 * view.seats)  # large hands are slow to look through
    return 3 + cards // 4 + len(moves) * (to_play + to_value)


def _shortlist(world: World, moves: Sequence[Move]) -> list[Move]:
    """One move for each distinct effect. If there are too many, prefer singles, then long sets."""
    distinct: dict[Hashable, Move] = {}
    for move in sorted(moves, key=_shortlist_order):
        distinct.setdefault(_effect_of(move, world), move)
        if len(distinct) == _SHORTLIST:
            break
    return list(distinct.values())


def _shortlist_order(move: Move) -> tuple[bool, int]:
    under = len(move.under) if isinstance(move, Play) else 0
    return under > 0, -under


def _effect_of(move: Move, world: World) -> Hashable:
    """The same for two orders of a set that leave the same table."""
    if not isinstance(move, Play):
        return move
    return in_order(move.cards), move.card, move.suit, move.call, world.after(move).owed
