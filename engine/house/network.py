"""The value networks: choosing one for the rules, loading it, and building its inputs."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.house.beliefs import blank_beliefs, update_beliefs
from engine.house.features import FEATURES, blank_scratch, fill_features
from engine.house.position import COLLECT, UNTIL_PLAYABLE, Setup, move_code, position_of, setup_of
from engine.house.tracker import track
from engine.moves import Move
from engine.view import View

Floats = NDArray[np.float32]

# The two outputs: the result of this hand, and what it does to the chance of winning the game.
HAND, GAME = 0, 1
POINTS_PER_UNIT = 50  # of the first output; percentage points where there is no target
LAYERS = 4


class Network(NamedTuple):
    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def outputs(self, rows: Floats) -> Floats:
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            rows = np.maximum(rows @ weights + biases, 0)
        return rows @ self.weights[-1] + self.biases[-1]


def network_name(setup: Setup) -> str:
    """The two most played sets of rules have a network to themselves."""
    powers = setup.draw_two or setup.skip or setup.reverse
    if setup.draw != UNTIL_PLAYABLE or setup.scoring != COLLECT:
        return "general"
    if powers or setup.free_draw or setup.reshuffle or setup.dead_end_drawn:
        return "general"
    if setup.packs != (2 if setup.seats >= 6 else 1):
        return "general"
    return "duel" if setup.seats == 2 else "classic"


@cache
def load_network(name: str) -> Network:
    resource = files("engine.house") / "weights" / f"{name}.npz"
    with resource.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return Network(
            tuple(arrays[f"weights{layer}"].astype(np.float32) for layer in range(LAYERS)),
            tuple(arrays[f"biases{layer}"].astype(np.float32) for layer in range(LAYERS)),
        )


def inputs(view: View, moves: Sequence[Move]) -> Floats:
    position, tracker = position_of(view), track(view)
    beliefs, scratch = blank_beliefs(view.seats), blank_scratch()
    update_beliefs(position, tracker, beliefs)
    rows = [[0.0] * FEATURES for _ in moves]
    for move, row in zip(moves, rows, strict=True):
        fill_features(position, tracker, beliefs, move_code(move), scratch, row)
    return np.array(rows, np.float32).reshape(len(moves), FEATURES)


def outputs(view: View, moves: Sequence[Move]) -> Floats:
    """What the network for these rules makes of each move, indexed by [move, output]."""
    return load_network(network_name(setup_of(view.rules, view.seats))).outputs(inputs(view, moves))
