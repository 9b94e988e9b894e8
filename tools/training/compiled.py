"""Numba's versions of the plain functions that training shares with the bot."""

from collections.abc import Callable
from inspect import isfunction
from types import ModuleType
from typing import Any, TypeVar, cast

import numba

from engine.house import beliefs, features, tracker
from tools.training import players, rewards, selfplay, simulator

F = TypeVar("F", bound=Callable[..., Any])
_numba: Any = numba  # its decorators have no types
# Nothing allocates, and counting references would take longer than the work.
_OPTIONS = {"_nrt": False, "fastmath": True, "error_model": "numpy"}


def allow_calls_to(*modules: ModuleType) -> None:
    for module in modules:
        for function in vars(module).values():
            if isfunction(function) and function.__module__ == module.__name__:
                _numba.extending.register_jitable(**_OPTIONS)(function)


def compiled(function: F) -> F:
    return cast(F, _numba.njit(**_OPTIONS)(function))


allow_calls_to(tracker, beliefs, features, simulator, rewards, players, selfplay)
play_games = compiled(selfplay.play_games)
seed_chance = compiled(selfplay.seed_chance)
