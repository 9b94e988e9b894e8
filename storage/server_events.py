"""The server event of each scheduled tournament, as the bot last wrote it."""

from typing import NamedTuple

from storage.database import BaseStore


class ServerEvent(NamedTuple):
    tournament_id: int
    guild_id: int
    event_id: int | None  # None once someone has deleted it
    name: str
    starts_at: float


class ServerEventStore(BaseStore):
    async def all(self) -> list[ServerEvent]:
        rows = await self._database.read("SELECT * FROM server_events")
        return [ServerEvent(*row) for row in rows]

    async def save(self, event: ServerEvent) -> None:
        await self._database.execute("REPLACE INTO server_events VALUES (?, ?, ?, ?, ?)", event)

    async def drop(self, tournament_id: int) -> None:
        sql = "DELETE FROM server_events WHERE tournament_id = ?"
        await self._database.execute(sql, (tournament_id,))
