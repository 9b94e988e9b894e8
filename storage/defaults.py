"""The rules and pace that a server's tables start with."""

from collections.abc import Callable

from engine.table.config import Terms
from storage.connection import Row, Transaction
from storage.database import Database
from storage.tables import read_rules, written_rules

_SELECT = "SELECT preset, rules, pace FROM server_defaults WHERE guild_id = ?"


class DefaultsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int) -> Terms:
        return _terms(await self._database.read(_SELECT, (guild_id,)))

    async def change(self, guild_id: int, edit: Callable[[Terms], Terms]) -> Terms:
        def work(transaction: Transaction) -> Terms:
            terms = edit(_terms(transaction.run(_SELECT, (guild_id,))))
            transaction.run(
                "REPLACE INTO server_defaults (guild_id, preset, rules, pace) VALUES (?, ?, ?, ?)",
                (guild_id, terms.preset, written_rules(terms.rules), terms.pace),
            )
            return terms

        return await self._database.write(work)


def _terms(rows: list[Row]) -> Terms:
    if not rows:
        return Terms()
    return Terms(rows[0]["preset"], read_rules(rows[0]["rules"]), rows[0]["pace"])
