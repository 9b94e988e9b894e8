"""Runs writes on one thread. Writes that are waiting at the same time share a commit."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from storage.errors import StorageUnavailable
from storage.transaction import Transaction

T = TypeVar("T")


@dataclass(slots=True)
class _Write:
    work: Callable[[Transaction], Any]
    deadline: float
    outcome: asyncio.Future[Any]
    result: object = None
    error: Exception | None = None

    def settle(self, shared_error: Exception | None = None) -> None:
        if self.outcome.cancelled():
            return
        if error := shared_error or self.error:
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(self.result)


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.before_commit: Callable[[], None] = lambda: None  # raises to roll the commit back
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Write] = []
        self._draining: asyncio.Task[None] | None = None

    async def call(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Run `job` on the writer's thread. Jobs run one at a time."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, self._connection)

    def submit(self, work: Callable[[Transaction], T], deadline: float) -> asyncio.Future[T]:
        write = _Write(work, deadline, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return write.outcome

    async def close(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        await self.call(sqlite3.Connection.close)
        self._thread.shutdown()

    async def _drain(self) -> None:
        while self._waiting:
            waiting, self._waiting, now = self._waiting, [], time.perf_counter()
            for write in waiting:
                if now >= write.deadline:
                    write.settle(StorageUnavailable("the database is locked or busy"))
            if batch := [write for write in waiting if now < write.deadline]:
                await self._write(batch)

    async def _write(self, batch: list[_Write]) -> None:
        failure = None
        try:
            if not await self.call(lambda connection: self._commit(batch, connection)):
                self._waiting[:0] = batch
                return
        except Exception as error:
            failure = error
        for write in batch:
            write.settle(failure)

    def _commit(self, batch: list[_Write], connection: sqlite3.Connection) -> bool:
        """Returns False, having run nothing, if another program has locked the database."""
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return False
            raise
        transaction = Transaction(connection)
        with connection:  # commits, which releases every savepoint, or else rolls back
            for write in batch:
                connection.execute("SAVEPOINT write")
                try:
                    write.result = write.work(transaction)
                except Exception as error:
                    if not connection.in_transaction:  # a full disk rolls back the whole batch
                        raise
                    write.error = error
                    connection.execute("ROLLBACK TO write")
            self.before_commit()
        return True
