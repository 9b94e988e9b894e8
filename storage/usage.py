"""How much a server has played."""

from engine.settings import Usage
from storage.database import BaseStore

# A daily's five deals count as one game.
_GAMES = """tables WHERE guild_id = :guild AND opened_at >= :start AND opened_at < :end
    AND seed IS NOT NULL AND COALESCE(daily_deal, 1) = 1"""


class UsageStore(BaseStore):
    async def between(self, guild_id: int, start: float, end: float) -> Usage:
        """A newcomer is someone who was dealt their first game here in that time."""
        [row] = await self._database.read(
            f"""WITH seen AS (SELECT DISTINCT player_key AS who FROM seats
                    WHERE player_key IS NOT NULL AND table_id IN (SELECT id FROM {_GAMES}))
                SELECT (SELECT COUNT(*) FROM {_GAMES}), COUNT(*), TOTAL(NOT EXISTS (
                    SELECT 1 FROM seats CROSS JOIN tables ON id = table_id
                    WHERE player_key = who AND opened_at < :start AND seed IS NOT NULL))
                FROM seen""",
            {"guild": guild_id, "start": start, "end": end},
        )
        return Usage(*map(int, row))
