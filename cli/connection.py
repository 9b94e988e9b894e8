"""Holds a bot's connection to the gateway, and tells when only a new bot will bring it back.

discord.py resumes and reconnects by itself, but some failures make it close the client. After
others it waits up to 17 minutes, or retries a broken address for ever with no pause.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from discord.ext import commands

HANG_UP_SECONDS = 2
# For each shard that is down, discord.py is given this long, and this many failures.
PATIENCE_SECONDS = 5 * 60
MOST_FAILURES = 20


class GatewayDown(Exception):
    """A shard has not come back in time."""


class Connection:
    def __init__(self, bot: commands.AutoShardedBot) -> None:
        self._bot = bot
        self._failures: Counter[int] = Counter()  # of each shard that has been heard of
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._given_up = asyncio.Event()
        bot.add_listener(self._up, "on_shard_connect")
        bot.add_listener(self._up, "on_shard_resumed")
        bot.add_listener(self._down, "on_shard_disconnect")

    async def hold(self) -> None:
        """Run until cancelled, or raise what ended the connection. Either way the bot is closed."""
        # In a task of its own, as discord.py swallows a cancellation while it reconnects.
        connecting = asyncio.create_task(self._bot.connect())
        connecting.add_done_callback(lambda _: self._given_up.set())
        self._start_timer(0)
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
        if timer := self._timers.pop(shard_id, None):
            timer.cancel()
        self._failures[shard_id] = 0
        # Shards are launched in turn, and one that never connects sends no event.
        following = shard_id + 1
        if following < (self._bot.shard_count or 1) and following not in self._failures:
            self._start_timer(following)

    async def _down(self, shard_id: int) -> None:
        self._start_timer(shard_id)
        self._failures[shard_id] += 1
        if self._failures[shard_id] >= MOST_FAILURES:
            self._given_up.set()

    def _start_timer(self, shard_id: int) -> None:
        if shard_id not in self._timers:
            loop = asyncio.get_running_loop()
            self._timers[shard_id] = loop.call_later(PATIENCE_SECONDS, self._given_up.set)

    async def _hang_up(self) -> None:
        """Take no more presses, so that those in flight can be finished."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HANG_UP_SECONDS):
                await asyncio.gather(*(shard.disconnect() for shard in self._bot.shards.values()))
