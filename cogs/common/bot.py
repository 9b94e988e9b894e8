"""The bot as its features see it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.command_links import CommandLinks
from cogs.common.cooldowns import Cooldowns
from cogs.common.delivery.channels import Channels
from cogs.common.delivery.emojis import CardEmojis
from cogs.common.delivery.idle_queue import IdleQueue
from cogs.common.delivery.limiter import RequestLimiter
from cogs.common.delivery.long_waits import refusing_long_waits
from cogs.common.discord_time import DiscordTime
from cogs.common.i18n.preferred import PreferredLanguages
from cogs.common.i18n.translator import translated
from cogs.common.in_flight import InFlight
from services.background import Background
from services.game_nights import GameNights
from services.matchmaker import Matchmaker
from services.tables import Tables
from services.tournaments import Tournaments
from services.worker import Worker
from storage.store import Store

T = TypeVar("T")


class Bot(commands.AutoShardedBot):
    # Set by the subclass in the top-level bot.py.
    tables: Tables
    matchmaker: Matchmaker
    allows_strangers: bool
    tournaments: Tournaments
    game_nights: GameNights
    worker: Worker

    def __init__(self, store: Store, support_contact: str | None, shard_count: int | None) -> None:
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
            enable_debug_events=True,  # the only way to hear of each answered heartbeat
        )
        self.store = store
        self.support_contact = support_contact
        self.now = clock.now
        self.background = Background()
        self.in_flight = InFlight()
        self.cooldowns = Cooldowns(self.now)
        self.languages = PreferredLanguages(store.preferences, store.servers)
        self.command_links = CommandLinks()
        self.channels = Channels(self, RequestLimiter(self.background), self.command_links)
        self.token_edits = IdleQueue(self.background)
        self.card_emojis = CardEmojis(self, self.background, store.preferences)
        self._shared: dict[object, Any] = {}
        self.eights = app_commands.Group(
            name="eights",
            description=translated("Play Crazy Eights"),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        self.tree.add_command(self.eights)

    def shared(self, kind: Callable[["Bot"], T]) -> T:
        """This bot's one instance of a class, made on first use. Features use each other so."""
        if kind not in self._shared:
            self._shared[kind] = kind(self)
        return cast(T, self._shared[kind])

    def has_feature(self, name: str) -> bool:
        """Whether the extension in the folder `cogs/<name>` is loaded."""
        return f"cogs.{name}.cog" in self.extensions

    async def add_cog(self, cog: commands.Cog, /, **options: Any) -> None:
        """A cog's slash commands become subcommands of `/eights`.

        One that needs a permission stays apart, as Discord can only hide a whole command.
        """
        await super().add_cog(cog, **options)
        for command in cog.get_app_commands():
            if command.default_permissions is None:
                self.tree.remove_command(command.name)
                self.eights.add_command(command, override=True)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""
