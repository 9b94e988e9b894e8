"""Checks the errors that the search gives its appraisals: `python -m tools.benchmarks.appraisals`.

Two moves at a time are appraised, and then played to the end of the hand many times over.
"""

import argparse
from collections.abc import Iterator
from math import hypot, sqrt
from random import Random
from statistics import fmean, stdev

from engine.game import new_game
from engine.house.evaluation import evaluate
from engine.house.expert import appraise
from engine.house.playout import play_on
from engine.house.sampling import WorldSampler
from engine.house.simple_levels import normal
from engine.moves import Move
from engine.rules import is_basic_game
from engine.turns import TURN_LIMIT
from engine.view import View
from tools.random_rules import searched_rules

_WORLDS = 300


def choices(chance: Random) -> Iterator[View]:
    """One from each hand: half under the presets that are searched, and half under mixes."""
    while True:
        seats, views = chance.choice([2, 4]), []
        rules = searched_rules(chance, seats)
        if rules.scoring == "countdown" or is_basic_game(rules, seats):
            continue  # too long to play out, or not searched
        game = new_game(rules, seats, chance.randbytes(32))
        while not game.results:
            views.append(game.view(game.turn))
            game = game.apply(game.deal.turn, normal(views[-1], chance))
        if real := [view for view in views if view.choices.has_several]:
            yield chance.choice(real)


def played_out(view: View, moves: list[Move], chance: Random) -> tuple[float, float]:
    """How much better the first move does than the second, and the standard error of that."""
    sampler = WorldSampler(view)
    worlds = [sampler.sample(chance) for _ in range(_WORLDS)]
    tables = [world.after(move) for world in worlds for move in moves]
    for turns in tables:
        play_on(turns, TURN_LIMIT)
    results = evaluate(view, tables)
    gaps = (results[::2] - results[1::2]).tolist()
    return fmean(gaps), stdev(gaps) / sqrt(_WORLDS)


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the errors of searched appraisals.")
    parser.add_argument("--choices", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    chance, squared_errors, clear, wrong = Random(asked.seed), [], 0, 0
    for _, view in zip(range(asked.choices), choices(chance), strict=False):
        pair = appraise(view, chance, chance.sample(view.choices.moves(), 2))
        worse, better = sorted(pair, key=lambda one: one.value)
        gap = better.value - worse.value
        truth, truth_error = played_out(view, [better.move, worse.move], chance)
        squared_errors.append(((gap - truth) / hypot(worse.noise, truth_error)) ** 2)
        if gap >= 1.65 * worse.noise:
            clear, wrong = clear + 1, wrong + (truth < 0)
    print(f"Gaps stray {sqrt(fmean(squared_errors)):.2f} times as far as their errors say.")
    print(f"Of {clear} gaps of 1.65 errors or more, {wrong} went the other way.")


if __name__ == "__main__":
    main()
