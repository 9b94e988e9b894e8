"""Who wants a ping when someone on their server is looking for a game."""

import json
from collections.abc import Collection

from engine.table.table import Person
from storage.database import BaseStore
from storage.players import KEY_OF, note_players
from storage.transaction import Transaction


class GameAlertStore(BaseStore):
    async def subscribe(self, guild_id: int, person: Person) -> None:
        def work(transaction: Transaction) -> None:
            note_players(transaction, guild_id, [person])
            transaction.run(
                f"INSERT OR IGNORE INTO game_alerts (player_key) VALUES ({KEY_OF})",
                (person.user_id, guild_id),
            )

        await self._database.write(work)

    async def unsubscribe(self, guild_id: int, user_id: int) -> None:
        await self._database.execute(
            f"DELETE FROM game_alerts WHERE player_key = {KEY_OF}", (user_id, guild_id)
        )

    async def not_pinged_since(self, guild_id: int, since: float) -> list[int]:
        """Their user ids, with whoever has gone longest without a ping first."""
        rows = await self._database.read(
            """SELECT user_id FROM players JOIN game_alerts ON player_key = key
               WHERE guild_id = ? AND pinged_at <= ? AND NOT absent ORDER BY pinged_at""",
            (guild_id, since),
        )
        return [user_id for (user_id,) in rows]

    async def note_pinged(self, guild_id: int, user_ids: Collection[int], now: float) -> None:
        await self._database.execute(
            """UPDATE game_alerts SET pinged_at = ? WHERE player_key IN (SELECT key FROM players
               WHERE guild_id = ? AND user_id IN (SELECT value FROM json_each(?)))""",
            (now, guild_id, json.dumps(list(user_ids))),
        )
