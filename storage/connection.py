"""What a write may do with its connection to SQLite."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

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
