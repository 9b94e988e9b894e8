"""Each scenario runs in a process of its own, and prints what it measured."""

import asyncio
import gc
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from statistics import quantiles
from types import FunctionType, ModuleType

from benchmarks.load.bare import BareBot
from benchmarks.load.players import Party, seat
from benchmarks.load.world import World
from bot import CrazyEights, Settings, create_bot
from cli.run import tune_interpreter

SECONDS_BETWEEN_MOVES = 10
LAG_PROBE_SECONDS = 0.02
WORKER_SECONDS = 60  # to start


class Run:
    def __init__(self, folder: Path, pause: float) -> None:
        self.world = World()
        self.settings = Settings(database_path=folder / "load.db", house_pause_seconds=pause)
        self.parties: list[Party] = []
        self.bot: CrazyEights = create_bot(self.settings)
        self.worker_id: int | None = None

    def count(self, table: str) -> int:
        with closing(sqlite3.connect(self.settings.database_path)) as database:
            return int(database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0])

    async def connect(self) -> None:
        await self.world.connect(self.bot)
        self.bot.start_worker()

    async def worker_cpu_seconds(self) -> float:
        worker = self.bot._worker
        if self.bot.is_closed():
            return 0
        seconds = await worker.run(time.process_time)
        if worker.process_id != self.worker_id:
            raise SystemExit("The worker process was lost, so these figures would be wrong.")
        return seconds

    async def each(self, work: Callable[[Party], Awaitable[object]], at_once: int = 20) -> None:
        waiting = iter(self.parties)

        async def presser() -> None:
            for party in waiting:
                await work(party)

        await asyncio.gather(*(presser() for _ in range(at_once)))

    async def moves_each(self, moves: int) -> None:
        for _ in range(moves):
            await self.each(Party.move)

    async def flat_out(self, seconds: float, move: Callable[[Party], Awaitable[object]]) -> "Spent":
        """Fifty presses are in flight at all times, at each table in turn."""
        spent, idle = await Spent(self).start(), asyncio.Queue[Party]()
        for party in self.parties:
            idle.put_nowait(party)

        async def presser() -> None:
            while time.perf_counter() < spent.began + seconds:
                party = await idle.get()
                await move(party)
                spent.presses += 1
                idle.put_nowait(party)

        await asyncio.gather(*(presser() for _ in range(min(50, len(self.parties)))))
        return await spent.stop()


class Spent:
    def __init__(self, run: Run) -> None:
        self._run, self.presses, self.moves = run, 0, 0
        self.requests: Counter[str] = Counter()
        self.began = self.seconds = self.own_cpu = self.worker_cpu = 0.0

    async def start(self) -> "Spent":
        self._worker_cpu_before = await self._run.worker_cpu_seconds()
        self.requests, self.moves = Counter(self._run.world.requests), self._run.count("moves")
        self.began, self._own_cpu_before = time.perf_counter(), time.process_time()
        return self

    async def stop(self) -> "Spent":
        self.seconds = time.perf_counter() - self.began
        self.own_cpu = time.process_time() - self._own_cpu_before
        self.requests = self._run.world.requests - self.requests
        self.moves = self._run.count("moves") - self.moves
        self.worker_cpu = await self._run.worker_cpu_seconds() - self._worker_cpu_before
        return self

    @property
    def rate(self) -> float:
        return self.presses / self.seconds

    @property
    def cpu_ms(self) -> float:
        return (self.own_cpu + self.worker_cpu) / self.presses * 1000


@asynccontextmanager
async def running(tables: int, pause: float, **options: str | int) -> AsyncIterator[Run]:
    with tempfile.TemporaryDirectory() as folder:
        run = Run(Path(folder), pause)
        run.parties = seat(run.world, tables, **options)
        await run.connect()
        try:
            async with asyncio.timeout(WORKER_SECONDS):
                while not run.bot._worker.process_id:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            run.worker_id = run.bot._worker.process_id
            await run.each(Party.deal)
            yield run
        finally:
            await run.bot.close()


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


async def flat_out(tables: int, seconds: float) -> None:
    async with running(tables, pause=0) as run:
        real = await run.flat_out(seconds, Party.move)
        await run.each(Party.next_move)
        sample = next(live for live in run.bot._room.tables.open_tables() if not live.table.solo)
        extra = real.requests - Counter({"POST interactions": real.presses})
        bare_bot = BareBot(
            sample,
            run.bot._room.emojis.faces,
            {kind: count / real.presses for kind, count in extra.items()},
            {party.channel_id: party.table.id for party in run.parties if party.table},
        )
        await run.bot.close()
        await run.world.connect(bare_bot)
        bare = await run.flat_out(seconds, Party.move)
        print(
            f"{tables} tables, flat out: {real.rate:.0f} presses a second at {real.cpu_ms:.2f} ms "
            f"of CPU each; bare bot {bare.rate:.0f} at {bare.cpu_ms:.2f}; "
            f"ratio {real.rate / bare.rate:.2f}, or by CPU {bare.cpu_ms / real.cpu_ms:.2f}\n"
            f"  requests a press: {real.requests.total() / real.presses:.2f}; "
            f"bare bot {bare.requests.total() / bare.presses:.2f}"
        )


async def long_games(tables: int, seconds: float) -> None:
    async with running(tables, pause=0, target=1000) as run:
        await run.moves_each(20)
        early = await run.flat_out(seconds / 4, Party.move)
        began = run.count("moves") // tables
        while run.count("moves") < 600 * tables:
            await run.moves_each(10)
        late = await run.flat_out(seconds / 4, Party.move)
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
    tune_interpreter()
    asyncio.run(globals()[name](size, seconds))
