"""Which language each person and each server reads."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

import discord

from cogs.common.i18n import ENGLISH, Language, language_for
from cogs.common.places import place_of
from engine.settings import AUTOMATIC
from storage.errors import StorageUnavailable
from storage.preferences import PreferenceStore
from storage.servers import ServerStore


class PreferredLanguages:
    def __init__(self, preferences: PreferenceStore, servers: ServerStore) -> None:
        self._preferences = preferences
        self._servers = servers

    def of_server(self, guild_id: int) -> Language:
        return language_for(self._servers.language(guild_id) or ENGLISH.code)

    def of_person(self, user_id: int, default: Language = ENGLISH) -> Language:
        """For a ping, which has no interaction to go by."""
        seen = self._preferences.app_language(user_id)
        return self._chosen(user_id) or (language_for(seen) if seen else default)

    def private(self, interaction: discord.Interaction) -> Language:
        return self._chosen(interaction.user.id) or language_for(interaction.locale.value)

    def public(self, interaction: discord.Interaction) -> Language:
        guild_id = place_of(interaction)
        return self.of_server(guild_id) if guild_id else self.private(interaction)

    def _chosen(self, user_id: int) -> Language | None:
        code = self._preferences.of(user_id).language
        return None if code == AUTOMATIC else language_for(code)

    def grouped(self, user_ids: Iterable[int]) -> list[tuple[Language, list[int]]]:
        readers = defaultdict(list)
        for user_id in user_ids:
            readers[self.of_person(user_id).code].append(user_id)
        return [(language_for(code), some) for code, some in readers.items()]

    def shared_by(self, groups: list[tuple[Language, list[int]]], guild_id: int) -> Language:
        """Theirs if they all read the same, and otherwise the server's."""
        return groups[0][0] if len(groups) == 1 else self.of_server(guild_id)

    async def note(self, interaction: discord.Interaction) -> None:
        """Discord tells a person's locale only with their interactions."""
        user_id, guild_id = interaction.user.id, place_of(interaction)
        code = language_for(interaction.locale.value).code
        with suppress(StorageUnavailable):  # their next press tries again
            if guild_id and self._servers.language(guild_id) is None:
                await self._servers.set_language_if_none(guild_id, code)
        known = self._preferences.app_language(user_id)
        # Nothing is kept about someone who would be pinged in English anyway.
        is_plain = not known and code == self.of_server(guild_id or 0).code == ENGLISH.code
        if code != known and not is_plain:
            self._preferences.note_app_language(user_id, code)

    async def save(self, user_id: int) -> None:
        """Store what `note` saw. It follows an action, which may have made them a player."""
        with suppress(StorageUnavailable):  # their next press tries again
            await self._preferences.store_app_language(user_id)
