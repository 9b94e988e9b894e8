"""The rules and pace that a server's tables start with."""

from collections.abc import Callable

from storage.connection import Row, Transaction
from storage.database import Database
from storage.model import Setup
from storage.tables import read_rules, written_rules

_SELECT = "SELECT preset, rules, pace FROM server_defaults WHERE guild_id = ?"


class DefaultsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int) -> Setup:
        return _setup(await self._database.read(_SELECT, (guild_id,)))

    async def change(self, guild_id: int, edit: Callable[[Setup], Setup]) -> Setup:
        def work(transaction: Transaction) -> Setup:
            setup = edit(_setup(transaction.run(_SELECT, (guild_id,))))
            transaction.run(
                "REPLACE INTO server_defaults (guild_id, preset, rules, pace) VALUES (?, ?, ?, ?)",
                (guild_id, setup.preset, written_rules(setup.rules), setup.pace),
            )
            return setup

        return await self._database.write(work)


def _setup(rows: list[Row]) -> Setup:
    if not rows:
        return Setup()
    return Setup(rows[0]["preset"], read_rules(rows[0]["rules"]), rows[0]["pace"])
