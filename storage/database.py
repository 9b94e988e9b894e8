"""The two connections to the database: one writes, a whole transaction at a time, and one reads."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import aiosqlite

from storage.errors import CannotOpen, WriteFailed
from storage.migrate import migrate

WRITE_PATIENCE_SECONDS = 2.0
_BUSY_WAIT_SECONDS = 0.1

T = TypeVar("T")
Connection = aiosqlite.Connection
Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]


def write_deadline(patience: float | None = None) -> float:
    """When a write asked for now is given up, leaving time to answer the player."""
    return time.perf_counter() + (patience or WRITE_PATIENCE_SECONDS) - _BUSY_WAIT_SECONDS


@asynccontextmanager
async def holding(lock: asyncio.Lock, deadline: float) -> AsyncIterator[None]:
    """Take a lock on the way to a write, or raise `WriteFailed` at the deadline."""
    try:
        async with asyncio.timeout(deadline - time.perf_counter()):
            await lock.acquire()
    except TimeoutError:
        raise WriteFailed("the database is locked or busy") from None
    try:
        yield
    finally:
        lock.release()


class Transaction:
    """Hands out rows and never a cursor.

    A cursor that the event loop's thread frees resets its cached statement, which the
    connection's thread may be running again by then.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def run_many(self, sql: str, rows: Sequence[Parameters]) -> None:
        if len(rows) == 1:
            await self.run(sql, rows[0])
        elif rows:
            cursor = await self._connection.executemany(sql, rows)
            await cursor.close()


class Database:
    _writer: Connection
    _reader: Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[Connection] = []
        self._turn_to_write = asyncio.Lock()

    async def open(self) -> None:
        """Connect, creating the file if need be, and bring its schema up to date."""
        try:
            self._writer = await self._connect()
            # In WAL mode, NORMAL keeps every commit through a crash of the process.
            await self._writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
                "PRAGMA secure_delete = ON;"  # so that a forgotten name leaves the file too
            )
            await migrate(self._writer)
            await self._writer.execute(f"PRAGMA busy_timeout = {_BUSY_WAIT_SECONDS * 1000:.0f}")
            self._reader = await self._connect()
        except (sqlite3.Error, CannotOpen) as error:
            await self.close()
            raise CannotOpen(f"Can't use the database {self.path.resolve()}: {error}.") from error

    async def _connect(self) -> Connection:
        connection = await aiosqlite.connect(self.path, isolation_level=None)
        connection.row_factory = Row
        self._connections.append(connection)
        return connection

    async def close(self) -> None:
        async with self._turn_to_write:
            while self._connections:
                await self._connections.pop().close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(
        self, work: Callable[[Transaction], Awaitable[T]], deadline: float | None = None
    ) -> T:
        """Run `work` as one transaction, or raise `WriteFailed` having changed nothing.

        Cancelling the caller does not cut the transaction short.
        """
        return await asyncio.shield(self._transact(work, deadline or write_deadline()))

    async def execute(self, sql: str, parameters: Parameters) -> None:
        """Write with one statement."""
        await self.write(lambda transaction: transaction.run(sql, parameters))

    async def _transact(self, work: Callable[[Transaction], Awaitable[T]], deadline: float) -> T:
        async with holding(self._turn_to_write, deadline):
            if not self._connections:
                raise WriteFailed("the database is closed")
            try:
                await self._begin(deadline)
                value = await work(Transaction(self._writer))
                await self._writer.commit()
            except BaseException as error:
                if self._writer.in_transaction:
                    await self._writer.rollback()
                if isinstance(error, sqlite3.OperationalError):
                    raise WriteFailed(str(error)) from error
                raise
            return value

    async def _begin(self, deadline: float) -> None:
        while time.perf_counter() < deadline:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
        raise WriteFailed("the database is locked or busy")
