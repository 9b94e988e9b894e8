"""The settings, the services and the list of extensions, as one bot. `python bot.py` runs it."""

import asyncio
import os
import re
import runpy
from pathlib import Path

from pydantic import Field, SecretStr, field_validator
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, SettingsConfigDict

from cogs.common.art.table import table_png
from cogs.common.bot import Bot
from cogs.common.buttons import ButtonRouter
from cogs.common.i18n import languages as read_catalogues
from cogs.common.registration import register_commands
from cogs.outages import GatewayProbe
from engine.house import choose
from services.game_nights import GameNights
from services.matchmaker import Matchmaker
from services.tables import Tables
from services.tournaments import Tournaments
from services.worker import Worker
from storage.store import Store

# One for each feature, in any order. The daily, puzzles and tournaments can be left out.
EXTENSIONS = [
    "cogs.play.cog",
    "cogs.avatars.cog",
    "cogs.pings.cog",
    "cogs.threads.cog",
    "cogs.rules.cog",
    "cogs.home.cog",
    "cogs.quick_play.cog",
    "cogs.game_alerts.cog",
    "cogs.chats.cog",
    "cogs.strangers.cog",
    "cogs.reactions.cog",
    "cogs.lobby.cog",
    "cogs.challenge.cog",
    "cogs.rematch.cog",
    "cogs.tutorial.cog",
    "cogs.sit_in.cog",
    "cogs.table_menu.cog",
    "cogs.my_games.cog",
    "cogs.leaving.cog",
    "cogs.help.cog",
    "cogs.coach.cog",
    "cogs.records.cog",
    "cogs.daily.cog",
    "cogs.puzzles.cog",
    "cogs.tournaments.cog",
    "cogs.game_nights.cog",
    "cogs.champion_roles.cog",
    "cogs.server_events.cog",
    "cogs.downloads.cog",
    "cogs.first_setup.cog",
    "cogs.leaderboards.cog",
    "cogs.stats.cog",
    "cogs.recaps.cog",
    "cogs.membership.cog",
    "cogs.moderation.cog",
    "cogs.settings.cog",
    "cogs.preferences.cog",
    "cogs.privacy.cog",
    "cogs.retention.cog",
    "cogs.outages.cog",
    "cogs.channel_events.cog",
]

ENV_FILE = Path(".env")
ANSWERING_SECONDS = 3  # Discord takes no first answer after that
CLOSING_SECONDS = 5  # for messages that are on their way
QUOTES = "'\"\u2018\u2019\u201a\u201c\u201d\u201e"
_QUOTED = re.compile(r"""\s*(['"])(.*?)\1\s*(?:#.*)?""")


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
    support_contact: str | None = Field(default=None, max_length=200)
    strangers: bool = True

    @field_validator("support_contact")
    @classmethod
    def _on_one_line(cls, contact: str | None) -> str | None:
        return " ".join((contact or "").split()) or None

    @field_validator("*", mode="before")
    @classmethod
    def _without_quotes(cls, value: object) -> object:
        """`docker run --env-file` passes on the quotes that `.env` has round a value."""
        if not (isinstance(value, str) and (quoted := _QUOTED.fullmatch(value))):
            return value
        if not quoted[2]:
            raise PydanticUseDefault
        return quoted[2]

    @field_validator("database_path")
    @classmethod
    def _usable_path(cls, path: Path) -> Path:
        # In double quotes, the \t of C:\temp is a tab.
        if any(character < " " for character in str(path)):
            raise ValueError("it holds a control character; put backslashes in single quotes")
        if str(path)[0] in QUOTES:
            raise ValueError("it starts with a quote; use a pair of straight ones, or none")
        try:
            os.fsencode(path)
            return path.expanduser()
        except UnicodeError:
            raise ValueError("this system's locale can't spell it; set LC_ALL=C.UTF-8") from None
        except RuntimeError:
            raise ValueError(f"there is no home folder {path.parts[0]}") from None


class CrazyEights(Bot):
    def __init__(self, settings: Settings, shard_count: int | None) -> None:
        super().__init__(Store(settings.database_path), settings.support_contact, shard_count)
        self.adopts_database = False  # even if another application made it
        is_connected, pause = self.shared(GatewayProbe).is_connected, settings.house_pause_seconds
        self.worker = Worker()
        self.tables = Tables(self.store, self.worker, self.now, is_connected, pause)
        self.allows_strangers = settings.strangers
        self.matchmaker = Matchmaker(self.store, self.tables, self.background, self.now)
        self.tournaments = Tournaments(self.store, self.tables, self.now, is_connected)
        self.game_nights = GameNights(self.store, self.tournaments, self.background, self.now)

    @property
    def open_table_count(self) -> int:
        return len(self.tables.open_tables())

    def start_worker(self) -> None:
        """Move the house's thinking and the pictures from threads to a second process."""
        self.worker.start(choose.__module__, table_png.__module__)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(read_catalogues)
        await self.store.open(self.application_id or 0, adopt=self.adopts_database)
        await self.tables.load()
        await self.tournaments.load()
        self.card_emojis.install()
        await self.add_cog(ButtonRouter(self))
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        self.channels.limiter.open()
        await register_commands(self)

    async def close(self) -> None:
        await self.in_flight.finish(ANSWERING_SECONDS)
        await self.tournaments.close()
        await self.tables.close()
        await self.background.close(CLOSING_SECONDS)
        await self.worker.close()
        try:
            await super().close()
        finally:
            await self.store.close()


def create_bot(settings: Settings | None = None, *, shard_count: int | None = 1) -> CrazyEights:
    """A bot that is ready to log in. With `shard_count=None`, Discord says how many to run."""
    return CrazyEights(settings or Settings(), shard_count)


if __name__ == "__main__":
    # With alter_sys, a spawned process does not import this file, and so the whole bot, again.
    runpy.run_module("cli", run_name="__main__", alter_sys=True)
