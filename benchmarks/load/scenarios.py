"""Each scenario runs in a process of its own, and prints what it measured."""

import asyncio
import gc
import sys
import time
from statistics import quantiles
from types import FunctionType, ModuleType

from benchmarks.load.players import Party
from benchmarks.load.run import Run, Spent, running
from bot import create_bot
from cli.run import tune_interpreter

SECONDS_BETWEEN_MOVES = 10
LAG_PROBE_SECONDS = 0.02


def _ms(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100, method="inclusive")
    median, worst = cuts[49] * 1000, max(seconds) * 1000
    return f"median {median:.1f}, 99th {cuts[98] * 1000:.1f}, worst {worst:.0f} ms"


async def paced(tables: int, seconds: float) -> None:
    async with running(tables, pause=1) as run:
        answers: list[float] = []
        lags: list[float] = []
        spent = await Spent(run).start()
        end = spent.began + seconds

        async def play(party: Party) -> None:
            due = spent.began + party.chance.random() * SECONDS_BETWEEN_MOVES
            while due < end:
                answers.append(await party.move(due))
                due += SECONDS_BETWEEN_MOVES

        async def probe() -> None:
            while (before := time.perf_counter()) < end:
                await asyncio.sleep(LAG_PROBE_SECONDS)
                lags.append(time.perf_counter() - before - LAG_PROBE_SECONDS)

        await asyncio.gather(probe(), *map(play, run.parties))
        await spent.stop()
        limited = sum(count for kind, count in spent.requests.items() if "channels" in kind)
        print(f"{tables} tables, a press at each every 10 s: {len(answers) / seconds:.0f} a second")
        print(f"  answer: {_ms(answers)}\n  loop lag: {_ms(lags)}")
        print(
            f"  {spent.requests.total() / spent.moves:.2f} requests a move, "
            f"{limited / spent.seconds:.0f} a second to channels, "
            f"{spent.own_cpu / spent.seconds:.0%} of a core, "
            f"and {spent.worker_cpu / spent.seconds:.0%} in the worker"
        )


async def long_games(tables: int, seconds: float) -> None:
    async with running(tables, pause=0, target=1000) as run:
        await run.moves_each(20)
        early = await run.flat_out(seconds / 4)
        began = run.count("moves") // tables
        while run.count("moves") < 600 * tables:
            await run.moves_each(10)
        late = await run.flat_out(seconds / 4)
        print(
            f"CPU a press up to move {began}: {early.cpu_ms:.2f} ms; after move 600: "
            f"{late.cpu_ms:.2f} ms; ratio {late.cpu_ms / early.cpu_ms:.2f} "
            f"({sum(party.games for party in run.parties)} of {tables} games had ended)"
        )


def bytes_held(run: Run) -> int:
    """The size of every object that the bot or its tasks reach, short of the simulator's."""
    gc.collect()
    world = run.world
    seen = {id(one) for one in (world, world.backend, run, asyncio.current_task(), *run.parties)}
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


async def restart(tables: int, seconds: float) -> None:
    async with running(0, pause=0) as empty:
        await asyncio.sleep(1)
        baseline = bytes_held(empty)
    async with running(tables, pause=0) as run:
        await run.moves_each(30)
        await run.each(Party.next_move)
        moves = run.count("moves") / run.count("tables")
        held = (bytes_held(run) - baseline) / tables
        print(f"{tables} live tables, {moves:.0f} moves in: {held / 1000:.0f} kB each")
        await run.bot.close()
        began = time.perf_counter()
        run.bot = create_bot(run.settings)
        await run.connect()
        await run.parties[0].move()
        first = time.perf_counter() - began
        answers = [await party.move() for party in run.parties[1:200]]
        print(
            f"  after a restart the first press is answered in {first:.2f} s; then {_ms(answers)}"
        )


async def many_games(games: int, seconds: float) -> None:
    async with running(50, pause=0, rules="casual") as run:
        for goal in range(games // 5, games + 1, games // 5):
            while run.count("results") < goal:
                await run.moves_each(2)
                _discard_old_messages(run)
            print(f"{run.count('results')} games finished: {bytes_held(run) / 1e6:.2f} MB held")
        await run.bot.close()
        stored, moves = run.settings.database_path.stat().st_size, run.count("moves")
        print(f"  {stored / games:.0f} bytes stored a game, at {moves / games:.0f} moves a game")


def _discard_old_messages(run: Run) -> None:
    backend = run.world.backend
    for party in run.parties:
        messages = backend.messages[party.channel_id]
        for message_id in list(messages)[:-40]:
            del messages[message_id]


def run(name: str, size: int, seconds: float) -> None:
    scenarios = {one.__name__: one for one in (paced, long_games, restart, many_games)}
    tune_interpreter()
    asyncio.run(scenarios[name](size, seconds))
