"""Trains the network that values the tables where a search stops.

Run `python -m tools.training.outlook`.

It watches the search's own playouts under ever new rules, and learns by TD(λ).
"""

import argparse
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from engine.game import new_game
from engine.house.evaluation import baseline_of, result_of
from engine.house.network import POINTS_PER_UNIT, Floats, Network
from engine.house.playout import play_on
from engine.house.sampling import World
from engine.house.search_features import INPUTS, FeatureBatch
from engine.rules import Rules
from tools.random_rules import searched_rules
from tools.training.optimiser import Optimiser
from tools.training.train import WEIGHTS, save

ROUNDS = 400

_WIDTHS = (INPUTS, 96, 48, 24, 1)
_SEATS = (2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 8, 10)
_TABLES, _POSITIONS = 96, 200  # in a round, and at each table
_LONGEST_HAND = 300  # positions
_BATCH, _RATE, _LAMBDA = 256, 1.5e-3, 0.7
_LARGEST = 5.0  # so that one freak hand can't wreck a batch


def train(rounds: int, seed: int) -> Network:
    generator, chance = np.random.default_rng(seed), Random(seed)
    optimiser = Optimiser(generator, _WIDTHS)
    for done in range(rounds):
        watched = [
            _watch(*_random_table(chance), optimiser.network, chance) for _ in range(_TABLES)
        ]
        rows, targets = map(np.concatenate, zip(*watched, strict=True))
        order = generator.permutation(len(rows))
        for batch in order[: len(order) // _BATCH * _BATCH].reshape(-1, _BATCH):
            optimiser.step(rows[batch], targets[batch], _RATE * (1.02 - done / rounds))
        optimiser.average(max(1 / (done + 1), min(1, 20 / rounds)))
        if (done + 1) % 20 == 0:
            print(f"round {done + 1}: {process_time():.0f} s", flush=True)
    return optimiser.averaged


def _random_table(chance: Random) -> tuple[Rules, int]:
    seats = chance.choice(_SEATS)
    return searched_rules(chance, seats), seats


def _watch(rules: Rules, seats: int, network: Network, chance: Random) -> tuple[Floats, Floats]:
    """Some hands as two of the seats see them: the network's inputs, and what it should say."""
    viewers, features = chance.sample(range(seats), 2), FeatureBatch(rules, seats)
    endings: list[list[float] | None] = []  # for each position, any result straight after it
    last_of_hands = set()
    while len(endings) < _POSITIONS:
        game = new_game(rules, seats, chance.randbytes(32))
        hands, stock = list(map(list, game.deal.hands)), list(game.deal.stock)
        world = World(game.view(game.turn), hands, stock, chance.getrandbits(32))
        turns, limit = (
            world.after(chance.choice(game.choices.moves())),
            len(endings) + _LONGEST_HAND,
        )
        while not turns.ending and len(endings) < limit:
            features.add(turns)
            play_on(turns, chance.randint(1, 5))
            endings.append(result_of(turns) if turns.ending else None)
        last_of_hands.add(len(endings) - 1)
    rows, par = features.rows(viewers), baseline_of(turns)
    targets = network.outputs(rows)[..., 0].tolist()
    for viewer, values in zip(viewers, targets, strict=True):
        ahead = 0.0
        for place in reversed(range(len(values))):
            guess = values[place]
            if result := endings[place]:
                ahead = (result[viewer] - par) / POINTS_PER_UNIT
            elif place in last_of_hands:
                ahead = guess
            values[place] = ahead
            ahead = _LAMBDA * ahead + (1 - _LAMBDA) * guess
    wanted = np.array(targets, np.float32).clip(-_LARGEST, _LARGEST)
    return rows.reshape(-1, INPUTS), wanted.reshape(-1, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder to write to")
    asked = parser.parse_args()
    network = train(asked.rounds, asked.seed)
    asked.out.mkdir(parents=True, exist_ok=True)
    save(network, asked.out / "outlook.npz")


if __name__ == "__main__":
    main()
