"""Times the expert's moves, and the engine, on one core.

Run `python -m tools.benchmarks.expert_speed`.
"""

from collections.abc import Iterable
from math import inf
from random import Random
from time import thread_time

import numpy as np

from engine.game import new_game
from engine.house import LEVELS
from engine.house.simple_levels import normal
from engine.rules import BASIC_OPTIONS, PRESETS, Rules
from tools.random_rules import MEASURED_OPTIONS, SEARCHED_PRESETS, random_rules


def report(
    label: str, tables: Iterable[tuple[Rules, int]], chance: Random, steps: float = inf
) -> None:
    """The expert plays one game at each table against `normal`, or its first so many steps."""
    every: list[float] = []
    real: list[float] = []
    for rules, seats in tables:
        game = new_game(rules, seats, chance.randbytes(32))
        while (seat := game.turn) is not None and game.step < steps:
            move, view = game.choices.automatic, game.view(seat)
            if move is None and seat == 0:
                # Processor time, so that other work on the machine counts for less.
                started = thread_time()
                move = LEVELS["expert"](view, chance)
                every.append(1000 * (thread_time() - started))
                if view.choices.has_several:
                    real.append(every[-1])
            game = game.apply(seat, move or normal(view, chance))
    for kind, times in (("all moves", every), ("real choices", real)):
        median, slow, slowest = np.percentile(times, (50, 99, 100))
        print(
            f"{label}, {len(times):,} {kind}: "
            f"median {median:.2f} ms, p99 {slow:.1f} ms, slowest {slowest:.0f} ms"
        )


def hands_a_second(rules: Rules, chance: Random) -> float:
    hands, started = 0, thread_time()
    while hands < 2000:
        game = new_game(rules, 2, chance.randbytes(32))
        while (seat := game.turn) is not None:
            game = game.apply(seat, game.choices.automatic or normal(game.view(seat), chance))
        hands += len(game.results)
    return hands / (thread_time() - started)


def main() -> None:
    chance, duel = Random(1), PRESETS["duel"].rules
    print(f"two normal players, duel: {hands_a_second(duel, chance):,.0f} hands a second")
    report("duel", [(duel, 2)] * 80, chance)
    report("classic, four seats", [(PRESETS["classic"].rules, 4)] * 30, chance)
    report("duel, two packs", [(duel.changed({"packs": 2}), 2)] * 40, chance)
    report("countdown, seven seats", [(PRESETS["countdown"].rules, 7)] * 8, chance)
    mixes = [(random_rules(chance, seats, BASIC_OPTIONS), seats) for seats in [*range(2, 8)] * 8]
    report("mixes of the first options", mixes, chance)
    for name in SEARCHED_PRESETS:
        report(name, [(PRESETS[name].rules, seats) for seats in [2, 4] * 25], chance)
    chance = Random(1)
    mixes = [
        (random_rules(chance, seats, MEASURED_OPTIONS), seats) for seats in [*range(2, 11)] * 4
    ]
    report("mixes of all options", mixes, chance, steps=120)  # some games are very long


if __name__ == "__main__":
    main()
