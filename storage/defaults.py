"""The rules and pace that a server's tables start with."""

from collections.abc import Callable

from engine.table.config import TableConfig
from storage.database import Database
from storage.tables import read_rules, written_rules
from storage.transaction import Row, Transaction

_SELECT = "SELECT preset, rules, pace FROM server_defaults WHERE guild_id = ?"


class DefaultsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int) -> TableConfig:
        return _config_in(await self._database.read(_SELECT, (guild_id,)))

    async def change(
        self, guild_id: int, edit: Callable[[TableConfig], TableConfig]
    ) -> TableConfig:
        def work(transaction: Transaction) -> TableConfig:
            config = edit(_config_in(transaction.run(_SELECT, (guild_id,))))
            transaction.run(
                "REPLACE INTO server_defaults (guild_id, preset, rules, pace) VALUES (?, ?, ?, ?)",
                (guild_id, config.preset, written_rules(config.rules), config.pace),
            )
            return config

        return await self._database.write(work)


def _config_in(rows: list[Row]) -> TableConfig:
    if not rows:
        return TableConfig()
    return TableConfig(rows[0]["preset"], read_rules(rows[0]["rules"]), rows[0]["pace"])
