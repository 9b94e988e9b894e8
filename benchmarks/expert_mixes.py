"""The expert against `normal` under random house rules: `python -m benchmarks.expert_mixes`.

Each mix is dealt once and played from every seat, so `normal` in the expert's place would score par
exactly. The result is the expert's share of the wins above par, in all and by option.
"""

import argparse
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import fmean, stdev

from cli.match import Match, Player, play_match
from engine.house import LEVELS
from engine.options import spelled
from engine.rules import RANK_POWERS
from training.tables import random_rules

_SEATS = (2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7)


def edge(match: Match) -> float:
    seats, above_par = len(match.players), 0.0
    for result in play_match(match, workers=1):
        if result.winners:
            above_par += (0 in result.winners) / len(result.winners) - 1 / seats
    return 100 * above_par / match.games


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the expert under random house rules.")
    parser.add_argument("--mixes", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    chance, edges = Random(asked.seed), defaultdict[str, list[float]](list)
    for _ in range(asked.mixes):
        seats = chance.choice(_SEATS)
        rules, levels = random_rules(chance, seats), ["expert"] + ["normal"] * (seats - 1)
        players = tuple(Player(level, LEVELS[level]) for level in levels)
        result = edge(Match("mix", rules, players, seats, chance.getrandbits(64)))
        options = rules.as_json() | {power: bool(getattr(rules, power)) for power in RANK_POWERS}
        labels = [f"{option}={spelled(value)}" for option, value in options.items()]
        for label in ("all", f"seats={seats if seats < 5 else '5+'}", *labels):
            edges[label].append(result)
    for label, results in sorted(edges.items()):
        if len(results) > 1:
            margin = 1.96 * stdev(results) / sqrt(len(results))
            print(f"{label:24}{fmean(results):+6.1f} ± {margin:.1f} over {len(results)} mixes")


if __name__ == "__main__":
    main()
