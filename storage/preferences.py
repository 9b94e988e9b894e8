"""People's preferences. They are kept in memory too, as every hand and ping reads them."""

import asyncio
from collections.abc import Iterable
from typing import Any

from engine.settings import Preferences
from storage.database import Database
from storage.transaction import Row, Transaction

_COLUMNS = ", ".join(Preferences._fields)
# Only someone who plays on a server is ever pinged.
_PLAYS = "EXISTS (SELECT 1 FROM players WHERE players.user_id = {} AND guild_id != 0)"
MOST_REMEMBERED = 20_000


class PreferenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._chosen: dict[int, Preferences] = {}
        self._seen: dict[int, str] = {}  # app languages that are not in the database yet
        self._one_at_a_time = asyncio.Lock()

    async def load(self) -> None:
        rows = await self._database.read(f"SELECT user_id, {_COLUMNS} FROM preferences")
        self._chosen = {user_id: Preferences(*values) for user_id, *values in rows}

    def of(self, user_id: int) -> Preferences:
        return self._chosen.get(user_id, Preferences())

    def pingable(self, user_ids: Iterable[int]) -> list[int]:
        return [user_id for user_id in user_ids if self.of(user_id).pings != "never"]

    def app_language(self, user_id: int) -> str:
        return self._seen.get(user_id) or self.of(user_id).app_language

    def note_app_language(self, user_id: int, code: str) -> None:
        """In memory only."""
        if len(self._seen) >= MOST_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        self._seen[user_id] = code

    async def store_app_language(self, user_id: int) -> None:
        """Store the noted language, but only for someone who plays on a server."""
        plays = f"SELECT 1 WHERE {_PLAYS.format('?')}"
        if user_id in self._seen and await self._database.read(plays, (user_id,)):
            async with self._one_at_a_time:
                if code := self._seen.get(user_id):  # unless they have just been forgotten
                    await self._save(user_id, self.of(user_id)._replace(app_language=code))
                    self._seen.pop(user_id, None)

    async def change(self, user_id: int, **changes: Any) -> None:
        async with self._one_at_a_time:  # or one change could undo another
            await self._save(user_id, self.of(user_id)._replace(**changes))

    async def _save(self, user_id: int, new: Preferences) -> None:
        await self._database.execute(
            f"REPLACE INTO preferences (user_id, {_COLUMNS}) VALUES (?{', ?' * len(new)})",
            (user_id, *new),
        )
        self._chosen[user_id] = new

    async def forget(self, user_id: int) -> None:
        async with self._one_at_a_time:
            await self._database.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
            self._chosen.pop(user_id, None)
            self._seen.pop(user_id, None)

    async def drop_unneeded(self) -> None:
        """Clear the app language of anyone who plays on no server, and delete all-default rows."""

        def drop(transaction: Transaction) -> list[Row]:
            cleared = transaction.run(
                f"""UPDATE preferences SET app_language = '' WHERE app_language != ''
                    AND NOT {_PLAYS.format("preferences.user_id")} RETURNING user_id"""
            )
            usual = ", ".join("?" * len(Preferences._fields))
            transaction.run(
                f"DELETE FROM preferences WHERE ({_COLUMNS}) = ({usual})", Preferences()
            )
            return cleared

        async with self._one_at_a_time:
            for (user_id,) in await self._database.write(drop):
                self._chosen[user_id] = self.of(user_id)._replace(app_language="")
                if self._chosen[user_id] == Preferences():
                    del self._chosen[user_id]
