"""A server's settings."""

import json
from typing import Any

from engine.settings import ServerSettings
from storage.database import Database
from storage.transaction import Row, Transaction

_COLUMNS = ", ".join(ServerSettings._fields)
_SELECT = f"SELECT {_COLUMNS} FROM server_settings WHERE guild_id = ?"


class ServerSettingsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int) -> ServerSettings:
        return _settings(await self._database.read(_SELECT, (guild_id,)))

    async def change(self, guild_id: int, **changes: Any) -> None:
        def work(transaction: Transaction) -> None:
            new = settings_in(transaction, guild_id)._replace(**changes)
            transaction.run(
                f"""REPLACE INTO server_settings (guild_id, {_COLUMNS})
                    VALUES (:guild, :{", :".join(new._fields)})""",
                new._asdict() | {"guild": guild_id, "channel_ids": json.dumps(new.channel_ids)},
            )

        await self._database.write(work)


def settings_in(transaction: Transaction, guild_id: int) -> ServerSettings:
    return _settings(transaction.run(_SELECT, (guild_id,)))


def _settings(rows: list[Row]) -> ServerSettings:
    if not rows:
        return ServerSettings()
    values = dict(rows[0])
    flags = [name for name, usual in ServerSettings()._asdict().items() if isinstance(usual, bool)]
    values |= {name: bool(values[name]) for name in flags}
    values["channel_ids"] = tuple(json.loads(values["channel_ids"]))
    return ServerSettings(**values)
