"""The queue of writes. Those that wait together share one trip to the thread, and one commit."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar

from storage.connection import Connection, Transaction
from storage.errors import WriteFailed

T = TypeVar("T")

GATHER_TURNS = 8  # of the event loop: an idle one gets through them at once
GATHER_SECONDS = 0.03


@dataclass(slots=True)
class _Write:
    work: Callable[[Transaction], Any]
    deadline: float
    outcome: asyncio.Future[Any]

    def succeed(self, result: object) -> None:
        if not self.outcome.cancelled():
            self.outcome.set_result(result)

    def fail(self, error: Exception) -> None:
        if not self.outcome.cancelled():
            self.outcome.set_exception(error)


class _Busy(Exception):
    """Another program holds the database."""


class _Failed(NamedTuple):
    error: Exception


class Writer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: list[_Write] = []
        self._draining: asyncio.Task[None] | None = None

    def submit(self, work: Callable[[Transaction], T], deadline: float) -> asyncio.Future[T]:
        write = _Write(work, deadline, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if self._draining is None or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return write.outcome

    async def finish(self) -> None:
        if self._draining:
            await asyncio.wait([self._draining])

    async def _drain(self) -> None:
        while self._waiting:
            await _let_others_join()
            if batch := self._take_those_in_time():
                await self._write(batch)

    async def _write(self, batch: list[_Write]) -> None:
        try:
            results = await self._connection.call(partial(_write_all, batch))
        except Exception as error:
            results = [_Failed(error)] * len(batch)
        again = []
        for write, result in zip(batch, results, strict=True):
            if not isinstance(result, _Failed):
                write.succeed(result)
            elif _must_wait(result):
                again.append(write)
            else:
                write.fail(result.error)
        self._waiting[:0] = again

    def _take_those_in_time(self) -> list[_Write]:
        waiting, self._waiting, now = self._waiting, [], time.perf_counter()
        for write in waiting:
            if now >= write.deadline:
                write.fail(WriteFailed("the database is locked or busy"))
        return [write for write in waiting if now < write.deadline]


async def _let_others_join() -> None:
    """A commit costs far more than a move in it, so presses under way may catch this one."""
    enough = time.perf_counter() + GATHER_SECONDS
    for _ in range(GATHER_TURNS):
        await asyncio.sleep(0)
        if time.perf_counter() >= enough:
            return


def _write_all(batch: list[_Write], connection: sqlite3.Connection) -> list[object]:
    """Each write's result. A batch that fails is halved, until those at fault are alone."""
    try:
        return _transact(batch, connection)
    except Exception as error:
        if len(batch) == 1 or isinstance(error, _Busy):
            return [_Failed(error)] * len(batch)
    half = len(batch) // 2
    earlier = _write_all(batch[:half], connection)
    if _must_wait(earlier[-1]):  # so the later ones must too, or they would overtake it
        return earlier + earlier[-1:] * (len(batch) - half)
    return earlier + _write_all(batch[half:], connection)


def _must_wait(result: object) -> bool:
    return isinstance(result, _Failed) and isinstance(result.error, _Busy)


def _transact(batch: list[_Write], connection: sqlite3.Connection) -> list[object]:
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise _Busy from None
        raise
    transaction = Transaction(connection)
    with connection:  # commits, or else rolls back
        results = [write.work(transaction) for write in batch]
        transaction.flush()
    return results
