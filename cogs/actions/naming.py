"""Keeps people under their newest names, which Discord gives only with their interactions."""

from contextlib import suppress

from model.table import Person
from storage.errors import WriteFailed
from storage.players import PlayerStore
from tables.service import Tables

MOST_REMEMBERED = 20_000


class Naming:
    def __init__(self, tables: Tables, players: PlayerStore) -> None:
        self._tables = tables
        self._players = players
        self._seen: dict[tuple[int, int], int] = {}  # so that most presses need no query

    async def note(self, guild_id: int, person: Person) -> None:
        key = guild_id, person.user_id
        if self._seen.get(key) == hash(person):
            return
        if len(self._seen) >= MOST_REMEMBERED:
            self._seen.clear()
        with suppress(WriteFailed):  # their next press tries again
            await self._tables.rename(guild_id, person)
            await self._players.rename(guild_id, person)
            self._seen[key] = hash(person)
