"""What a server has chosen: its settings, its default rules and pace, and its language."""

import json
from collections.abc import Callable
from typing import Any

from engine.settings import ServerSettings
from engine.table.config import TableConfig
from storage.database import Database
from storage.saved_rules import read_rules, written_rules
from storage.transaction import Row, Transaction

_COLUMNS = ", ".join(ServerSettings._fields)
_SETTINGS = f"SELECT {_COLUMNS} FROM server_settings WHERE guild_id = ?"
_DEFAULTS = "SELECT preset, rules, pace FROM server_defaults WHERE guild_id = ?"


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._languages: dict[int, str] = {}  # in memory, as every public message reads one

    async def load(self) -> None:
        rows = await self._database.read("SELECT guild_id, language FROM server_languages")
        self._languages = {row["guild_id"]: row["language"] for row in rows}

    async def settings(self, guild_id: int) -> ServerSettings:
        return _settings(await self._database.read(_SETTINGS, (guild_id,)))

    async def change_settings(self, guild_id: int, **changes: Any) -> None:
        def work(transaction: Transaction) -> None:
            new = settings_in(transaction, guild_id)._replace(**changes)
            transaction.run(
                f"""REPLACE INTO server_settings (guild_id, {_COLUMNS})
                    VALUES (:guild, :{", :".join(new._fields)})""",
                new._asdict() | {"guild": guild_id, "channel_ids": json.dumps(new.channel_ids)},
            )

        await self._database.write(work)

    async def defaults(self, guild_id: int) -> TableConfig:
        return _defaults(await self._database.read(_DEFAULTS, (guild_id,)))

    async def change_defaults(
        self, guild_id: int, edit: Callable[[TableConfig], TableConfig]
    ) -> TableConfig:
        def work(transaction: Transaction) -> TableConfig:
            config = edit(_defaults(transaction.run(_DEFAULTS, (guild_id,))))
            transaction.run(
                "REPLACE INTO server_defaults (guild_id, preset, rules, pace) VALUES (?, ?, ?, ?)",
                (guild_id, config.preset, written_rules(config.rules), config.pace),
            )
            return config

        return await self._database.write(work)

    async def claim_the_welcome(self, guild_id: int) -> bool:
        """True only the first time."""
        claim = "INSERT OR IGNORE INTO welcomes VALUES (?) RETURNING guild_id"
        return bool(await self._database.write(lambda one: one.run(claim, (guild_id,))))

    def language(self, guild_id: int) -> str | None:
        return self._languages.get(guild_id)

    async def set_language(self, guild_id: int, language: str) -> None:
        await self._database.execute(
            "REPLACE INTO server_languages VALUES (?, ?)", (guild_id, language)
        )
        self._languages[guild_id] = language

    async def set_language_if_none(self, guild_id: int, language: str) -> None:
        await self._database.execute(
            "INSERT OR IGNORE INTO server_languages VALUES (?, ?)", (guild_id, language)
        )
        self._languages.setdefault(guild_id, language)

    def erased(self, guild_id: int) -> None:
        self._languages.pop(guild_id, None)


def settings_in(transaction: Transaction, guild_id: int) -> ServerSettings:
    return _settings(transaction.run(_SETTINGS, (guild_id,)))


def _settings(rows: list[Row]) -> ServerSettings:
    if not rows:
        return ServerSettings()
    values = dict(rows[0])
    flags = [name for name, usual in ServerSettings()._asdict().items() if isinstance(usual, bool)]
    values |= {name: bool(values[name]) for name in flags}
    values["channel_ids"] = tuple(json.loads(values["channel_ids"]))
    return ServerSettings(**values)


def _defaults(rows: list[Row]) -> TableConfig:
    if not rows:
        return TableConfig()
    return TableConfig(rows[0]["preset"], read_rules(rows[0]["rules"]), rows[0]["pace"])
