"""The real bot with its simulated players."""

import asyncio
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot import CrazyEights, Settings, create_bot
from tools.benchmarks.load.players import Party, create_parties
from tools.benchmarks.load.world import World

WORKER_SECONDS = 60  # to start


class Run:
    def __init__(self, folder: Path, pause: float) -> None:
        self.world = World()
        self.settings = Settings(database_path=folder / "load.db", house_pause_seconds=pause)
        self.parties: list[Party] = []
        self.bot: CrazyEights = create_bot(self.settings)
        self.worker_id: int | None = None

    def count(self, table: str) -> int:
        return self._query(f"SELECT COUNT(*) FROM {table}")

    def database_bytes(self) -> int:
        return self._query("PRAGMA page_count") * self._query("PRAGMA page_size")

    def _query(self, sql: str) -> int:
        with closing(sqlite3.connect(self.settings.database_path)) as database:
            return int(database.execute(sql).fetchone()[0])

    async def connect(self) -> None:
        await self.world.connect(self.bot)
        self.bot.start_worker()

    async def worker_cpu_seconds(self) -> float:
        worker = self.bot.worker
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


@asynccontextmanager
async def running(tables: int, pause: float, **options: str | int) -> AsyncIterator[Run]:
    with tempfile.TemporaryDirectory() as folder:
        run = Run(Path(folder), pause)
        run.parties = create_parties(run.world, tables, **options)
        await run.connect()
        try:
            async with asyncio.timeout(WORKER_SECONDS):
                while not run.bot.worker.process_id:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            run.worker_id = run.bot.worker.process_id
            await run.each(Party.deal)
            yield run
        finally:
            await run.bot.close()
