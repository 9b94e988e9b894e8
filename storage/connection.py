"""A connection to SQLite, and what work on its thread may do with it."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar, cast

import aiosqlite

T = TypeVar("T")
Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]

MOST_ROWS = 32  # in one statement; each number of rows takes a place in the statement cache


class Transaction:
    """Used on the writing connection's thread. It hands out rows and never a cursor.

    A cursor that another thread frees resets its cached statement, which may be running again.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._gathered: defaultdict[str, list[Sequence[object]]] = defaultdict(list)

    def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        self.flush()
        return self._connection.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self.flush()
        self._connection.executemany(sql, rows).close()

    def gather(self, sql: str, row: Sequence[object]) -> None:
        """Add a row to the `VALUES {}` in `sql`, which runs before any statement that is `run`.

        Each statement makes this thread and the event loop trade the interpreter, so the moves of
        many tables share one. Gathered statements must not depend on each other's order.
        """
        self._gathered[sql].append(row)

    def flush(self) -> None:
        while self._gathered:
            sql, rows = self._gathered.popitem()
            marks = f"({', '.join('?' * len(rows[0]))})"
            for start in range(0, len(rows), MOST_ROWS):
                some = rows[start : start + MOST_ROWS]
                statement = sql.format(", ".join([marks] * len(some)))
                self._connection.execute(statement, list(chain(*some))).close()


class Connection(aiosqlite.Connection):
    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` on the connection's thread, which does one job at a time, each to its end.

        A trip there for every statement would make a busy event loop the limit on all writing.
        """
        return cast(T, await self._execute(work, self._conn))  # type: ignore[no-untyped-call]
