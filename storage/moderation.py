"""Whom a server's moderators have hidden from the boards, or barred from play."""

import hmac

from engine.refusals import Refusal
from engine.settings import ModeratedPlayers
from storage.database import Database
from storage.players import KEY_OF


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._key = b""
        self._marks: set[bytes] = set()  # in memory, as every new seat is checked against them

    async def load(self) -> None:
        [(self._key,)] = await self._database.read("SELECT key FROM bar_key")
        self._marks = {mark for (mark,) in await self._database.read("SELECT mark FROM bars")}

    def _mark(self, guild_id: int, user_id: int) -> bytes:
        return hmac.digest(self._key, f"{guild_id}:{user_id}".encode(), "sha256")

    def is_banned(self, guild_id: int, user_id: int) -> bool:
        return bool(self._marks) and self._mark(guild_id, user_id) in self._marks

    def require_not_banned(self, guild_id: int, user_id: int) -> None:
        if self.is_banned(guild_id, user_id):
            raise Refusal("banned")

    async def set_banned(self, guild_id: int, user_id: int, *, banned: bool) -> None:
        mark = self._mark(guild_id, user_id)
        if banned:
            await self._database.execute(
                f"REPLACE INTO bars (mark, guild_id, player_key) VALUES (?, ?, {KEY_OF})",
                (mark, guild_id, user_id, guild_id),
            )
            self._marks.add(mark)
        else:
            await self._database.execute("DELETE FROM bars WHERE mark = ?", (mark,))
            self._marks.discard(mark)

    async def is_hidden(self, guild_id: int, user_id: int) -> bool | None:
        """None for someone who has never played here."""
        sql = "SELECT hidden FROM players WHERE guild_id = ? AND user_id = ?"
        hidden = await self._database.read_value(sql, (guild_id, user_id))
        return None if hidden is None else bool(hidden)

    async def set_hidden(self, guild_id: int, user_id: int, *, hidden: bool) -> None:
        await self._database.execute(
            "UPDATE players SET hidden = ? WHERE guild_id = ? AND user_id = ?",
            (hidden, guild_id, user_id),
        )

    async def moderated(self, guild_id: int) -> ModeratedPlayers:
        hidden = await self._database.read(
            "SELECT user_id FROM players WHERE guild_id = ? AND hidden AND user_id", (guild_id,)
        )
        banned = await self._database.read(
            """SELECT user_id FROM bars LEFT JOIN players ON key = player_key
               WHERE bars.guild_id = ?""",
            (guild_id,),
        )
        return ModeratedPlayers(
            [user_id for (user_id,) in hidden], [user_id for (user_id,) in banned]
        )
