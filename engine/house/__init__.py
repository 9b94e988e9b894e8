"""The house bot. A level sees one seat's view and a source of chance, and nothing else."""

from collections.abc import Callable, Mapping
from random import Random

from engine.house import expert
from engine.house.book import easy, normal
from engine.moves import Move
from engine.view import View

Strategy = Callable[[View, Random], Move]

# Weakest first.
LEVELS: Mapping[str, Strategy] = {"easy": easy, "normal": normal, "expert": expert.expert}


def choose(level: str, view: View, seed: int | None) -> Move:
    return LEVELS[level](view, Random(seed))
