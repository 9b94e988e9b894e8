"""The bot behind discord.py's real HTTP client, talking to a loopback server.

The server keeps its channels and messages in simcord's backend, and misbehaves when told to.
"""

import asyncio
import json
import time
from collections import Counter, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatch
from io import BytesIO
from types import SimpleNamespace

import discord
import simcord
from aiohttp import web
from simcord.backend.errors import BackendError
from simcord.backend.serializers import guild_create_payload, user_payload
from simcord.http.router import dispatch
from simcord.interactions import base_payload
from simcord.results import InteractionResult

from bot import create_bot
from cogs.common.reply import POSTED_BELOW
from cogs.common.ui.faces import EMOJI_NAMES, TWO_COLOUR_NAMES
from tests.club import EMOJIS, Club, text
from tests.loopback import TOKEN, Loopback, reply

# What the bot hears from the gateway here. Without a thread's events, it would never use one again.
HEARD = ("INTERACTION_CREATE", "THREAD_CREATE", "THREAD_UPDATE", "THREAD_DELETE")
LOGGING_IN = ("/users/@me", "/gateway/bot")
ABOUT_INSTALLS = ("/oauth2/applications/@me", "/commands")  # which `tests.chats` has a say in


@dataclass
class Mischief:
    method: str
    path: str
    times: int = 1
    status: int | None = None
    code: int = 0
    retry_after: float = 0
    stall: asyncio.Event | None = None  # the request takes effect only once this is set
    hang_up: bool = False


class Limits:
    """Discord's documented 50 requests a second, and a limit on each route of a channel.

    Those are unpublished. Here threads and emojis have the `slow` one, and the rest the `usual`.
    """

    def __init__(self, usual=(5, 5), slow=(50, 300)):
        self._usual, self._slow = usual, slow  # so many requests in so many seconds
        self.refused = 0
        self.refused_routes = Counter()
        self.busiest_second = 0
        self._recent = deque()
        self._buckets = {}

    def admit(self, method, path):
        if path.startswith(("/interactions", "/webhooks")):
            return True, {}
        now = time.monotonic()
        self._recent.append(now)
        while self._recent[0] <= now - 1:
            self._recent.popleft()
        self.busiest_second = max(self.busiest_second, len(self._recent))
        parts = path.split("/")
        bucket = " ".join([method, *parts[3:4]])  # making a thread is not sending a message
        route = (bucket, *parts[2:3])
        limit, seconds = self._slow if bucket in ("POST threads", "POST emojis") else self._usual
        resets_at, left = self._buckets.get(route, (0, 0))
        if now >= resets_at:
            resets_at, left = now + seconds, limit
        self._buckets[route] = (resets_at, left - 1)
        allowed = left > 0 and len(self._recent) <= 50
        self.refused += not allowed
        self.refused_routes[bucket] += not allowed
        return allowed, {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(0, left - 1)),
            "X-RateLimit-Reset": str(time.time() + resets_at - now),
            "X-RateLimit-Reset-After": f"{resets_at - now + 0.001:.3f}",
        }


class Server(Loopback):
    def __init__(self, backend):
        super().__init__()
        self.backend = backend
        self.mischief = []
        self.limits = None
        self.latency = self.upload_latency = 0
        self.on_answer = lambda interaction_id, body: None

    def count(self, method, pattern):
        return sum(one == method and fnmatch(path, pattern) for one, path in self.requests)

    async def misbehave(self, request, path):
        for trick in self.mischief:
            if trick.times and trick.method == request.method and fnmatch(path, trick.path):
                trick.times -= 1
                if trick.stall:
                    await trick.stall.wait()
                if trick.hang_up:
                    request.transport.abort()
                    return web.Response()
                if trick.status:
                    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
                    error = {"message": "No", "retry_after": trick.retry_after, "global": False}
                    return reply(error | {"code": trick.code}, trick.status, Via="1.1 loopback")
        return None

    async def _route(self, request):
        path = request.match_info["path"]
        if hasattr(self.backend, "chats") and path.endswith(ABOUT_INSTALLS):
            self.requests.append((request.method, path))
            return await self.handle(request, path)
        refusal = await self.misbehave(request, path) if path in LOGGING_IN else None
        return await super()._route(request) if refusal is None else refusal

    async def handle(self, request, path):
        body, files = await _read(request)
        await asyncio.sleep(self.upload_latency if files else self.latency)
        if (refusal := await self.misbehave(request, path)) is not None:
            return refusal
        allowed, headers = self.limits.admit(request.method, path) if self.limits else (True, {})
        if not allowed:
            must_redraw = headers["X-RateLimit-Remaining"] == "0"
            wait = float(headers["X-RateLimit-Reset-After"]) if must_redraw else 1
            return reply({"message": "Slow down", "retry_after": wait}, 429, Via="1.1 loopback")
        try:
            answer = dispatch(
                self.backend,
                request.method,
                path,
                json=body,
                params=dict(request.query),
                files=files,
            )
        except BackendError as error:
            return reply(error.to_json(), error.status)
        if path.startswith("/interactions/"):
            self.on_answer(int(path.split("/")[2]), body)
        return (
            web.Response(status=204, headers=headers)
            if answer is None
            else reply(answer, **headers)
        )


async def _read(request):
    if request.content_type == "application/json":
        return await request.json(), []
    form = await request.post()
    uploads = [part for part in form.values() if isinstance(part, web.FileField)]
    files = [discord.File(BytesIO(part.file.read()), part.filename) for part in uploads]
    return json.loads(form.get("payload_json", "null")), files


class WiredClub(Club):
    """Nothing here waits for the bot to go quiet: tests say what they wait for with `until`."""

    def upload_the_emojis(self, count):
        """As an earlier run would have."""
        for name in [*EMOJI_NAMES.values(), *TWO_COLOUR_NAMES.values()][:count]:
            self.env.backend.create_application_emoji(name)

    async def slash(self, who, name, channel=None, **options):
        given = [
            {"name": key, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
            for key, value in options.items()
        ]
        subcommand = {"name": name, "type": 1, "options": given}
        record, payload = base_payload(
            self.env.backend,
            type=2,
            channel_id=(channel or self.channel).id,
            guild_id=(channel or self.channel).guild.id,
            user_id=who.id,
            data={"id": "1", "name": "eights", "type": 1, "options": [subcommand]},
        )
        self.env.backend.emit("INTERACTION_CREATE", payload)
        return await self._answered(InteractionResult(self.env, record))

    async def click(self, who, message, press):
        result = self.send_press(who, message, press)
        await until(lambda: result.acknowledged)
        return result if press.verb == "begin" else await self._answered(result)  # it only defers

    async def _answered(self, result):
        """Waits past a deferral, which a busy machine can cause at any time."""
        await until(lambda: result.acknowledged)
        if result.deferred:
            own = f"/{result._interaction.token}"
            await until(
                lambda: self.requests_since(
                    0, under=f"/webhooks/{self.env.backend.application_id}{own}"
                )
            )
            if result.response and text(result.response).strip() == POSTED_BELOW():
                await until(lambda: result.followups)
                return SimpleNamespace(response=result.followups[0])
        return result


async def until(condition):
    for _ in range(3000):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError("it never happened")


@asynccontextmanager
async def wired_club(settings, monkeypatch):
    bot = create_bot(settings)
    env = simcord.Env(bot)  # never started, so that the bot keeps its own HTTP client
    backend = env.backend
    backend.advance_clock((datetime.now(UTC) - env.now()).total_seconds())
    backend.subscribers.append(
        lambda event, payload: event in HEARD and bot._connection.parsers[event](payload)
    )
    async with Server(backend) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", server.base)
        monkeypatch.setattr(discord.Asset, "BASE", f"{server.base}/cdn")
        club = WiredClub(env, settings)
        club.server = server
        async with bot:
            await bot.login(TOKEN)
            # As READY would say, or the bot would not find its own member and permissions.
            me = user_payload(backend.bot_user)
            bot._connection.user = discord.ClientUser(state=bot._connection, data=me)
            bot._connection._add_guild_from_data(
                guild_create_payload(backend, backend.guilds[club.guild.id])
            )
            await until(lambda: len(backend.application_emojis) == EMOJIS)
            yield club
            for trick in server.mischief:
                if trick.stall:
                    trick.stall.set()
        club.leaks.close()
        assert not club.leaks.faults
