"""The computer player, called the house. A level gets only one seat's view and a `Random`."""

from collections.abc import Callable, Mapping
from random import Random

from engine.house import expert
from engine.house.simple_levels import easy, normal
from engine.moves import Move
from engine.view import View

Strategy = Callable[[View, Random], Move]

# Weakest first.
LEVELS: Mapping[str, Strategy] = {"easy": easy, "normal": normal, "expert": expert.expert}


def choose(level: str, view: View, seed: int | None, effort: float = 1.0) -> Move:
    """With an `effort` below 1, the expert thinks less. The other levels hardly think at all."""
    if level == "expert" and effort < 1:
        return expert.expert(view, Random(seed), effort)
    return LEVELS[level](view, Random(seed))
