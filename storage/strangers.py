"""Whom a person won't be matched with, and when they last walked out on strangers."""

from engine.places import STRANGERS
from engine.table.table import MISSES_TO_LOSE_SEAT
from engine.table.timing import WALKOUTS_COUNT_FOR
from storage.database import BaseStore
from storage.players import KEY_OF


class StrangerStore(BaseStore):
    async def set_avoided(self, user_id: int, other_id: int, *, avoided: bool) -> None:
        await self._database.execute(
            "INSERT OR IGNORE INTO avoided VALUES (?, ?)"
            if avoided
            else "DELETE FROM avoided WHERE user_id = ? AND other_id = ?",
            (user_id, other_id),
        )

    async def avoided_by(self, user_id: int) -> frozenset[int]:
        rows = await self._database.read(
            "SELECT other_id FROM avoided WHERE user_id = ?", (user_id,)
        )
        return frozenset(other_id for (other_id,) in rows)

    async def walkouts(self, user_id: int, now: float) -> list[float]:
        """Of those that still count: when they left a game, or one ended while they were away."""
        rows = await self._database.read(
            f"""SELECT IIF(has_left, until - ?, ended_at) AS moment FROM seats
                JOIN tables ON id = seats.table_id
                LEFT JOIN table_notes AS note ON note.table_id = id
                    AND note.player_key = seats.player_key AND what = 'walked_out'
                WHERE seats.player_key = {KEY_OF} AND (has_left OR missed >= ?) AND moment > ?""",
            (WALKOUTS_COUNT_FOR, user_id, STRANGERS, MISSES_TO_LOSE_SEAT, now - WALKOUTS_COUNT_FOR),
        )
        return [moment for (moment,) in rows]
