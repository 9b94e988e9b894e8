"""The two connections to the database: one writes and one reads."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import aiosqlite

from storage.connection import Parameters, Row, Transaction
from storage.errors import CannotOpen, WriteFailed, cannot_use
from storage.migrate import migrate, usable_version
from storage.writer import Writer

WRITE_PATIENCE_SECONDS = 2.0
_BUSY_WAIT_SECONDS = 0.1

T = TypeVar("T")


def write_deadline(patience: float | None = None) -> float:
    """When a write asked for now is given up, leaving time to answer the player."""
    return time.perf_counter() + (patience or WRITE_PATIENCE_SECONDS) - _BUSY_WAIT_SECONDS


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: Writer | None = None
        self._reader: aiosqlite.Connection | None = None

    async def open(self) -> None:
        """Connect, creating the file if need be, and bring its schema up to date."""
        try:
            if not self.path.exists():
                self.path.touch(mode=0o600)  # it reveals every hand; its log gets the same mode
            self._writer = Writer(
                sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
            )
            await self._writer.call(self._prepare)
            self._reader = await aiosqlite.connect(self.path, isolation_level=None)
            self._reader.row_factory = Row
        except (sqlite3.Error, OSError, CannotOpen) as error:
            await self.close()
            raise cannot_use(self.path, error) from error

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = usable_version(connection)
        # In WAL mode, NORMAL keeps every commit through a crash of the process.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON;"  # so that a forgotten name leaves the file too
        )
        migrate(connection, version, self.path.resolve())
        connection.executescript(f"PRAGMA busy_timeout = {_BUSY_WAIT_SECONDS * 1000:.0f}")
        connection.row_factory = Row

    async def close(self) -> None:
        """Writes that were asked for are finished first."""
        writer, self._writer = self._writer, None
        if writer:
            await writer.close()
        reader, self._reader = self._reader, None
        if reader:
            await reader.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        if self._reader is None:
            raise WriteFailed("the database is closed")
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, work: Callable[[Transaction], T], deadline: float | None = None) -> T:
        """Commit all of `work`, or raise having changed nothing: `WriteFailed`, or its own error.

        It may be rolled back, so it must act only through the transaction.
        Cancelling the caller does not cut it short.
        """
        if self._writer is None:
            raise WriteFailed("the database is closed")
        try:
            return await self._writer.submit(work, deadline or write_deadline())
        except sqlite3.OperationalError as error:
            raise WriteFailed(str(error)) from error

    async def execute(self, sql: str, parameters: Parameters) -> None:
        """Write with one statement."""
        await self.write(lambda transaction: transaction.run(sql, parameters))

    async def empty_the_log(self) -> None:
        """Clear the write-ahead log, which keeps old copies of rows, if no read is on."""
        if self._writer:
            with suppress(sqlite3.OperationalError):
                await self._writer.call(
                    lambda connection: connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()
                )
