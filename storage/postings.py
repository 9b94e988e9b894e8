"""Which Discord messages belong to a table, so that a restart can pick them up."""

from model.table import Posting
from storage.database import Database
from storage.tables import UNSETTLED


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
