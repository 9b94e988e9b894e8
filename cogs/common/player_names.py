"""Keeps people under their newest names, which Discord gives only with their interactions."""

from contextlib import suppress
from dataclasses import replace

from cogs.common.bot import Bot
from engine.table.table import Person
from storage.errors import StorageUnavailable

MOST_REMEMBERED = 20_000


class PlayerNames:
    def __init__(self, bot: Bot) -> None:
        self._tables = bot.tables
        self._tournaments = bot.tournaments
        self._players = bot.store.players
        # A hash of their names, and whether they have a namesake: most presses need no query.
        self._seen: dict[tuple[int, int], tuple[int, bool]] = {}

    async def note(self, guild_id: int, person: Person, *, afresh: bool = True) -> Person:
        """Returns them as they are to be shown on this server."""
        key, names = (guild_id, person.user_id), hash(person)
        seen, has_namesake = self._seen.get(key, (None, False))
        if afresh or seen != names:
            if len(self._seen) >= MOST_REMEMBERED:
                self._seen.clear()
            with suppress(StorageUnavailable):  # their next press tries again
                has_namesake = await self._players.has_namesake(guild_id, person)
                shown = replace(person, has_namesake=has_namesake)
                await self._tables.rename(guild_id, shown)
                await self._tournaments.rename(guild_id, shown)
                await self._players.rename(guild_id, person)
                self._seen[key] = names, has_namesake
        return replace(person, has_namesake=has_namesake)
