"""The rules and the opponents that each network is trained with."""

from dataclasses import replace
from random import Random

import numpy as np

from engine.house.network import network_name
from engine.house.position import Setup, setup_of
from engine.rules import BASIC_OPTIONS, PRESETS, is_basic_game
from tools.random_rules import random_rules
from tools.training.players import EASY, LEARNER, NORMAL
from tools.training.simulator import Array

NETWORKS = ("duel", "classic", "general")
_SEATS = (2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 4, 5, 6, 7)
_KNOWN_PRESETS = [one.rules for one in PRESETS.values() if is_basic_game(one.rules, 2)]
_TARGETS = (100,) * 12 + (20, 50, 50, 150, 200, 250)


def random_setup(name: str, chance: Random) -> Setup:
    while True:
        seats = chance.choice(_SEATS)
        if name != "general":
            rules = PRESETS[name].rules
            seats = 4 if name == "classic" and chance.random() < 0.4 else seats
        elif chance.random() < 0.5:
            rules = chance.choice(_KNOWN_PRESETS)
        else:
            rules = random_rules(chance, seats, BASIC_OPTIONS)
        setup = setup_of(replace(rules, target=chance.choice(_TARGETS)), seats)
        if network_name(setup) == name:
            return setup


def random_players(seats: int, chance: Random) -> Array:
    """Seat 0 learns. The others are all `normal`, or else each is any of the three."""
    if chance.random() < 0.5:
        return np.array([LEARNER] + [NORMAL] * (seats - 1))
    others = chance.choices((LEARNER, NORMAL, EASY), (5, 3, 2), k=seats - 1)
    return np.array([LEARNER, *others])
