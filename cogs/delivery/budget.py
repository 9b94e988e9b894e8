"""Keeps the bot inside Discord's rate limits. Interactions are exempt, so hands never wait here.

Requests are started, not awaited: under pressure a table waits in line undrawn, and is drawn as it
is when its turn comes.
"""

import asyncio
import time
from collections import deque
from typing import NamedTuple

from tables.background import Background, Job

# Each slot rests for a second after its request ends, so however requests are delayed on the way,
# no more than this many reach Discord in one second. It allows 50; the rest are for retries.
REQUESTS_A_SECOND = 45
STALL_SECONDS = 6.0  # longer than a channel's limit takes to reset; then the next one goes anyway


class _Request(NamedTuple):
    job: Job
    what: str
    channel_id: int | None = None


class Budget:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._pings: deque[_Request] = deque()
        self._tables: deque[_Request] = deque()
        self._running = 0
        self._resting: deque[float] = deque()  # when each slot is free again
        self._busy_channels: set[int | None] = set()
        self._timer: asyncio.TimerHandle | None = None

    def ping(self, job: Job, what: str) -> None:
        """Run a job that makes one request, ahead of every table."""
        self._pings.append(_Request(job, what))
        self._start_what_may()

    def table(self, channel_id: int, job: Job, what: str) -> None:
        """Run a job that makes one request, oldest first, and one at a time in a channel.

        A channel's own limit is unpublished. discord.py learns it from each answer and waits it
        out, so only one request need wait there.
        """
        self._tables.append(_Request(job, what, channel_id))
        self._start_what_may()

    def _start_what_may(self) -> None:
        now = time.monotonic()
        while self._resting and self._resting[0] <= now:
            self._resting.popleft()
        while self._running + len(self._resting) < REQUESTS_A_SECOND:
            request = self._take_next()
            if request is None or self._background.closing:
                return
            self._start(request)
        if self._timer is None and self._resting and (self._pings or self._tables):
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(self._resting[0] - now, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._start_what_may()

    def _take_next(self) -> _Request | None:
        if self._pings:
            return self._pings.popleft()
        for place, request in enumerate(self._tables):
            if request.channel_id not in self._busy_channels:
                del self._tables[place]
                self._busy_channels.add(request.channel_id)
                return request
        return None

    def _start(self, request: _Request) -> None:
        def release() -> None:
            if not stalled.cancelled():
                stalled.cancel()
                self._running -= 1
                self._resting.append(time.monotonic() + 1)
                self._busy_channels.discard(request.channel_id)
                self._start_what_may()

        async def run() -> None:
            try:
                await request.job()
            finally:
                release()

        self._running += 1
        stalled = asyncio.get_running_loop().call_later(STALL_SECONDS, release)
        self._background.spawn(run(), request.what)
