"""The two connections to the database, one to write and one to read, and its lock."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import BaseFileLock, FileLock, Timeout

from storage.errors import CannotOpen, StorageUnavailable, cannot_use
from storage.integrity import RESTORE, FileGuard, check_files, check_pages, fault_in
from storage.migrate import migrate, usable_version
from storage.transaction import Parameters, Row, Transaction
from storage.writer import Writer

WRITE_PATIENCE_SECONDS = 2.0
LOG_RETRY_SECONDS = 30
_BUSY_WAIT_SECONDS = 0.1
_OLDEST_SQLITE = (3, 35, 5)  # for RETURNING, and a DROP COLUMN that is safe
_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"

T = TypeVar("T")


def write_deadline(patience: float | None = None) -> float:
    """When to give up on a write that begins now, in time to answer the player."""
    return time.perf_counter() + (patience or WRITE_PATIENCE_SECONDS) - _BUSY_WAIT_SECONDS


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: Writer | None = None
        self._reader: aiosqlite.Connection | None = None
        self._guard: FileGuard | None = None
        self._truncating: asyncio.Task[bool] | None = None

    async def open(self) -> None:
        """Connect, creating the file if need be, and bring its schema up to date."""
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise CannotOpen(
                f"The bot needs SQLite 3.35.5 or later and Python has {sqlite3.sqlite_version}, "
                "so install the bot with a newer Python or on a newer system."
            )
        path = self.path.resolve()
        try:
            check_files(path)
            if not path.exists():
                path.touch(mode=0o600)  # it reveals every hand; its log gets the same mode
            connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._writer = Writer(connection)
            await self._writer.call(self._prepare)
            self._reader = await aiosqlite.connect(path, isolation_level=None)
            self._reader.row_factory = Row
            await self._reader.execute_fetchall("PRAGMA user_version")  # so that it opens the log
            self._guard = FileGuard(path)
            self._writer.before_commit = self._guard.check_file
        except (sqlite3.Error, OSError, CannotOpen) as error:
            await self.close()
            fault = fault_in(error, path)
            raise cannot_use(path, f"{fault}, so {RESTORE}" if fault else error) from error

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = usable_version(connection)
        check_pages(connection, self.path)
        # FULL keeps every commit through a power cut. On macOS that takes fullfsync too.
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON;"
            "PRAGMA temp_store = MEMORY;"  # or the savepoints of a large batch go to a file
            "PRAGMA secure_delete = ON;"  # so that a forgotten name leaves the file too
        )
        migrate(connection, version, self.path.resolve())
        connection.executescript(f"PRAGMA busy_timeout = {_BUSY_WAIT_SECONDS * 1000:.0f}")
        connection.row_factory = Row

    async def close(self) -> None:
        """Finishes the queued writes first."""
        writer, self._writer = self._writer, None
        if writer:
            await writer.close()
        reader, self._reader = self._reader, None
        if reader:
            await reader.close()
        guard, self._guard = self._guard, None
        if guard:
            guard.close()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Raises `StorageUnavailable` too, if the database can't be used."""
        if not (self._reader and self._guard):
            raise StorageUnavailable("the database is closed")
        with self._guard.translating_errors():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def read_value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None if there is no row."""
        rows = await self.read(sql, parameters)
        return rows[0][0] if rows else None

    async def write(self, work: Callable[[Transaction], T], deadline: float | None = None) -> T:
        """Commit all of `work`, or change nothing and raise `StorageUnavailable` or its own error.

        It may be rolled back, so it must act only through the transaction. Cancelling the caller
        does not cut it short.
        """
        if not (self._writer and self._guard):
            raise StorageUnavailable("the database is closed")
        with self._guard.translating_errors():
            return await self._writer.submit(work, deadline or write_deadline())

    async def execute(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Write with one statement. Returns the rows of its RETURNING clause."""
        return await self.write(lambda transaction: transaction.run(sql, parameters))

    async def truncate_wal(self) -> bool:
        """Clear the write-ahead log, which keeps old copies of rows.

        If a reader is in the way, it returns False and retries in the background.
        """
        is_busy = True
        if self._writer and (guard := self._guard):
            with suppress(StorageUnavailable), guard.translating_errors():
                await self._writer.call(lambda _: guard.check_file())
                [(is_busy, *_)] = await self._writer.call(
                    lambda connection: Transaction(connection).run(_CHECKPOINT)
                )
        if is_busy and self._writer:
            asyncio.get_running_loop().call_later(LOG_RETRY_SECONDS, self._retry_truncating)
        return not is_busy

    def _retry_truncating(self) -> None:
        if self._writer and (self._truncating is None or self._truncating.done()):
            self._truncating = asyncio.create_task(self.truncate_wal())


class BaseStore:
    """The queries about one subject."""

    def __init__(self, database: Database) -> None:
        self._database = database


def lock_database(path: Path) -> BaseFileLock:
    """Keep other processes out, or raise `CannotOpen`. A process may take its own lock again.

    The system drops the lock when its process dies, however it dies.
    """
    try:
        if not path.resolve().parent.is_dir():
            raise cannot_use(path, "its folder does not exist, so make it or change DATABASE_PATH")
        if path.is_dir():
            raise cannot_use(path, "it is a folder, and DATABASE_PATH must name a file")
        lock = FileLock(f"{path.resolve()}-lock", is_singleton=True, thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise cannot_use(path, "another process is running on it, so stop that one first") from None
    except OSError as error:
        raise cannot_use(path, f"its lock file can't be made ({error.strerror})") from error
    return lock
