"""Each scenario returns what it measured, with the limits that must hold."""

import asyncio
import gc
import sys
import time
from types import FunctionType, ModuleType
from typing import NamedTuple

import numpy as np

from bot import create_bot
from cli.run import tune_interpreter
from cogs.common import rates
from cogs.common.i18n import languages
from tools.benchmarks.load.players import Party
from tools.benchmarks.load.run import Run, running

SECONDS_BETWEEN_MOVES = 10.0
CATCH_UP_SECONDS = 180  # for the public tables
MOVES_IN = 30  # when a live table is weighed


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
        own_cpu, worker_cpu = time.process_time(), await run.worker_cpu_seconds()
        began = time.perf_counter()
        end = began + seconds

        def unshown() -> int:
            return sum(move.at < end for party in run.parties for move in party.unshown)

        async def play(party: Party) -> None:
            due = began + party.chance.random() * SECONDS_BETWEEN_MOVES
            while True:
                wait = await party.move(due)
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
        return [
            Figure("presses", len(answers)),
            Figure("presses that made no move", refused, 1),
            Figure("answer, median, ms", float(np.median(answers))),
            Figure("answer, 99th percentile, ms", float(np.percentile(answers, 99)), limit),
            Figure("answer, worst, ms", max(answers)),
            Figure("public table's lag, median, s", float(np.median(lags))),
            Figure("public table's lag, 99th percentile, s", float(np.percentile(lags, 99))),
            Figure("moves never shown in public", unshown(), 1),
            Figure("channel requests in the busiest second", run.world.busiest_second, 51),
            Figure("the bot's share of a core, %", own_cpu / spent * 100),
            Figure("the worker's share of a core, %", worker_cpu / spent * 100),
        ]


def bytes_held(run: Run) -> int:
    """The size of every object that the bot or its tasks reach, short of the simulator's."""
    gc.collect()
    world = run.world
    seen = {id(one) for one in (world, world.backend, run, asyncio.current_task(), *run.parties)}
    # A task's context leads to these, but they are a module's, and the same for any table.
    seen |= set(map(id, languages().values()))
    pending: list[object] = [run.bot]
    size = 0
    while pending:
        one = pending.pop()
        if id(one) in seen or isinstance(one, type | ModuleType):
            continue
        seen.add(id(one))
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


async def many_games(games: int) -> list[Figure]:
    """A finished game must leave nothing in memory.

    The first half of them fills the caches, and the timers that last for a turn.
    """
    rates.LIMITS[rates.Rate.OPENING] = 10**6, 1  # each of these people opens a table a second
    async with running(50, pause=0, rules="casual", pace="fast") as run:
        finished, held = [], []
        for goal in (games // 2, games):
            while run.count("results") < goal:
                await run.moves_each(2)
                run.world.discard_old_messages()
            await run.each(Party.next_move)
            async with asyncio.timeout(CATCH_UP_SECONDS):
                while any(party.unshown for party in run.parties):  # noqa: ASYNC110
                    await asyncio.sleep(0.5)
            finished.append(run.count("results"))
            held.append(bytes_held(run) / 1000)
        await run.bot.close()
        growth = (held[1] - held[0]) / (finished[1] - finished[0])
        stored = run.settings.database_path.stat().st_size / 1000
        return [
            Figure("memory at the end, kB", held[1]),
            Figure("memory a finished game, kB", growth, 1),
            Figure("database a finished game, kB", stored / finished[1]),
        ]


def measure(name: str, size: int, seconds: float) -> list[Figure]:
    tune_interpreter()
    if name == "paced":
        return asyncio.run(paced(size, seconds))
    return asyncio.run(live_tables(size) if name == "live_tables" else many_games(size))
