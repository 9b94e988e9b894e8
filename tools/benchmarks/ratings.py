"""How well the boards recover the true order, and what cheating earns on them.

Run `python -m tools.benchmarks.ratings`.

Each simulated player makes a move like `normal` with their own probability, and otherwise like
`easy`. The games are real ones, and go through the same sums as stored results. Cheats' games are
thrown, and those of friends and game nights are won by chance.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from random import Random
from statistics import correlation, fmean, stdev

from cogs.common.ui.words import rating_words
from engine.game import new_game
from engine.house import LEVELS
from engine.periods import span
from engine.rules import PRESETS
from engine.shuffle import SEED_BYTES
from engine.standings.limits import Entry
from engine.standings.tally import PEOPLE, CountedResult, Tally, Totals

PLAYERS = 30
GAMES_A_DAY = 10
MOST_ACTIVE = 30  # times as many games as the least active
BOARD = span(1, "all", 0)
CHEAT = 1

Games = Iterator[tuple[int, list[Entry]]]  # each with its day


def play_server(seed: str, preset: str, games: int) -> list[CountedResult]:
    """A player's key is their true rank, from 1 for the weakest. Activity is unrelated to it."""
    chance = Random(seed)
    activity = [MOST_ACTIVE ** (place / (PLAYERS - 1)) for place in range(PLAYERS)]
    chance.shuffle(activity)
    results = []
    for sequence in range(games):
        seats, players = min(chance.choice((2, 2, 3, 4)), PRESETS[preset].max_seats), list[int]()
        while len(players) < seats:
            players = list(dict.fromkeys(players + chance.choices(range(PLAYERS), activity)))
        game = new_game(PRESETS[preset].rules, seats, chance.randbytes(SEED_BYTES))
        while (seat := game.turn) is not None:
            level = "normal" if chance.random() < players[seat] / (PLAYERS - 1) else "easy"
            game = game.apply(seat, LEVELS[level](game.view(seat), chance))
        assert game.outcome is not None
        entries = [
            Entry(player + 1, place, "win" if place == 1 else "loss", 0, 0)
            for player, place in zip(players, game.outcome.places, strict=True)
        ]
        results.append(CountedResult(sequence, 1, sequence // GAMES_A_DAY, PEOPLE, entries))
    return results


def _ranks(values: list[float]) -> list[float]:
    return [sum(other < one for other in values) + (values.count(one) - 1) / 2 for one in values]


def tally_of(results: Iterable[CountedResult]) -> Tally:
    tally = Tally()
    for result in results:
        tally.add(result)
    return tally


def _counted(games: Games) -> list[CountedResult]:
    return [
        CountedResult(number, 1, day, PEOPLE, entries)
        for number, (day, entries) in enumerate(games)
    ]


def _game(*order: int) -> list[Entry]:
    """The first of them wins 100 points."""
    return [
        Entry(key, place, "loss" if place > 1 else "win", 0 if place > 1 else 100, 0)
        for place, key in enumerate(order, start=1)
    ]


def _same_account() -> Games:
    return ((game // 3, _game(CHEAT, 2)) for game in range(90))


def _new_every_three() -> Games:
    return ((0, _game(CHEAT, 2 + game // 3)) for game in range(18))


def _new_for_a_month() -> Games:
    return ((game // 9, _game(CHEAT, 2 + game // 3)) for game in range(270))


def _full_tables() -> Games:
    return ((game // 3, _game(CHEAT, *range(2 + game * 3, 5 + game * 3))) for game in range(90))


def _trading_wins() -> Games:
    return ((0, _game(2, CHEAT) if game % 2 else _game(CHEAT, 2)) for game in range(100))


def _aged_pairs() -> Games:
    """Each week two accounts play each other, and the last week's two throw their games."""
    keys, aged = count(2), list[int]()
    for day in range(0, 29, 7):
        yield from ((day, _game(CHEAT, key)) for key in aged for _ in range(10))
        aged = [next(keys), next(keys)]
        yield from ((day, _game(*aged[:: (-1) ** game])) for game in range(6))


CHEATS: dict[str, Callable[[], Games]] = {
    "one account throws 3 games a day for 30 days": _same_account,
    "a new account throws 3, 6 times in a day": _new_every_three,
    "the same, 3 times a day for 30 days": _new_for_a_month,
    "3 new accounts to a game, 3 games a day for 30 days": _full_tables,
    "two accounts trade 100 games in a day": _trading_wins,
    "two accounts aged for a week, anew for 4 weeks": _aged_pairs,
}


def cheats_gain(games: Games, *, forgets: bool) -> str:
    """Accounts that are done with use forget-me, or else are left idle for wholly new ones."""
    tally, results = Tally(), _counted(games)
    last_games = {one.player_key: result.sequence for result in results for one in result.entries}
    for result in results:
        if forgets:
            tally.forgotten = {key for key, last in last_games.items() if last < result.sequence}
        tally.add(result)
    rating, totals = tally.seasons[1].rating(CHEAT), tally.standings[BOARD][PEOPLE, CHEAT]
    return f"{rating_words(rating.mu, rating.games):>5}, {totals.wins:3} wins"


def _friends(chance: Random, odds: float, a_day: int) -> Games:
    for game in range(30 * a_day):
        yield game // a_day, _game(1, 2) if chance.random() < odds else _game(2, 1)


def _game_night(chance: Random, people: int, rounds: int) -> Games:
    for _ in range(rounds):
        order = chance.sample(range(1, people + 1), people)
        yield from ((0, _game(*order[first : first + 4])) for first in range(0, people, 4))


HONEST: dict[str, Callable[[Random], Games]] = {
    "two even friends, 5 games a day for 30 days": lambda chance: _friends(chance, 0.5, 5),
    "the same, 15 games a day": lambda chance: _friends(chance, 0.5, 15),
    "friends at 60:40, 5 games a day": lambda chance: _friends(chance, 0.6, 5),
    "a first night: 4 people, 12 games": lambda chance: _game_night(chance, 4, 12),
    "a first night: 12 people, 8 rounds": lambda chance: _game_night(chance, 12, 8),
}


def share_counted(results: list[CountedResult]) -> tuple[float, float]:
    """The shares of wins that reach the boards, and of people's games that move their rating."""
    tally = tally_of(results)
    entries = [entry for result in results for entry in result.entries]
    wins = sum(totals.wins for totals in tally.standings[BOARD].values())
    rated = sum(change.mu_before != change.mu_after for change in tally.changes)
    return wins / sum(entry.verdict == "win" for entry in entries), rated / len(entries)


def print_cheats_and_friends(seed: int, runs: int = 200) -> None:
    for name, cheat in CHEATS.items():
        forgotten, idle = (cheats_gain(cheat(), forgets=one) for one in (True, False))
        print(f"{name:<52} {forgotten} with forget-me, {idle} without")
    for name, play in HONEST.items():
        samples = [_counted(play(Random(f"{seed}:{run}"))) for run in range(runs)]
        wins, rated = zip(*map(share_counted, samples), strict=True)
        print(f"{name:<52} wins {fmean(wins):.1%}, rated {fmean(rated):.1%}", flush=True)


def recovery(results: list[CountedResult]) -> dict[str, float]:
    """Spearman's correlation of each measure with the true order, and the spread of games."""
    tally, keys = tally_of(results), range(1, PLAYERS + 1)
    totals = [tally.standings[BOARD].get((PEOPLE, key), Totals()) for key in keys]
    measures: dict[str, list[float]] = {
        "rating": [tally.seasons[1].rating(key).mu for key in keys],
        "win count": [one.wins for one in totals],
    }
    return {
        **{name: correlation(_ranks(values), range(PLAYERS)) for name, values in measures.items()},
        "% of wins counted": 100 * share_counted(results)[0],
        "fewest games": min(one.games for one in totals),
        "most games": max(one.games for one in totals),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=10)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    print_cheats_and_friends(given.seed)
    with ProcessPoolExecutor() as pool:
        for preset in ("duel", "standard"):
            runs = [
                pool.submit(play_server, f"{given.seed}:{server}", preset, given.games)
                for server in range(given.servers)
            ]
            for games in (given.games // 4, given.games):
                scores = [recovery(run.result()[:games]) for run in runs]
                heading = f"{preset}, {games} games:"
                print(heading, *(_summary(name, scores) for name in scores[0]))


def _summary(name: str, scores: list[dict[str, float]]) -> str:
    values = [score[name] for score in scores]
    return f" {name} {fmean(values):.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


if __name__ == "__main__":
    main()
