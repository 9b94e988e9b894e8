"""What a write is given to run its SQL with."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]


class Transaction:
    """Used on the writer's thread. It returns rows and never a cursor.

    If another thread freed a cursor, that would reset a cached statement which may be in use.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def run(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._connection.executemany(sql, rows).close()
