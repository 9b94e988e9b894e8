"""Wires settings, storage, tables and cogs into a bot. `python bot.py` runs it."""

import asyncio
import os
import re
import runpy
from pathlib import Path

import discord
from discord.ext import commands
from pydantic import Field, SecretStr, field_validator
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, SettingsConfigDict

from cogs.actions.coach import Coach
from cogs.actions.company import Company
from cogs.actions.daily import Daily
from cogs.actions.everything import Actions
from cogs.actions.finding import Finding
from cogs.actions.gathering import Gathering
from cogs.actions.leaving import Leaving
from cogs.actions.moderation import Moderation
from cogs.actions.naming import Naming
from cogs.actions.opening import Opening
from cogs.actions.options import Options
from cogs.actions.playing import Playing
from cogs.actions.preferences import Preferring
from cogs.actions.privacy import Privacy
from cogs.actions.puzzle import Puzzles
from cogs.actions.rulebook import Rulebook
from cogs.actions.standings import Standings
from cogs.actions.tournament import Organising
from cogs.answering import Answering
from cogs.commands import Eights
from cogs.delivery.budget import RequestLimiter
from cogs.delivery.channels import Channels
from cogs.delivery.drawing import Drawing
from cogs.delivery.emojis import CardEmojis
from cogs.delivery.hands import Hands
from cogs.delivery.pings import Pings
from cogs.delivery.public_message import Tools
from cogs.delivery.rate_limits import refusing_long_waits
from cogs.delivery.table_messages import TableMessages
from cogs.delivery.threads import Threads
from cogs.delivery.tournament_messages import TournamentMessages
from cogs.discord_time import DiscordTime
from cogs.gateway import Gateway
from cogs.in_flight import InFlight
from cogs.languages import Languages
from cogs.lifeline import GatewayProbe
from cogs.outages import Outages
from cogs.presses import Presses
from cogs.rates import Rates
from cogs.recaps import Recaps
from cogs.registration import register_commands
from cogs.retention import Retention
from cogs.roll_call import Membership
from cogs.screens.art.table import table_png
from cogs.screens.language import languages as read_catalogues
from engine.house import choose
from services.background import Background
from services.tables import Tables
from services.tournaments import Tournaments
from services.worker import Worker
from storage.store import Store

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


class CrazyEights(commands.AutoShardedBot):
    def __init__(self, settings: Settings, shard_count: int | None) -> None:
        clock = DiscordTime()
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Neither is privileged. They reveal deleted channels, and deleted or buried tables.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            http_trace=refusing_long_waits(clock.trace),
            enable_debug_events=True,  # the only word of each heartbeat that Discord answers
        )
        self.in_flight = InFlight()
        self.adopts_database = False  # even if another application made it
        self._contact = settings.support_contact
        self._store = Store(settings.database_path)
        self._worker = Worker()
        self._background = Background()
        self._lifeline = GatewayProbe(self)
        self._tables = Tables(
            self._store.tables,
            self._worker,
            clock.now,
            self._lifeline.is_connected,
            settings.house_pause_seconds,
            self._store.moderation.is_banned,
        )
        self._budget = RequestLimiter(self._background)
        self._channels = Channels(self, self._budget)
        self._languages = Languages(self._store.preferences, self._store.languages)
        self._threads = Threads(
            self, self._tables, self._store.threads, self._budget, self._background, self._languages
        )
        self._tournaments = Tournaments(
            self._store.tournaments,
            self._tables,
            self._lifeline.is_connected,
            self._threads.for_a_round,
            self._channels.is_deleted,
        )
        self._outages = Outages(self, self._tables, self._tournaments, self._store.tables)

    @property
    def live_tables(self) -> int:
        return len(self._tables.open_tables())

    def start_worker(self) -> None:
        """Move the house's thinking and the pictures from threads to a second process."""
        self._worker.start(choose.__module__, table_png.__module__)

    async def setup_hook(self) -> None:
        store, tables, background = self._store, self._tables, self._background
        tournaments, threads, languages = self._tournaments, self._threads, self._languages
        await asyncio.to_thread(read_catalogues)
        await store.open(self.application_id or 0, adopt=self.adopts_database)
        emojis = CardEmojis(self, background, store.preferences)
        channels = self._channels
        drawing, hands = Drawing(emojis, self._worker, languages), Hands(emojis, background)
        tools = Tools(
            channels, drawing, background, tables.now, store.preferences.pingable, languages
        )
        messages = TableMessages(tools, tables, store.messages)
        notices = TournamentMessages(tools, tournaments, store.tournaments)
        roll_call = Membership(self, tables, tournaments, store.players, background)
        pings = Pings(
            channels,
            store.messages,
            background,
            tables.now,
            messages.is_blocked,
            store.preferences,
            languages,
        )
        recaps = Recaps(
            self, tables, store.recaps, store.boards, roll_call, channels, background, languages
        )
        emojis.install()
        loaded = await tables.load()
        await messages.restore(loaded)
        await pings.restore(loaded)
        await threads.restore()
        for listener in (hands, messages, pings, threads, roll_call):
            tables.listen(listener.changed)
        await notices.restore(await tournaments.load())
        tournaments.listen(notices.changed)

        rates, naming = Rates(), Naming(tables, tournaments, store.players)
        playing, daily = (
            Playing(tables, hands, rates, self._contact),
            Daily(tables, store.daily, store.boards, hands),
        )
        rulebook = Rulebook(
            store.saved_rules, store.defaults, tables, tournaments, emojis, self._contact
        )
        finding = Finding(tables, rulebook, messages, playing, daily, tournaments, notices)
        actions = Actions(
            Opening(
                tables, store.tables, store.settings, rulebook, messages, hands, threads, pings
            ),
            Gathering(tables, messages, hands, pings),
            Options(tables, store.defaults, store.settings, recaps),
            rulebook,
            playing,
            finding,
            Leaving(tables, tournaments, finding),
            Coach(tables, store.tables, hands, emojis, self._worker),
            daily,
            Standings(
                store.boards,
                store.stats,
                store.seasons,
                store.settings,
                roll_call,
                naming,
                self._worker,
                tables.now,
            ),
            Privacy(tables, tournaments, store.preferences, store.retention),
            Company(tables, hands),
            Moderation(store.moderation, tables, messages, tournaments, notices),
            Organising(tournaments, notices, tables, store.settings, rulebook, playing),
            Preferring(store.preferences, emojis),
            Puzzles(store.puzzles, emojis, self._worker),
        )
        answer = Answering(self.in_flight, rates, naming, languages)
        for cog in (
            Eights(answer, actions),
            Presses(answer, actions, tables, messages, tournaments, notices),
            Gateway(self, tables, messages, channels.budget, tournaments, notices),
            roll_call,
            recaps,
            Retention(self, tables, tournaments, store.retention, background),
            self._outages,
            self._lifeline,
        ):
            await self.add_cog(cog)
        await register_commands(self, store.commands)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        await self.in_flight.finish(ANSWERING_SECONDS)
        await self._tournaments.close()
        await self._tables.close()
        await self._outages.note_alive()
        await self._background.close(CLOSING_SECONDS)
        await self._worker.close()
        try:
            await super().close()
        finally:
            await self._store.close()


def create_bot(settings: Settings | None = None, *, shard_count: int | None = 1) -> CrazyEights:
    """A bot that is ready to log in. With `shard_count=None`, Discord says how many to run."""
    return CrazyEights(settings or Settings(), shard_count)


if __name__ == "__main__":
    # With alter_sys, a spawned process does not import this file, and so the whole bot, again.
    runpy.run_module("cli", run_name="__main__", alter_sys=True)
