"""The expert against `normal` under random house rules: `python -m tools.benchmarks.expert_mixes`.

Each deal is played from every seat, so `normal` in the expert's place would score par exactly. A
drawn game counts as par.
"""

import argparse
from math import sqrt
from random import Random
from statistics import fmean, stdev

from cli.match import Match, Player, play_game
from cli.standings import wilson_interval
from engine.house import LEVELS
from engine.rules import BASIC_MAX_SEATS, BASIC_OPTIONS
from tools.random_rules import MEASURED_OPTIONS, random_rules

_SEATS = (2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10)


def shares_won(match: Match, moves: int) -> list[float]:
    """Of each game, until the expert has made so many moves: some mixes take far longer."""
    seats, shares = len(match.players), list[float]()
    while moves > 0 or len(shares) % seats:
        result = play_game(match, len(shares))
        winners = result.winners or range(seats)
        shares.append((0 in winners) / len(winners))
        moves -= max(1, result.move_times[0].total())
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the expert under random house rules.")
    parser.add_argument("--mixes", type=int, default=40)
    parser.add_argument("--moves", type=int, default=2000, help="the expert's, in each mix")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first-options", action="store_true", help="those the networks know")
    asked = parser.parse_args()
    names = BASIC_OPTIONS if asked.first_options else MEASURED_OPTIONS
    sizes = [seats for seats in _SEATS if seats <= BASIC_MAX_SEATS or not asked.first_options]
    chance, edges, above, below = Random(asked.seed), [], 0, 0
    for _ in range(asked.mixes):
        seats = chance.choice(sizes)
        rules, levels = random_rules(chance, seats, names), ["expert"] + ["normal"] * (seats - 1)
        players = tuple(Player(level, LEVELS[level]) for level in levels)
        shares = shares_won(Match("mix", rules, players, 0, chance.getrandbits(64)), asked.moves)
        par, (low, high) = 1 / seats, wilson_interval(sum(shares), len(shares))
        edges.append(100 * (fmean(shares) - par))
        above, below = above + (low > par), below + (high < par)
        print(
            f"{seats:2} seats, {rules.scoring:9} {len(shares):4} games: "
            f"{fmean(shares):.1%} ({low:.1%} to {high:.1%}), par {par:.1%}",
            flush=True,
        )
    margin = 1.96 * stdev(edges) / sqrt(len(edges))
    print(f"{fmean(edges):+.1f} ± {margin:.1f} points on par")
    print(f"{above} mixes clearly above par, and {below} clearly below")


if __name__ == "__main__":
    main()
