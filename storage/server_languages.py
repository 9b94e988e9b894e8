"""Each server's language. They are kept in memory too, as every public message reads one."""

from storage.database import Database


class ServerLanguageStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._languages: dict[int, str] = {}

    async def load(self) -> None:
        rows = await self._database.read("SELECT guild_id, language FROM server_languages")
        self._languages = {row["guild_id"]: row["language"] for row in rows}

    def of(self, guild_id: int) -> str | None:
        return self._languages.get(guild_id)

    async def set_default(self, guild_id: int, language: str) -> None:
        """Set the server's language, unless it has one already."""
        await self._database.execute(
            "INSERT OR IGNORE INTO server_languages VALUES (?, ?)", (guild_id, language)
        )
        self._languages.setdefault(guild_id, language)

    async def set(self, guild_id: int, language: str) -> None:
        await self._database.execute(
            "REPLACE INTO server_languages VALUES (?, ?)", (guild_id, language)
        )
        self._languages[guild_id] = language

    def erased(self, guild_id: int) -> None:
        self._languages.pop(guild_id, None)
