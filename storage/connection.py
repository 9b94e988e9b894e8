"""A connection to SQLite, and what work on its thread may do with it."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar, cast

import aiosqlite

T = TypeVar("T")
Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]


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


class Connection(aiosqlite.Connection):
    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` on the connection's thread, which does one job at a time, each to its end.

        A trip there for every statement would make a busy event loop the limit on all writing.
        """
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]
