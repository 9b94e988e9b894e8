"""How well ratings and win counts recover the true order: `python -m benchmarks.ratings`.

Each simulated player makes a move like `normal` with their own probability, and otherwise like
`easy`. The games are real ones, and go through the same sums as stored results.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import correlation, fmean, stdev

from engine.game import new_game
from engine.house import LEVELS
from engine.rules import PRESETS
from engine.shuffle import SEED_BYTES
from model.periods import EVER
from model.ratings import Rating
from model.tally import PEOPLE, Counted, Entry, Tally, Totals

PLAYERS = 30
GAMES_A_DAY = 10
KEENEST = 30  # times as many games as the least keen


def play_server(seed: str, preset: str, games: int) -> list[Counted]:
    """A player's key is their true rank, weakest first. Keenness is unrelated to it."""
    chance = Random(seed)
    keenness = [KEENEST ** (place / (PLAYERS - 1)) for place in range(PLAYERS)]
    chance.shuffle(keenness)
    results = []
    for sequence in range(games):
        seats, players = min(chance.choice((2, 2, 3, 4)), PRESETS[preset].max_seats), list[int]()
        while len(players) < seats:
            players = list(dict.fromkeys(players + chance.choices(range(PLAYERS), keenness)))
        game = new_game(PRESETS[preset].rules, seats, chance.randbytes(SEED_BYTES))
        while (seat := game.turn) is not None:
            level = "normal" if chance.random() < players[seat] / (PLAYERS - 1) else "easy"
            game = game.apply(seat, LEVELS[level](game.view(seat), chance))
        assert game.outcome is not None
        entries = [
            Entry(player, place, "win" if place == 1 else "loss", 0, 0)
            for player, place in zip(players, game.outcome.places, strict=True)
        ]
        results.append(Counted(sequence, 1, sequence // GAMES_A_DAY, PEOPLE, entries))
    return results


def _ranks(values: list[float]) -> list[float]:
    return [sum(other < one for other in values) + (values.count(one) - 1) / 2 for one in values]


def recovery(results: list[Counted]) -> dict[str, float]:
    """Spearman's correlation of each measure with the true order, and the spread of games."""
    tally = Tally()
    for result in results:
        tally.add(result)
    totals = [tally.standings.get((EVER, PEOPLE, key), Totals()) for key in range(PLAYERS)]
    measures: dict[str, list[float]] = {
        "rating": [tally.ratings.get((1, key), Rating()).mu for key in range(PLAYERS)],
        "win count": [one.wins for one in totals],
    }
    return {
        **{name: correlation(_ranks(values), range(PLAYERS)) for name, values in measures.items()},
        "fewest games": min(one.games for one in totals),
        "most games": max(one.games for one in totals),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=10)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for preset in ("duel", "standard"):
            runs = [
                pool.submit(play_server, f"{given.seed}:{server}", preset, given.games)
                for server in range(given.servers)
            ]
            for games in (given.games // 4, given.games):
                scores = [recovery(run.result()[:games]) for run in runs]
                print(f"{preset}, {games} games:", *(_summary(name, scores) for name in scores[0]))


def _summary(name: str, scores: list[dict[str, float]]) -> str:
    values = [score[name] for score in scores]
    return f" {name} {fmean(values):.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


if __name__ == "__main__":
    main()
