"""Values the tables where a search stops: a finished hand by its score, others by a network."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.events import HandResult
from engine.house.network import POINTS_PER_UNIT, Floats, load_network
from engine.house.search_features import FeatureBatch
from engine.rules import Rules
from engine.scoring import outcome_after, points_gained, winning_team
from engine.turns import Turns
from engine.view import View

_HAND_SPREAD = 16.0  # points: how far a hand moves a total, as the scale of a logistic curve
_STILL_OPEN = 0.5  # an unfinished hand counts as this much of a hand still to come
_BATCH = 16  # rows; for more, BLAS wakes threads that spin on the bot's other cores


def evaluate(view: View, tables: Sequence[Turns]) -> Floats:
    """Each table's value to the viewer: this hand's margin, or with no target, % chance to win."""
    assert view.seat is not None
    rules, seats = view.rules, view.seats
    if rules.teams:
        return _for_the_team(view, rules.side_of(view.seat), tables)
    if rules.has_target or not rules.is_scored:
        return _results(tables, [view.seat]).ravel()
    # With a fixed number of hands, turn the margins into a chance of finishing first.
    sign = 1 if rules.scoring == "collect" else -1
    standings = _results(tables, list(range(seats))) * (seats - 1) / seats
    standings += sign * np.array(view.totals)[:, None]
    weights = np.exp((standings - standings.max(axis=0)) / _spread(view, tables))
    chances: Floats = 100 * weights[view.seat] / weights.sum(axis=0)
    return chances


def _spread(view: View, tables: Sequence[Turns]) -> Floats:
    """How far the totals may yet move, in a game with a fixed number of hands."""
    to_come = (view.rules.hand_count(view.seats) or 0) - view.hand_number
    luck = np.array([to_come + _STILL_OPEN * (not turns.ending) for turns in tables])
    spread: Floats = np.maximum(_HAND_SPREAD * np.sqrt(luck), 0.05)
    return spread


def _for_the_team(view: View, team: int, tables: Sequence[Turns]) -> Floats:
    rules = view.rules
    values = np.array([_team_result(one, team) if one.ending else 0 for one in tables], np.float32)
    if unfinished := [place for place, turns in enumerate(tables) if not turns.ending]:
        values[unfinished] = _team_guesses([tables[place] for place in unfinished], team)
    if rules.has_target or not rules.is_scored:
        return values
    ahead = view.totals[team] - view.totals[1 - team]
    lead = values + (ahead if rules.scoring == "collect" else -ahead)
    spread = _spread(view, tables) * (view.seats // 2)  # a hand counts all of a team's cards
    chances: Floats = 50 + 50 * np.tanh(lead / spread / 2)  # a logistic curve that can't overflow
    return chances


def _team_result(turns: Turns, team: int) -> float:
    """Of a finished hand: the team's margin, or where no points count, its share of 100."""
    assert turns.ending is not None
    rules = turns.rules
    if rules.is_scored:
        gains = points_gained(rules, turns.hands, turns.ending)
        return (gains[team] - gains[1 - team]) * (1 if rules.scoring == "collect" else -1)
    winner = None if turns.ending == "drawn" else winning_team(rules, turns.hands)
    return 50 if winner is None else 100 * (winner == team)


def _team_guesses(tables: Sequence[Turns], team: int) -> Floats:
    """The network values each seat by itself, and a team's chance or margin is its seats' sum."""
    rules, seats = tables[0].rules, len(tables[0].hands)
    # Under `penalty` too, going out puts a team ahead by its opponents' cards alone.
    as_told = replace(rules, scoring="collect") if rules.is_scored else rules
    guesses = _guesses(as_told, tables, list(range(seats)))
    ours, theirs = guesses[team::2].sum(axis=0), guesses[1 - team :: 2].sum(axis=0)
    values: Floats = (ours - theirs) / 2 if rules.is_scored else 100 * ours / (ours + theirs)
    return values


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
    results, unfinished = np.zeros((len(viewers), len(tables)), np.float32), []
    for place, turns in enumerate(tables):
        if turns.ending:
            result = result_of(turns)
            results[:, place] = [result[viewer] for viewer in viewers]
        else:
            unfinished.append(place)
    if unfinished:
        still_open = [tables[place] for place in unfinished]
        results[:, unfinished] = _guesses(tables[0].rules, still_open, viewers)
    return results


def _guesses(rules: Rules, tables: Sequence[Turns], viewers: list[int]) -> Floats:
    """The network's values of unfinished hands, indexed by [viewer, table]."""
    features = FeatureBatch(rules, len(tables[0].hands))
    for turns in tables:
        features.add(turns)
    rows, network = features.rows(viewers), load_network("outlook")
    batches = [rows[:, at : at + _BATCH] for at in range(0, len(tables), _BATCH)]
    outputs = np.concatenate([network.outputs(batch)[..., 0] for batch in batches], axis=1)
    guesses = (outputs * POINTS_PER_UNIT + baseline_of(tables[0])).astype(np.float32, copy=False)
    # An estimate must never look as good as a certain win.
    return guesses if rules.is_scored else guesses.clip(0.5, 99.5)
