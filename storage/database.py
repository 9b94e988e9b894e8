"""The two connections to the database: one writes, a whole transaction at a time, and one reads."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite

from storage.errors import CannotOpen, WriteFailed
from storage.migrate import migrate

WRITE_PATIENCE_SECONDS = 2.0
_BUSY_WAIT_SECONDS = 0.1
_BUSY = "the database is locked or busy"

T = TypeVar("T")
Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]


def write_deadline(patience: float | None = None) -> float:
    """When a write asked for now is given up, leaving time to answer the player."""
    return time.perf_counter() + (patience or WRITE_PATIENCE_SECONDS) - _BUSY_WAIT_SECONDS


class Transaction:
    """Used on the writing connection's thread. It hands out rows and never a cursor.

    A cursor that another thread frees resets its cached statement, which may be running again.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._connection.executemany(sql, rows).close()


class _Connection(aiosqlite.Connection):
    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` on the connection's thread, which does one job at a time, each to its end.

        A trip there for every statement would make a busy event loop the limit on all writing.
        """
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]


class Database:
    _writer: _Connection
    _reader: _Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[_Connection] = []
        self._deadlines: list[float] = []  # of the writes that are waiting or running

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

    async def _connect(self) -> _Connection:
        connect = partial(sqlite3.connect, self.path, isolation_level=None)
        connection = _Connection(connect, iter_chunk_size=64)
        await connection
        connection.row_factory = Row
        self._connections.append(connection)
        return connection

    async def close(self) -> None:
        """Writes that were asked for are finished first."""
        connections, self._connections = self._connections, []
        for connection in reversed(connections):
            await connection.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, work: Callable[[Transaction], T], deadline: float | None = None) -> T:
        """Run `work` as one transaction, or raise `WriteFailed` having changed nothing.

        Cancelling the caller does not cut the transaction short.
        """
        if not self._connections:
            raise WriteFailed("the database is closed")
        deadline = deadline or write_deadline()
        self._deadlines.append(deadline)
        try:
            return await self._writer.call(partial(self._transact, work, deadline))
        except sqlite3.OperationalError as error:
            raise WriteFailed(str(error)) from error
        finally:
            self._deadlines.remove(deadline)

    async def execute(self, sql: str, parameters: Parameters) -> None:
        """Write with one statement."""
        await self.write(lambda transaction: transaction.run(sql, parameters))

    async def empty_the_log(self) -> None:
        """Clear the write-ahead log, which keeps old copies of rows, if no read is on."""
        with suppress(sqlite3.OperationalError):
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def _transact(
        self, work: Callable[[Transaction], T], deadline: float, connection: sqlite3.Connection
    ) -> T:
        if time.perf_counter() >= deadline:
            raise WriteFailed(_BUSY)
        while not _begin(connection):
            # Those queued behind must be answered in time too.
            if time.perf_counter() >= min([deadline, *self._deadlines]):
                raise WriteFailed(_BUSY)
        with connection:  # commits, or else rolls back
            return work(Transaction(connection))


def _begin(connection: sqlite3.Connection) -> bool:
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            return False
        raise
    return True
