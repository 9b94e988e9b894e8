"""Values the tables where a search stops: a finished hand by its score, others by a network."""

from collections.abc import Sequence

import numpy as np

from engine.events import HandResult
from engine.house.network import POINTS_PER_UNIT, Floats, load_network
from engine.house.search_features import FeatureBatch
from engine.scoring import outcome_after, points_gained
from engine.turns import Turns
from engine.view import View

_HAND_SPREAD = 16.0  # points: how far a hand moves a total, as the scale of a logistic curve
_STILL_OPEN = 0.5  # an unfinished hand counts as this much of a hand still to come
_BATCH = 16  # rows; for more, BLAS wakes threads that spin on the bot's other cores


def evaluate(view: View, tables: Sequence[Turns]) -> Floats:
    """Each table's value to the viewer: this hand's margin, or with no target, % chance to win."""
    assert view.seat is not None
    rules, seats = view.rules, view.seats
    if rules.has_target or not rules.is_scored:
        return _results(tables, [view.seat]).ravel()
    # With a fixed number of hands, turn the margins into a chance of finishing first.
    sign = 1 if rules.scoring == "collect" else -1
    standings = _results(tables, list(range(seats))) * (seats - 1) / seats
    standings += sign * np.array(view.totals)[:, None]
    to_come = (rules.hand_count(seats) or 0) - view.hand_number
    luck = np.array([to_come + _STILL_OPEN * (not turns.ending) for turns in tables])
    spread = np.maximum(_HAND_SPREAD * np.sqrt(luck), 0.05)
    weights = np.exp((standings - standings.max(axis=0)) / spread)
    chances: Floats = 100 * weights[view.seat] / weights.sum(axis=0)
    return chances


def result_of(turns: Turns) -> list[float]:
    """For each seat of a finished hand: its margin, or where no points count, its share of 100."""
    assert turns.ending is not None
    rules, seats = turns.rules, len(turns.hands)
    if not rules.is_scored and turns.ending == "out":
        return [100.0 * (seat == turns.turn) for seat in range(seats)]
    gains = points_gained(rules, turns.hands, turns.ending)
    if rules.is_scored:
        sign, total = 1 if rules.scoring == "collect" else -1, sum(gains)
        return [sign * (gain - (total - gain) / (seats - 1)) for gain in gains]
    hands, totals = tuple(map(tuple, turns.hands)), tuple(turns.wilds)
    hand = HandResult(1, turns.ending, None, turns.pile[-1], hands, gains, totals, ())
    outcome = outcome_after(rules, hand)
    winners = outcome.winners if outcome and outcome.winners else range(seats)
    return [100 * (seat in winners) / len(winners) for seat in range(seats)]


def baseline_of(turns: Turns) -> float:
    """The result that an output of 0 stands for."""
    return 0.0 if turns.rules.is_scored else 100 / len(turns.hands)


def _results(tables: Sequence[Turns], viewers: list[int]) -> Floats:
    """Indexed by [viewer, table]."""
    first, unfinished = tables[0], []
    results = np.zeros((len(viewers), len(tables)), np.float32)
    features = FeatureBatch(first.rules, len(first.hands))
    for place, turns in enumerate(tables):
        if turns.ending:
            result = result_of(turns)
            results[:, place] = [result[viewer] for viewer in viewers]
        else:
            features.add(turns)
            unfinished.append(place)
    if unfinished:
        rows, network = features.rows(viewers), load_network("outlook")
        batches = [rows[:, at : at + _BATCH] for at in range(0, len(unfinished), _BATCH)]
        guesses = np.concatenate([network.outputs(batch)[..., 0] for batch in batches], axis=1)
        guesses = guesses * POINTS_PER_UNIT + baseline_of(first)
        # An estimate must never look as good as a certain win.
        results[:, unfinished] = guesses if first.rules.is_scored else guesses.clip(0.5, 99.5)
    return results
