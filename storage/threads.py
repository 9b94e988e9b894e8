"""The threads that the bot has made and has yet to archive."""

from typing import NamedTuple

from storage.database import Database


class BotThread(NamedTuple):
    id: int
    guild_id: int
    tournament_id: int | None = None
    table_number: int | None = None


class ThreadStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> list[BotThread]:
        rows = await self._database.read(f"SELECT {', '.join(BotThread._fields)} FROM threads")
        return [BotThread(*row) for row in rows]

    async def save(self, thread: BotThread) -> None:
        await self._database.execute("INSERT INTO threads VALUES (?, ?, ?, ?)", thread)

    async def drop(self, thread_id: int) -> None:
        await self._database.execute("DELETE FROM threads WHERE id = ?", (thread_id,))
