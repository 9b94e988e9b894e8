"""Keeps the bot inside Discord's rate limits. Interactions are exempt, so hands never wait here.

Requests are started, not awaited: under pressure a table waits in line undrawn, and is drawn as it
is when its turn comes.
"""

import asyncio
import time
from collections import deque
from typing import NamedTuple

from services.background import Background, Job

# Each slot rests for a second after its request ends, so however requests are delayed on the way,
# no more than this many reach Discord in one second. It allows 50; the rest are for retries.
REQUESTS_A_SECOND = 45
# Slots that came free together would draw their pictures together, and keep presses waiting. So
# after a few at once, tables go at an even pace.
TABLES_AT_ONCE = 4
STALL_SECONDS = 6.0  # longer than a channel's limit takes to reset; then the next one goes anyway


class _Request(NamedTuple):
    job: Job
    what: str
    channel_id: int | None = None


class RequestLimiter:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._urgent: deque[_Request] = deque()
        self._queued: deque[_Request] = deque()
        self._running = 0
        self._is_open = False
        self._resting: deque[float] = deque()  # when each slot is free again
        self._next_queued_at = float("-inf")
        self._busy_channels: set[int | None] = set()
        self._timer: asyncio.TimerHandle | None = None

    def open(self) -> None:
        """Requests wait for this, so that nothing is drawn before every feature has loaded."""
        self._is_open = True
        self._start_requests()

    def urgent(self, job: Job, what: str, channel_id: int | None = None) -> None:
        """Run a job that makes one request, ahead of all that are queued. It is for pings.

        Name the channel if several may go to it at once. discord.py overruns a limit when requests
        overlap, as each answer makes it forget those that are still on their way.
        """
        self._urgent.append(_Request(job, what, channel_id))
        self._start_requests()

    def queue(self, channel_id: int, job: Job, what: str) -> None:
        """Run a job that makes one request, oldest first, and one at a time in a channel.

        A channel's own limit is unpublished. discord.py learns it from each answer and waits it
        out, so only one request need wait there.
        """
        self._queued.append(_Request(job, what, channel_id))
        self._start_requests()

    def _start_requests(self) -> None:
        now = time.monotonic()
        while self._resting and self._resting[0] <= now:
            self._resting.popleft()
        while self._is_open and not self._background.closing:
            if self._running + len(self._resting) >= REQUESTS_A_SECOND:
                if self._resting and (self._urgent or self._queued):
                    self._look_again_in(self._resting[0] - now)
                return
            if request := self._take(self._urgent):
                self._start(request)
            elif self._queued and now < self._next_queued_at:
                self._look_again_in(self._next_queued_at - now)
                return
            elif request := self._take(self._queued):
                gap = 1 / REQUESTS_A_SECOND
                earliest = now - (TABLES_AT_ONCE - 1) * gap
                self._next_queued_at = max(self._next_queued_at, earliest) + gap
                self._start(request)
            else:
                return

    def _look_again_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._start_requests)

    def _take(self, line: deque[_Request]) -> _Request | None:
        for place, request in enumerate(line):
            if request.channel_id is None or request.channel_id not in self._busy_channels:
                del line[place]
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
                self._start_requests()

        async def run() -> None:
            try:
                await request.job()
            finally:
                release()

        self._running += 1
        stalled = asyncio.get_running_loop().call_later(STALL_SECONDS, release)
        self._background.spawn(run(), request.what)
