"""Wires settings, storage, tables and cogs into a bot. `python bot.py` runs it."""

import os
from pathlib import Path

import discord
from discord.ext import commands
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from cogs.commands import Eights
from cogs.gateway import Gateway
from cogs.in_flight import InFlight
from cogs.presses import Presses
from cogs.privacy import Retention
from cogs.registration import register_commands
from cogs.room import Room
from cogs.screens.art.table import table_png
from engine.house import choose
from storage.store import Store
from tables.service import Tables
from tables.worker import Worker

ENV_FILE = Path(".env")
ANSWERING_SECONDS = 3  # Discord takes no first answer after that


class Settings(BaseSettings):
    """Read from the environment, or else from `.env` in the working folder."""

    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_path: Path = Path("crazy-eights.db")
    house_pause_seconds: float = Field(default=1, ge=0, le=10)

    @field_validator("database_path")
    @classmethod
    def _usable_path(cls, path: Path) -> Path:
        # In double quotes, the \t of C:\temp is a tab.
        if any(character < " " for character in str(path)):
            raise ValueError("it holds a control character; put backslashes in single quotes")
        try:
            os.fsencode(path)
            return path.expanduser()
        except UnicodeError:
            raise ValueError("this system's locale can't spell it; set LC_ALL=C.UTF-8") from None
        except RuntimeError:
            raise ValueError(f"there is no home folder {path.parts[0]}") from None


class CrazyEights(commands.AutoShardedBot):
    def __init__(self, settings: Settings, shard_count: int | None) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Neither is privileged. They reveal deleted channels, and deleted or buried tables.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            shard_count=shard_count,
        )
        self.in_flight = InFlight()
        self.adopts_database = False  # even if another application made it
        self._store = Store(settings.database_path)
        self._worker = Worker()
        tables = Tables(self._store.tables, self._worker, _now, settings.house_pause_seconds)
        self._room = Room(self, self._store, tables, self._worker)

    @property
    def live_tables(self) -> int:
        return len(self._room.tables.open_tables())

    def start_worker(self) -> None:
        """Move the house's thinking and the pictures from threads to a second process."""
        self._worker.start(choose.__module__, table_png.__module__)

    async def setup_hook(self) -> None:
        await self._store.open(_now(), self.application_id or 0, adopt=self.adopts_database)
        await self._room.open()
        room = self._room
        for cog in (Eights(room), Presses(room), Gateway(self, room), Retention(self, room)):
            await self.add_cog(cog)
        await register_commands(self)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        await self.in_flight.finish(ANSWERING_SECONDS)
        await self._room.close()
        await self._worker.close()
        await super().close()
        await self._store.close()


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def create_bot(settings: Settings | None = None, *, shard_count: int | None = 1) -> CrazyEights:
    """A bot that is ready to log in. With `shard_count=None`, Discord says how many to run."""
    return CrazyEights(settings or Settings(), shard_count)


if __name__ == "__main__":
    from cli.main import app

    app(["run"])
