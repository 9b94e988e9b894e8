"""Players: one row for each person on each server. Other tables refer to it by `key`."""

import json

from engine.places import NO_SERVER
from engine.table.table import FORGOTTEN, Person
from storage.database import BaseStore
from storage.transaction import Row, Transaction

# NULL for someone who has never played on the server, or who asked to be forgotten.
PLAYER_KEY = "(SELECT key FROM players WHERE user_id = :user AND guild_id = :guild)"
KEY_OF = "(SELECT key FROM players WHERE user_id = ? AND guild_id = ?)"
# The fields of a `Person`, from a row of `players`.
PERSON = """user_id, name, username, EXISTS (
    SELECT 1 FROM players AS other WHERE other.guild_id = players.guild_id AND other.guild_id != 0
    AND other.name = players.name COLLATE NOCASE AND other.key != players.key) AS has_namesake"""


def person_in(row: Row) -> Person:
    if not row["user_id"]:
        return FORGOTTEN
    return Person(row["user_id"], row["name"], row["username"], bool(row["has_namesake"]))


def note_players(transaction: Transaction, guild_id: int, people: list[Person]) -> None:
    transaction.run_many(
        """INSERT INTO players (guild_id, user_id, name, username) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET name = excluded.name, username = excluded.username""",
        [(guild_id, one.user_id, one.name, one.username) for one in people if one.user_id],
    )


class PlayerStore(BaseStore):
    async def has_namesake(self, guild_id: int, person: Person) -> bool:
        others = (
            "SELECT 1 FROM players WHERE guild_id = ? AND name = ? COLLATE NOCASE AND user_id != ?"
        )
        values = guild_id, person.name, person.user_id
        return guild_id != NO_SERVER and bool(await self._database.read(others, values))

    async def rename(self, guild_id: int, person: Person) -> None:
        """Update a player's name and mark them present. It adds no row for a non-player."""
        renamed = "guild_id = ? AND user_id = ? AND (name, username, absent) != (?, ?, 0)"
        names = person.name, person.username
        values = (guild_id, person.user_id, *names)
        if await self._database.read(f"SELECT 1 FROM players WHERE {renamed}", values):
            await self._database.execute(
                f"UPDATE players SET name = ?, username = ?, absent = 0 WHERE {renamed}",
                (*names, *values),
            )

    async def some_absent(self, guild_id: int, most: int) -> list[int]:
        rows = await self._database.read(
            """SELECT user_id FROM players WHERE guild_id = ? AND absent AND user_id
               ORDER BY random() LIMIT ?""",
            (guild_id, most),
        )
        return [user_id for (user_id,) in rows]

    async def note_membership(self, guild_id: int, asked: list[int], absent: list[int]) -> bool:
        """Returns whether anyone had come or gone."""
        values = {"guild": guild_id, "asked": json.dumps(asked), "absent": json.dumps(absent)}
        wrong = """guild_id = :guild AND user_id IN (SELECT value FROM json_each(:asked))
                   AND absent != (user_id IN (SELECT value FROM json_each(:absent)))"""
        if not await self._database.read(f"SELECT 1 FROM players WHERE {wrong}", values):
            return False
        await self._database.execute(
            f"UPDATE players SET absent = NOT absent WHERE {wrong}", values
        )
        return True
