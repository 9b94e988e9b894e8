"""simcord's Discord, on the real clock.

A started `simcord.Env` scans every pending timer on each turn of the loop, which would be charged
to the bot. So this uses its backend and transports alone. They still check and store each message.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from discord import InteractionResponseType as Response
from simcord import _dpy_internals
from simcord.backend.models import Message as Message
from simcord.backend.serializers import guild_create_payload, message_payload
from simcord.components import walk_components
from simcord.http import FakeHTTPClient, FakeWebhookAdapter
from simcord.interactions import base_payload
from simcord.types import HttpLogEntry

from cogs.common.reply import POSTED_BELOW

CHANNELS_A_SERVER = 20


def custom_ids(message: Message) -> list[str]:
    return [part.get("custom_id", "") for part in walk_components(message.components)]


def _is_an_answer(body: Any) -> bool:
    """A deferral shows a player nothing, so the wait goes on."""
    deferrals = (Response.deferred_channel_message.value, Response.deferred_message_update.value)
    return not isinstance(body, dict) or (
        body.get("type") not in deferrals and body.get("content") != POSTED_BELOW
    )


class _RequestHook(list[HttpLogEntry]):
    """Replaces the simulator's log of requests: it passes each one on, and keeps none."""

    def __init__(self, note: Callable[[HttpLogEntry], None]) -> None:
        super().__init__()
        self.append = note  # type: ignore[method-assign]


class World:
    def __init__(self) -> None:
        self._env = simcord.Env(discord.Client(intents=discord.Intents(guilds=True)))
        self.backend = backend = self._env.backend
        self.busiest_second = 0  # in requests to channels
        self._last_second: deque[float] = deque()
        self.on_written: Callable[[Message], None] = lambda message: None
        self.bot: discord.Client | None = None
        self._answers: dict[str, asyncio.Future[None]] = {}
        self._guild: Any = None
        self._channels = 0
        backend.http_requests = _RequestHook(self._on_request)
        backend.transcript = deque(maxlen=0)  # type: ignore[assignment]
        backend.subscribers.append(self._deliver)
        backend.commit_message = self._watched(backend.commit_message)  # type: ignore[method-assign]
        backend.edit_message = self._watched(backend.edit_message)  # type: ignore[method-assign]
        backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]

    def _watched(self, write: Callable[..., Message]) -> Callable[..., Message]:
        def watched(*args: Any, **kwargs: Any) -> Message:
            message = write(*args, **kwargs)
            self.on_written(message)
            return message

        return watched

    def _on_request(self, request: HttpLogEntry) -> None:
        _, kind, _, token, *_ = f"{request.path}//".split("/")
        if kind == "channels":
            self._last_second.append(now := time.perf_counter())
            while self._last_second[0] <= now - 1:
                self._last_second.popleft()
            self.busiest_second = max(self.busiest_second, len(self._last_second))
        elif _is_an_answer(request.json or {}):
            answer = self._answers.pop(token, None)
            if answer and not answer.cancelled():
                answer.set_result(None)

    def discard_old_messages(self) -> None:
        for messages in self.backend.messages.values():
            for old in [key for key, one in messages.items() if one.is_ephemeral][:-40]:
                del messages[old]

    def _deliver(self, event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE" and self.bot:
            self.bot._connection.parse_interaction_create(payload)

    def new_channel(self, people: int) -> tuple[int, list[int]]:
        """A channel's id, and those of some new people who can play there."""
        if self._channels % CHANNELS_A_SERVER == 0:
            self._guild = self._env.create_guild()
        self._channels += 1
        members = [self._guild.add_member(self._env.create_user("player")) for _ in range(people)]
        return self._guild.create_text_channel("cards").id, [member.id for member in members]

    async def connect(self, bot: discord.Client) -> None:
        _dpy_internals.install_http(bot, FakeHTTPClient(self.backend, asyncio.get_running_loop()))
        _dpy_internals.set_webhook_adapter(FakeWebhookAdapter(self.backend))
        await bot.login("simulated")
        self.bot = bot
        for guild in self.backend.guilds.values():
            bot._connection._add_guild_from_data(guild_create_payload(self.backend, guild))
        bot.dispatch("shard_ready", 0)

    async def interact(
        self, user_id: int, channel_id: int, data: dict[str, Any], message: Message | None = None
    ) -> float:
        """Send a command, or a press on `message`. Returns the time at which it was answered."""
        record, payload = base_payload(
            self.backend,
            type=3 if message else 2,
            channel_id=channel_id,
            guild_id=self.backend.get_channel(channel_id).guild_id,
            user_id=user_id,
            data=data,
        )
        record.initial_response_deadline = None  # a late answer is measured, not refused
        if message:
            record.source_message_id = message.id
            payload["message"] = message_payload(self.backend, message)
        answer = self._answers[record.token] = asyncio.get_running_loop().create_future()
        self.backend.emit("INTERACTION_CREATE", payload)
        await answer
        return time.perf_counter()

    async def command(self, user_id: int, channel_id: int, name: str, **options: str | int) -> None:
        given = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in options.items()
        ]
        subcommand = {"name": name, "type": 1, "options": given}
        data = {"id": "1", "name": "eights", "type": 1, "options": [subcommand]}
        await self.interact(user_id, channel_id, data)

    async def press(self, user_id: int, message: Message, custom_id: str) -> float:
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.interact(user_id, message.channel_id, data, message)
