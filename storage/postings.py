"""Which Discord messages belong to a table, so that a restart can pick them up."""

from dataclasses import dataclass

from storage.database import Database
from storage.tables import UNSETTLED


@dataclass(frozen=True, slots=True)
class Posting:
    """Where a table is on Discord, and how current that message is."""

    message_id: int | None = None
    shown_revision: int | None = None


class PostingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unsettled(self) -> dict[int, Posting]:
        rows = await self._database.read(
            f"SELECT id, message_id, shown_revision FROM tables WHERE {UNSETTLED}"
        )
        return {table_id: Posting(*posting) for table_id, *posting in rows}

    async def save(self, table_id: int, posting: Posting) -> None:
        await self._database.execute(
            "UPDATE tables SET message_id = ?, shown_revision = ? WHERE id = ?",
            (posting.message_id, posting.shown_revision, table_id),
        )

    async def pings(self) -> dict[int, tuple[int, int]]:
        """The message id and step of each table's standing turn ping."""
        rows = await self._database.read(
            f"SELECT id, ping_id, ping_step FROM tables WHERE ({UNSETTLED}) AND ping_id IS NOT NULL"
        )
        return {table_id: (ping_id, step) for table_id, ping_id, step in rows}

    async def save_ping(self, table_id: int, ping_id: int | None, step: int | None) -> None:
        await self._database.execute(
            "UPDATE tables SET ping_id = ?, ping_step = ? WHERE id = ?", (ping_id, step, table_id)
        )

    async def fleeting(self) -> list[tuple[int, int, float]]:
        """The channel and id of each message that is to be removed, and when."""
        rows = await self._database.read("SELECT channel_id, id, remove_at FROM fleeting_messages")
        return [(channel_id, message_id, at) for channel_id, message_id, at in rows]

    async def save_fleeting(self, channel_id: int, message_id: int, remove_at: float) -> None:
        await self._database.execute(
            "INSERT INTO fleeting_messages (channel_id, id, remove_at) VALUES (?, ?, ?)",
            (channel_id, message_id, remove_at),
        )

    async def drop_fleeting(self, message_id: int) -> None:
        await self._database.execute("DELETE FROM fleeting_messages WHERE id = ?", (message_id,))
