"""Trains one of the expert's networks: `python -m tools.training.train duel`.

It learns by Q(λ), and compiles the bot's own tracker, beliefs and features, so a change to any of
them needs new weights.
"""

import argparse
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from engine.house.network import Network
from tools.training.compiled import play_games, seed_chance
from tools.training.optimiser import Optimiser
from tools.training.players import empty_workspace
from tools.training.selfplay import empty_examples
from tools.training.simulator import empty_table
from tools.training.tables import NETWORKS, random_players, random_setup

WEIGHTS = Path(__file__).parents[2] / "engine" / "house" / "weights"
ROUNDS = {"duel": 1600, "classic": 700, "general": 600}

_EXAMPLES = 32_768  # in a round; each is learnt from once
_BATCH = 512
_PER_TABLE = 200  # examples before the rules and the players change
_RATE = 1.2e-3


def train(name: str, rounds: int, seed: int) -> Network:
    generator, chance = np.random.default_rng(seed), Random(seed)
    seed_chance(seed)
    optimiser = Optimiser(generator)
    table, work, examples = empty_table(), empty_workspace(), empty_examples(_EXAMPLES)
    for done in range(rounds):
        left = 1 - done / rounds
        network, exploration = optimiser.network, 0.03 + 0.06 * left
        examples.counters[0] = 0
        while (made := int(examples.counters[0])) < _EXAMPLES:
            setup = random_setup(name, chance)
            players, wanted = random_players(setup.seats, chance), made + _PER_TABLE
            play_games(setup, players, network, exploration, wanted, table, work, examples)
        for batch in generator.permutation(made)[:_EXAMPLES].reshape(-1, _BATCH):
            optimiser.step(examples.rows[batch], examples.targets[batch], _RATE * (0.02 + left))
        optimiser.average(max(1 / (done + 1), min(1, 50 / rounds)))
        if (done + 1) % 100 == 0 or done + 1 == rounds:
            hands, seconds = examples.counters[1], process_time()
            print(f"round {done + 1}: {hands:,.0f} hands, {seconds:.0f} s", flush=True)
    return optimiser.averaged


def save(network: Network, path: Path) -> None:
    arrays = {f"weights{layer}": values for layer, values in enumerate(network.weights)}
    arrays |= {f"biases{layer}": values for layer, values in enumerate(network.biases)}
    halves = {name: values.astype(np.float16) for name, values in arrays.items()}
    np.savez(path, allow_pickle=False, **halves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("--rounds", type=int, help="by default, as many as the shipped weights had")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    asked = parser.parse_args()
    network = train(asked.network, asked.rounds or ROUNDS[asked.network], asked.seed)
    asked.out.mkdir(parents=True, exist_ok=True)
    save(network, asked.out / f"{asked.network}.npz")


if __name__ == "__main__":
    main()
