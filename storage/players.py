"""How SQL finds a person, and what they are called."""

from model.table import Person
from storage.connection import Row, Transaction
from storage.database import Database

# NULL for someone who has never played on the server, or who asked to be forgotten.
PLAYER_KEY = "(SELECT key FROM players WHERE user_id = :user AND guild_id = :guild)"
# The fields of a `Person`, from a row of `players`.
PERSON = """user_id, name, username, EXISTS (
    SELECT 1 FROM players AS other WHERE other.guild_id = players.guild_id
    AND other.name = players.name COLLATE NOCASE AND other.key != players.key) AS has_namesake"""


def person_in(row: Row) -> Person:
    return Person(row["user_id"], row["name"], row["username"], bool(row["has_namesake"]))


def note_players(transaction: Transaction, guild_id: int, people: list[Person]) -> None:
    transaction.run_many(
        """INSERT INTO players (guild_id, user_id, name, username) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET name = excluded.name, username = excluded.username""",
        [(guild_id, one.user_id, one.name, one.username) for one in people],
    )


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has_namesake(self, guild_id: int, person: Person) -> bool:
        others = (
            "SELECT 1 FROM players WHERE guild_id = ? AND name = ? COLLATE NOCASE AND user_id != ?"
        )
        return bool(await self._database.read(others, (guild_id, person.name, person.user_id)))

    async def rename(self, guild_id: int, person: Person) -> None:
        """Stores nothing about someone who has never played here."""
        renamed = "guild_id = ? AND user_id = ? AND (name, username) != (?, ?)"
        names = person.name, person.username
        values = (guild_id, person.user_id, *names)
        if await self._database.read(f"SELECT 1 FROM players WHERE {renamed}", values):
            await self._database.execute(
                f"UPDATE players SET name = ?, username = ? WHERE {renamed}", (*names, *values)
            )
