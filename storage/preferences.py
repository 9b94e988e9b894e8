"""People's preferences. They are kept in memory too, as every hand and ping reads them."""

import asyncio
from collections.abc import Iterable
from typing import Any

from model.preferences import Preferences
from storage.database import Database

_COLUMNS = ", ".join(Preferences._fields)


class PreferenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._chosen: dict[int, Preferences] = {}
        self._one_at_a_time = asyncio.Lock()

    async def load(self) -> None:
        rows = await self._database.read(f"SELECT user_id, {_COLUMNS} FROM preferences")
        self._chosen = {user_id: Preferences(*values) for user_id, *values in rows}

    def of(self, user_id: int) -> Preferences:
        return self._chosen.get(user_id, Preferences())

    def pingable(self, user_ids: Iterable[int]) -> list[int]:
        return [user_id for user_id in user_ids if self.of(user_id).pings != "never"]

    async def change(self, user_id: int, **changes: Any) -> None:
        async with self._one_at_a_time:  # or one change could undo another
            new = self.of(user_id)._replace(**changes)
            await self._database.execute(
                f"REPLACE INTO preferences (user_id, {_COLUMNS}) VALUES (?{', ?' * len(new)})",
                (user_id, *new),
            )
            self._chosen[user_id] = new

    async def forget(self, user_id: int) -> None:
        async with self._one_at_a_time:
            await self._database.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
            self._chosen.pop(user_id, None)
