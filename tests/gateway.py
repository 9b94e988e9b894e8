"""The real `crazy-eights run` process, with Discord's API and gateway both on loopback."""

import asyncio
import os
import sys
from collections import deque
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import simcord
from aiohttp import web
from simcord.backend.serializers import guild_create_payload, member_payload, user_payload

from tests.loopback import TOKEN, reply
from tests.manual import ROOT
from tests.wire import HEARD, Server, WiredClub, until

RUN = """
import sys, discord, yarl
from cli.main import app

discord.http.Route.BASE = sys.argv[1]
discord.Asset.BASE = sys.argv[1] + "/cdn"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(sys.argv[2])
# discord.py waits 2 s for more servers before it calls itself ready.
start = discord.AutoShardedClient.__init__
discord.AutoShardedClient.__init__ = lambda *a, **k: start(*a, **k, guild_ready_timeout=0.05)
exec(sys.argv[3])
app(sys.argv[4:])
"""
# Most of these players open tables far faster than people do.
NO_RATES = (
    "from cogs.common.cooldowns import *; LIMITS[Rate.OPENING] = LIMITS[Rate.PRESS] = 10**6, 1"
)
# Deals that are the same in every run, so that the games are short.
FIXED_LUCK = """
import random, types, services.seeds
services.seeds.secrets = types.SimpleNamespace(token_bytes=random.Random(8).randbytes)
"""
# discord.py waits 5 s before a new session, and a random while after a failure.
NO_PAUSES = """
import cli.connection
cli.connection.FIRST_PAUSE_SECONDS = 0.01
discord.backoff.ExponentialBackoff.delay = lambda self: 0.01
async def at_once(*args, **options): pass
discord.Client.before_identify_hook = at_once
"""
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, MEMBERS, INVALID_SESSION, HELLO, ACK = (
    0,
    1,
    2,
    6,
    8,
    9,
    10,
    11,
)


class Gateway(Server):
    """Adds a gateway of one shard, which passes on interactions, threads and public messages."""

    def __init__(self, backend):
        super().__init__(backend)
        self._outbox = None
        self.mute = False  # it answers no request for members
        self.member_requests = 0
        self.sessions = 0
        # What the next sockets meet: an HTTP status, "close" before HELLO, or "silence".
        self.troubles = deque()
        self._socket = None
        self._refusal = None  # a close code that every later session gets too
        backend.subscribers.append(self._pass_on)

    @property
    def url(self):
        return self.base.replace("http://", "ws://") + "/socket"

    @property
    def connected(self):
        return self._outbox is not None

    def _pass_on(self, event, payload):
        if self.connected and event in (*HEARD, "MESSAGE_CREATE"):
            self._outbox.put_nowait((event, payload))

    async def drop(self, *troubles, code=4000, for_good=False):
        """Close the bot's socket. `for_good` repeats the code, as a busy client can miss one."""
        self.troubles += troubles
        self._refusal = code if for_good else None
        self._outbox = None
        await self._socket.close(code=code)

    async def garble(self):
        self._outbox = None
        await self._socket.send_str("<html>")

    async def handle(self, request, path):
        if path == "/gateway/bot":
            return reply({"url": self.url, "shards": 1, "session_start_limit": {}})
        if path == "/socket":
            return await self._talk(request)
        try:
            return await super().handle(request, path)
        except (ConnectionError, ValueError):
            if request.transport:
                raise
            return web.Response()  # the bot was killed in the middle of an upload

    async def _talk(self, request):
        socket, outbox = web.WebSocketResponse(), asyncio.Queue()
        trouble = self.troubles.popleft() if self.troubles else None
        if isinstance(trouble, int):
            return web.Response(status=trouble)
        await socket.prepare(request)
        if trouble:
            await (socket.close() if trouble == "close" else socket.receive())
            return socket
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        sending = asyncio.create_task(_dispatch(outbox, socket))
        try:
            async for frame in socket:
                op = frame.json()["op"] if frame.type is web.WSMsgType.TEXT else None
                if op == MEMBERS:
                    self.member_requests += 1
                    if not self.mute:
                        outbox.put_nowait(("GUILD_MEMBERS_CHUNK", self._chunk(frame.json()["d"])))
                elif op == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif op == RESUME:
                    await socket.send_json({"op": INVALID_SESSION, "d": False})
                elif op == IDENTIFY and self._refusal:
                    await socket.close(code=self._refusal)
                elif op == IDENTIFY:
                    self._socket, self.sessions = socket, self.sessions + 1
                    self._welcome(outbox)
        finally:
            if self._outbox is outbox:
                self._outbox = None
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
        return socket

    def _chunk(self, asked):
        guild = self.backend.guilds[int(asked["guild_id"])]
        found = filter(None, map(guild.members.get, map(int, asked["user_ids"])))
        members = [member_payload(self.backend, guild, member) for member in found]
        echo = {key: str(asked[key]) for key in ("guild_id", "nonce")}
        return {"members": members, "chunk_index": 0, "chunk_count": 1} | echo

    def _welcome(self, outbox):
        backend = self.backend
        ready = {
            "v": 10,
            "user": user_payload(backend.bot_user),
            "guilds": [{"id": str(one), "unavailable": True} for one in backend.guilds],
            "session_id": "loopback",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        outbox.put_nowait(("READY", ready))
        for guild in backend.guilds.values():
            payload = guild_create_payload(backend, guild) | {"unavailable": False}
            outbox.put_nowait(("GUILD_CREATE", payload))
        self._outbox = outbox


async def _dispatch(outbox, socket):
    for number in range(1, sys.maxsize):
        event, payload = await outbox.get()
        await socket.send_json({"op": DISPATCH, "t": event, "s": number, "d": payload})


class HostedClub(WiredClub):
    """A club whose bot is a process of its own, working in `folder`."""

    def __init__(self, env, server, folder):
        super().__init__(env, SimpleNamespace(database_path=folder / "crazy-eights.db"))
        self.server = server
        self.folder = folder
        self.process = None
        self.prelude = NO_RATES  # code to run before each command
        self.log = ""  # of every run
        # A connection of ours would spare the bot from recovering the database after a crash.
        self.leaks.close()
        self.leaks.check = lambda message: None

    async def spawn(self, *arguments):
        """The bot, or with arguments, another `crazy-eights` command."""
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", RUN, self.server.base, self.server.url, self.prelude),
            *(arguments or ["run"]),
            cwd=self.folder,
            env=os.environ
            | {
                "PYTHONPATH": str(ROOT),
                "DISCORD_TOKEN": TOKEN,
                "DATABASE_PATH": "crazy-eights.db",
                "HOUSE_PAUSE_SECONDS": "0",
            },
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def command(self, *arguments):
        """Run to its end. Returns the exit status and the output."""
        process = await self.spawn(*arguments)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), 60)
        except TimeoutError:
            process.kill()
            raise
        return process.returncode, output.decode()

    async def start(self):
        behind = (datetime.now(UTC) - self.env.now()).total_seconds()
        self.env.backend.advance_clock(max(0, behind))
        self.process = await self.spawn()
        self._output = asyncio.create_task(self._read_the_log())
        await until(lambda: self.server.connected or self._output.done())
        assert self.server.connected, self.log

    async def _read_the_log(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def ended(self):
        """Wait for the bot to go, and return its exit status."""
        await asyncio.wait([self._output], timeout=60)  # which, unlike wait_for, cancels nothing
        assert self._output.done(), self.log
        await until(lambda: not self.server.connected)
        return await self.process.wait()

    async def kill(self):
        self.process.kill()
        await self.ended()

    async def stop(self):
        self.process.terminate()
        return await self.ended()


@asynccontextmanager
async def hosted_club(folder):
    env = simcord.Env(discord.Client(intents=discord.Intents.none()))  # only its backend is used
    async with Gateway(env.backend) as server:
        club = HostedClub(env, server, folder)
        try:
            yield club
        finally:
            if club.process and club.process.returncode is None:
                await club.kill()
