"""Times the boards and stats on a generated database.

Run `python -m tools.benchmarks.boards --results N`.

A tenth of the results are on one server, which has a hundredth as many players as there are
results. All of them fall on the present day and all its players have run today's daily, so no
board is smaller than it could be, and everyone is a newcomer. A tenth of them have left the server.
"""

import argparse
import asyncio
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from itertools import accumulate, count
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import get_args

from engine.house import LEVELS
from engine.periods import DAY_SECONDS, Period, day_of
from engine.standings.boards import BOARDS_WITH_PERIODS, Board
from engine.table.config import TableConfig
from engine.table.state import MoveRow, TableState
from engine.table.table import Table
from storage import standings
from storage.store import Store
from storage.transaction import Transaction

BIG_SERVER = 1
NOW = 20_010.9 * DAY_SECONDS  # a Monday evening
RESULTS_PER_SMALL_SERVER = 1000
SAMPLES = 200


def generate(path: Path, results: int) -> None:
    chance, sequences, keys = Random(1), count(1), count(1)
    small_servers = (results - results // 10) // RESULTS_PER_SMALL_SERVER
    sizes = [(results // 10, results // 100), *[(RESULTS_PER_SMALL_SERVER, 50)] * small_servers]
    with closing(sqlite3.connect(path)) as database, database:
        for guild_id, (games, players) in enumerate(sizes, start=BIG_SERVER):
            members = [next(keys) for _ in range(players)]
            database.executemany(
                "INSERT INTO players (key, guild_id, user_id, name) VALUES (?, ?, ?, ?)",
                [(key, guild_id, key, f"player {key}") for key in members],
            )
            activity = list(accumulate((rank + 1) ** -0.5 for rank in range(players)))
            for _ in range(games):
                people = set(chance.choices(members, cum_weights=activity, k=chance.randint(1, 4)))
                _add_result(database.executemany, chance, guild_id, next(sequences), people)
        database.execute("UPDATE players SET absent = 1 WHERE key % 10 = 0")
        database.execute(
            """INSERT INTO daily_runs SELECT guild_id, ?, key, 1, 5, 4 + (key % 5 > 0),
                   key * 7919 % 400 - 200, 1 FROM players WHERE guild_id = ?""",
            (day_of(NOW), BIG_SERVER),
        )


def _add_result(
    run_many: Callable[[str, list[tuple[object, ...]]], object],
    chance: Random,
    guild_id: int,
    sequence: int,
    people: set[int],
) -> None:
    level = chance.choice(list(LEVELS)) if len(people) == 1 else None
    kind = "house" if level else "people"
    run_many(
        """INSERT INTO results
           VALUES (?, ?, ?, ?, 'standard', '{}', 'collect', 'played_out', ?, ?, 3, ?)""",
        [(sequence, sequence, guild_id, NOW, kind, level, day_of(NOW))],
    )
    seats: list[int | None] = [*people, *([None] if level else [])]
    chance.shuffle(seats)
    run_many(
        "INSERT INTO result_seats VALUES (?, ?, ?, ?, ?, ?, ?, 40, 0)",
        [
            (
                sequence,
                seat,
                key,
                None if key else level,
                seat + 1,
                "loss" if seat else "win",
                chance.randrange(120),
            )
            for seat, key in enumerate(seats)
        ],
    )


async def timed(name: str, work: Callable[[], Awaitable[object]]) -> None:
    times = []
    for _ in range(SAMPLES):
        began = time.perf_counter()
        await work()
        times.append((time.perf_counter() - began) * 1000)
    cuts = quantiles(times, n=100)
    print(f"{name:<36} median {cuts[49]:6.1f} ms   95th {cuts[94]:6.1f} ms", flush=True)


async def measure(store: Store, players: int) -> None:
    chance = Random(2)

    async def a_page(board: Board = "house", period: Period = "all") -> None:
        user_id, page = chance.randint(1, players), chance.randrange(players // 10)
        await store.boards.page(BIG_SERVER, user_id, NOW, board, period, page)

    for board in get_args(Board):
        for period in get_args(Period)[: None if board in BOARDS_WITH_PERIODS else 1]:
            await timed(f"{board}, {period}", partial(a_page, board, period))
    await timed(
        "stats",
        lambda: store.stats.of(
            BIG_SERVER, chance.randint(1, players), chance.randint(1, players), 0
        ),
    )
    await timed("stats of the two most active", lambda: store.stats.of(BIG_SERVER, 1, 2, 0))

    def a_result(transaction: Transaction, people: tuple[int, int]) -> None:
        transaction.run("SAVEPOINT trial")  # undone, so that a kept database stays as it is
        _add_result(transaction.run_many, chance, BIG_SERVER, 10**9, {*people})
        standings.count_result(transaction, BIG_SERVER, 10**9)
        transaction.run("ROLLBACK TO trial")
        transaction.run("RELEASE trial")

    write = store.database.write
    await timed("a result", lambda: write(partial(a_result, people=(players // 2, players))))
    await timed("a result of the two most active", lambda: write(partial(a_result, people=(1, 2))))

    usual, steps = TableConfig(), count()
    table = Table(BIG_SERVER, 1, TableConfig(usual.preset, usual.rules), id=10**9)
    await store.tables.save(None, TableState(table))

    async def a_move() -> None:
        move = MoveRow(next(steps), 0, "draw", "person")
        await store.tables.save(TableState(table), TableState(table, new_moves=(move,)))

    async def read_without_pause() -> None:
        while True:
            await a_page()

    await timed("a move's commit", a_move)
    readers = [asyncio.create_task(read_without_pause()) for _ in range(4)]
    await timed("a move's commit, beside four readers", a_move)
    for reader in readers:
        reader.cancel()


async def run(path: Path, results: int) -> None:
    store = Store(path)
    await store.open()
    try:
        if not await store.database.read("SELECT 1 FROM results LIMIT 1"):
            await asyncio.to_thread(generate, path, results)
            await standings.ask_for_recounts(store.database)
            began = time.perf_counter()
            await standings.recount(store.database)
            print(f"recounted in {time.perf_counter() - began:.1f} s", flush=True)
        await measure(store, results // 100)
    finally:
        await store.database.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="generate into this file, or reuse it")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(given.keep or Path(folder) / "boards.db", given.results))


if __name__ == "__main__":
    main()
