"""What imagined tables are worth: a finished hand by its score, any other by a network's guess."""

from collections.abc import Sequence

import numpy as np

from engine.events import HandResult
from engine.house.network import POINTS_PER_UNIT, Floats, shipped
from engine.house.search_features import Glimpses
from engine.scoring import outcome_after, points_gained
from engine.turns import Turns
from engine.view import View

_HAND_SPREAD = 16.0  # points: how far a hand moves a total, as the scale of a logistic curve
_STILL_OPEN = 0.5  # the part of that luck which an unfinished hand has yet to meet
_BATCH = 16  # rows; for more, BLAS wakes threads that spin on the bot's other cores


def worths(view: View, tables: Sequence[Turns]) -> Floats:
    """To the viewer: points of margin in this hand, or with no target, games won in 100."""
    assert view.seat is not None
    rules, seats = view.rules, view.seats
    if rules.has_target or not rules.is_scored:
        return _results(tables, [view.seat]).ravel()
    # With so many hands to play, a margin counts for what it does to the standings.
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


def par_of(turns: Turns) -> float:
    """The result that the network's nought stands for."""
    return 0.0 if turns.rules.is_scored else 100 / len(turns.hands)


def _results(tables: Sequence[Turns], viewers: list[int]) -> Floats:
    """By viewer and table."""
    first, unfinished = tables[0], []
    results = np.zeros((len(viewers), len(tables)), np.float32)
    glimpses = Glimpses(first.rules, len(first.hands))
    for place, turns in enumerate(tables):
        if turns.ending:
            result = result_of(turns)
            results[:, place] = [result[viewer] for viewer in viewers]
        else:
            glimpses.note(turns)
            unfinished.append(place)
    if unfinished:
        rows, network = glimpses.rows(viewers), shipped("outlook")
        batches = [rows[:, at : at + _BATCH] for at in range(0, len(unfinished), _BATCH)]
        guesses = np.concatenate([network.outputs(batch)[..., 0] for batch in batches], axis=1)
        guesses = guesses * POINTS_PER_UNIT + par_of(first)
        # No guess may look as good as a win in hand.
        results[:, unfinished] = guesses if first.rules.is_scored else guesses.clip(0.5, 99.5)
    return results
