"""Holds a bot's connection to the gateway, and tells when only a new bot will bring it back.

discord.py resumes and reconnects by itself, but some failures make it close the client. After
others it waits up to 17 minutes, or retries a broken address for ever with no pause.
"""

import asyncio
from contextlib import suppress

from discord.ext import commands

HANG_UP_SECONDS = 2
# With no shard connected, discord.py is given this long, and this many failures a shard.
PATIENCE_SECONDS = 5 * 60
MOST_FAILURES = 20


class GatewayDown(Exception):
    """No shard has come back in time."""


class Connection:
    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._connected: set[int] = set()
        self._failures = 0
        self._timer: asyncio.TimerHandle | None = None
        self._given_up = asyncio.Event()
        bot.add_listener(self._up, "on_shard_connect")
        bot.add_listener(self._up, "on_shard_resumed")
        bot.add_listener(self._down, "on_shard_disconnect")

    async def hold(self) -> None:
        """Run until cancelled, or raise what ended the connection. Either way the bot is closed."""
        # In a task of its own, as discord.py swallows a cancellation while it reconnects.
        connecting = asyncio.create_task(self._bot.connect())
        connecting.add_done_callback(lambda _: self._given_up.set())
        self._start_timer()
        try:
            await self._given_up.wait()
            if connecting.done():
                connecting.result()
            raise GatewayDown
        finally:
            connecting.cancel()
            await self._hang_up()
            await self._bot.close()

    async def _up(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        if self._timer:
            self._timer.cancel()
        self._timer, self._failures = None, 0

    async def _down(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        if not self._connected:
            self._start_timer()
            self._failures += 1
            if self._failures >= MOST_FAILURES * (self._bot.shard_count or 1):
                self._given_up.set()

    def _start_timer(self) -> None:
        if self._timer is None:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(PATIENCE_SECONDS, self._given_up.set)

    async def _hang_up(self) -> None:
        """Take no more presses, so that those in flight can be finished."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HANG_UP_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self._bot.shards.values()))
