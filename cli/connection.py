"""Decides when a gateway connection is lost for good, and how long to wait before a restart.

discord.py resumes and reconnects by itself, but some failures make it close the client. After
others it waits up to 17 minutes, or retries a broken address for ever with no pause.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from discord.ext import commands

DISCONNECT_SECONDS = 2
# Limits on discord.py's own attempts to bring back a shard. The time is multiplied by the number
# of shards, since a restart interrupts the healthy ones too and costs a session for each.
SHARD_TIMEOUT_SECONDS = 5 * 60
MAX_FAILURES = 20

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 120.0  # between restarts, doubling
# Discord resets the token of a bot that starts 1,000 sessions in a day. Restarts may use a burst of
# 100, and then one session every two minutes: 820 a day, which leaves some for discord.py's own.
BURST_SESSIONS, SECONDS_PER_SESSION = 100, 120


class GatewayDown(Exception):
    """A shard has not come back in time."""


class ConnectionMonitor:
    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._failures: Counter[int] = Counter()  # by shard, from its first event on
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._failed = asyncio.Event()
        bot.add_listener(self._on_connect, "on_shard_connect")
        bot.add_listener(self._on_connect, "on_shard_resumed")
        bot.add_listener(self._on_disconnect, "on_shard_disconnect")

    async def run(self) -> None:
        """Run until cancelled, or raise what ended the connection. Either way the bot is closed."""
        # In a task of its own, as discord.py swallows a cancellation while it reconnects.
        connecting = asyncio.create_task(self._bot.connect())
        connecting.add_done_callback(lambda _: self._failed.set())
        self._start_timer(0)
        try:
            await self._failed.wait()
            if connecting.done():
                connecting.result()
            raise GatewayDown
        finally:
            connecting.cancel()
            await self._disconnect()
            await self._bot.close()

    async def _on_connect(self, shard_id: int) -> None:
        if timer := self._timers.pop(shard_id, None):
            timer.cancel()
        self._failures[shard_id] = 0
        # Shards are launched in turn, and one that never connects sends no event.
        following = shard_id + 1
        if following < (self._bot.shard_count or 1) and following not in self._failures:
            self._start_timer(following)

    async def _on_disconnect(self, shard_id: int) -> None:
        self._start_timer(shard_id)
        self._failures[shard_id] += 1
        if self._failures[shard_id] >= MAX_FAILURES:
            self._failed.set()

    def _start_timer(self, shard_id: int) -> None:
        if shard_id not in self._timers:
            loop = asyncio.get_running_loop()
            seconds = SHARD_TIMEOUT_SECONDS * (self._bot.shard_count or 1)
            self._timers[shard_id] = loop.call_later(seconds, self._failed.set)

    async def _disconnect(self) -> None:
        """Take no more presses, so that those in flight can be finished."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DISCONNECT_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self._bot.shards.values()))


class RestartBackoff:
    """The pause before each restart: exponential, and long enough to stay in the session limit."""

    def __init__(self) -> None:
        self._pause = FIRST_PAUSE_SECONDS
        self._sessions = 0.0  # a leaky bucket, which drains by one every SECONDS_PER_SESSION

    def next_pause(self, uptime: float, shards: int) -> float:
        """After a run of `uptime` seconds, which started a session for each of its shards."""
        if uptime > LONGEST_PAUSE_SECONDS:
            self._pause = FIRST_PAUSE_SECONDS
        sessions = max(0, self._sessions + shards - uptime / SECONDS_PER_SESSION)
        pause = max(self._pause, (sessions + shards - BURST_SESSIONS) * SECONDS_PER_SESSION)
        self._sessions = max(0, sessions - pause / SECONDS_PER_SESSION)
        self._pause = min(2 * self._pause, LONGEST_PAUSE_SECONDS)
        return pause
