"""Each scenario returns what it measured, with the limits that must hold."""

import asyncio
import gc
import sys
import time
from types import FunctionType, ModuleType
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from bot import create_bot
from cli.run import tune_interpreter
from cogs.common import cooldowns
from cogs.common.i18n import languages
from tools.benchmarks.load.players import Party
from tools.benchmarks.load.run import Run, running

SECONDS_BETWEEN_MOVES = 10.0
CATCH_UP_SECONDS = 180  # for the public tables
MOVES_IN = 30  # at each table, before its memory is measured
FOLD_SECONDS = 4.0
PARTIES = 10  # that play `many_games`, side by side


class Figure(NamedTuple):
    name: str
    value: float
    under: float | None = None

    @property
    def missed(self) -> bool:
        return self.under is not None and not self.value < self.under

    def __str__(self) -> str:
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        verdict = f" ({'MISSED: not under' if self.missed else 'under'} {self.under})"
        return f"{self.name}: {value}{'' if self.under is None else verdict}"


async def paced(tables: int, seconds: float) -> list[Figure]:
    """A press at each table every ten seconds."""
    async with running(tables, pause=1) as run:
        answers: list[float] = []
        presses = 0  # unlike `answers`, with those made while the public tables catch up
        own_cpu, worker_cpu = time.process_time(), await run.worker_cpu_seconds()
        began = time.perf_counter()
        end = began + seconds

        def unshown() -> int:
            return sum(move.at < end for party in run.parties for move in party.unshown)

        async def play(party: Party) -> None:
            nonlocal presses
            due = began + party.chance.random() * SECONDS_BETWEEN_MOVES
            while True:
                wait = await party.move(due)
                presses += 1
                if due < end:
                    answers.append(wait * 1000)
                due += SECONDS_BETWEEN_MOVES

        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(play(party)) for party in run.parties]
            await asyncio.sleep(seconds)
            # Play goes on meanwhile, or the last moves would be shown by an idle bot.
            while unshown() and time.perf_counter() < end + CATCH_UP_SECONDS:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            for task in playing:
                task.cancel()
        spent = time.perf_counter() - began
        own_cpu = time.process_time() - own_cpu
        worker_cpu = await run.worker_cpu_seconds() - worker_cpu
        lags = [lag for party in run.parties for at, lag in party.lags if at < end] or [np.nan]
        # A refusal is quick, and would flatter the times.
        refused = sum(party.refused for party in run.parties)
        limit = 100 if tables <= 500 else 1000 if tables <= 1000 else None
        most_lag = 0.5 if tables <= 500 else None
        return [
            Figure("presses", len(answers)),
            Figure("presses that made no move", refused, 1),
            Figure("answer, median, ms", float(np.median(answers))),
            Figure("answer, 99th percentile, ms", float(np.percentile(answers, 99)), limit),
            Figure("answer, worst, ms", max(answers)),
            Figure("public table's lag, median, s", float(np.median(lags)), most_lag),
            Figure("public table's lag, 99th percentile, s", float(np.percentile(lags, 99))),
            Figure("moves never shown in public", unshown(), 1),
            Figure("channel requests in the busiest second", run.world.busiest_second, 51),
            Figure("the bot's share of a core, %", own_cpu / spent * 100),
            Figure("the worker's share of a core, %", worker_cpu / spent * 100),
            Figure("processor time a press, the bot's, ms", own_cpu / presses * 1000),
            Figure("processor time a press, the worker's, ms", worker_cpu / presses * 1000),
        ]


def bytes_held(run: Run) -> int:
    """The size of every object that the bot or its tasks reach, except the simulator's."""
    gc.collect()
    world = run.world
    seen = {id(one) for one in (world, world.backend, run, asyncio.current_task(), *run.parties)}
    # Each task's context refers to a language, but all tables share those.
    seen |= set(map(id, languages().values()))
    pending: list[object] = [run.bot]
    size = 0
    while pending:
        one = pending.pop()
        if id(one) in seen or isinstance(one, type | ModuleType):
            continue
        seen.add(id(one))
        if isinstance(one, asyncio.TimerHandle) and one.cancelled():
            continue  # asyncio drops these in batches, so their number is noise
        size += sys.getsizeof(one)
        # A function leads to all of its module, but only its closure can grow.
        pending += (
            (one.__closure__ or ()) if isinstance(one, FunctionType) else gc.get_referents(one)
        )
    return size


async def live_tables(tables: int) -> list[Figure]:
    """What tables cost in mid-game, and how soon they play again after a restart."""
    async with running(0, pause=0) as empty:
        await asyncio.sleep(1)
        baseline = bytes_held(empty)
    async with running(tables, pause=0) as run:
        await run.moves_each(MOVES_IN)
        await run.each(Party.next_move)
        held = (bytes_held(run) - baseline) / tables
        await run.bot.close()
        began = time.perf_counter()
        run.bot = create_bot(run.settings)
        await run.connect()
        await run.parties[0].move()
        return [
            Figure("first answer after a restart, s", time.perf_counter() - began),
            Figure("memory a live table, kB", held / 1000, 100),
        ]


@patch("cogs.play.table_message.FOLD_SECONDS", FOLD_SECONDS)
@patch("cogs.play.hands.FOLLOWED_SECONDS", FOLD_SECONDS / 2)
async def many_games(games: int) -> list[Figure]:
    """A finished game must leave nothing in memory once it has folded, which it here does sooner.

    Growth is measured after the first quarter of the games, which fills the caches. No
    game is in play at either end, since the size of those would be noise.
    """
    # Each of these people opens a table a second.
    cooldowns.LIMITS[cooldowns.Rate.OPENING] = 10**6, 1
    async with running(PARTIES, pause=0, rules="casual", pace="fast") as run:
        finished, held, stored = [], [], []
        for goal in (games // 4, games):
            while run.count("results") < goal:
                await run.each(Party.play_a_game)
                run.world.discard_old_messages()
            async with asyncio.timeout(CATCH_UP_SECONDS):
                while any(party.unshown for party in run.parties):  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
            await asyncio.sleep(2 * FOLD_SECONDS)
            finished.append(run.count("results"))
            held.append(bytes_held(run) / 1000)
            stored.append(run.database_bytes() / 1000)
        measured = finished[1] - finished[0]
        return [
            Figure("memory at the end, kB", held[1]),
            Figure("memory a finished game, kB", (held[1] - held[0]) / measured, 1),
            Figure("database a finished game, kB", (stored[1] - stored[0]) / measured),
        ]


def measure(name: str, size: int, seconds: float) -> list[Figure]:
    tune_interpreter()
    if name == "paced":
        return asyncio.run(paced(size, seconds))
    return asyncio.run(live_tables(size) if name == "live_tables" else many_games(size))
