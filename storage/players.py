"""How SQL finds a person, and what they are called."""

from model.table import Person
from storage.database import Database

# NULL for someone who has never played on the server, or who asked to be forgotten.
PLAYER_KEY = "(SELECT key FROM players WHERE user_id = :user AND guild_id = :guild)"


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rename(self, guild_id: int, person: Person) -> None:
        """Stores nothing about someone who has never played here."""
        renamed = "guild_id = ? AND user_id = ? AND (name, username) != (?, ?)"
        names = person.name, person.username
        values = (guild_id, person.user_id, *names)
        if await self._database.read(f"SELECT 1 FROM players WHERE {renamed}", values):
            await self._database.execute(
                f"UPDATE players SET name = ?, username = ? WHERE {renamed}", (*names, *values)
            )
