"""The bot's messages and threads on Discord, so that a restart can pick them up."""

from dataclasses import dataclass
from typing import NamedTuple

from storage.database import BaseStore
from storage.tables import UNSETTLED


@dataclass(frozen=True, slots=True)
class StoredMessage:
    """A table's or tournament's message, and the revision that it shows."""

    message_id: int | None = None
    shown_revision: int | None = None


class DealPing(NamedTuple):
    id: int
    channel_id: int
    table_id: int
    remove_at: float


class BotThread(NamedTuple):
    """A thread that the bot has made and has yet to archive."""

    id: int
    guild_id: int
    tournament_id: int | None = None
    table_number: int | None = None


class MessageStore(BaseStore):
    async def unsettled(self) -> dict[int, StoredMessage]:
        rows = await self._database.read(
            f"SELECT id, message_id, shown_revision FROM tables WHERE {UNSETTLED}"
        )
        return {table_id: StoredMessage(*stored) for table_id, *stored in rows}

    async def save(self, table_id: int, stored: StoredMessage) -> None:
        await self._database.execute(
            "UPDATE tables SET message_id = ?, shown_revision = ? WHERE id = ?",
            (stored.message_id, stored.shown_revision, table_id),
        )

    async def pings(self) -> dict[int, tuple[int, int]]:
        """The message id and step of each table's current turn ping."""
        rows = await self._database.read(
            f"SELECT id, ping_id, ping_step FROM tables WHERE ({UNSETTLED}) AND ping_id IS NOT NULL"
        )
        return {table_id: (ping_id, step) for table_id, ping_id, step in rows}

    async def save_ping(self, table_id: int, ping_id: int | None, step: int | None) -> None:
        await self._database.execute(
            "UPDATE tables SET ping_id = ?, ping_step = ? WHERE id = ?", (ping_id, step, table_id)
        )

    async def deal_pings(self) -> list[DealPing]:
        rows = await self._database.read(f"SELECT {', '.join(DealPing._fields)} FROM deal_pings")
        return [DealPing(*row) for row in rows]

    async def save_deal_ping(self, ping: DealPing) -> None:
        await self._database.execute("REPLACE INTO deal_pings VALUES (?, ?, ?, ?)", ping)

    async def drop_deal_ping(self, ping: DealPing) -> None:
        await self._database.execute("DELETE FROM deal_pings WHERE id = ?", (ping.id,))

    async def threads(self) -> list[BotThread]:
        rows = await self._database.read(f"SELECT {', '.join(BotThread._fields)} FROM threads")
        return [BotThread(*row) for row in rows]

    async def save_thread(self, thread: BotThread) -> None:
        await self._database.execute("INSERT INTO threads VALUES (?, ?, ?, ?)", thread)

    async def drop_thread(self, thread_id: int) -> None:
        await self._database.execute("DELETE FROM threads WHERE id = ?", (thread_id,))
