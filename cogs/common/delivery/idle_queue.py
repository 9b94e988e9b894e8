"""Starts jobs when the event loop has nothing better to do, so that presses always go first."""

import asyncio
import time
from collections import deque

from services.background import Background, Job

# A turn of the loop that takes longer than this had other work in it.
IDLE_SECONDS = 0.0005
PATIENCE_SECONDS = 0.1  # however busy the loop is, a job is started this often
MOST_AT_ONCE = 64  # each may be waiting for a picture, or for Discord
STALL_SECONDS = 5  # discord.py waits out a token's 429 inside the request, which must not block all


class IdleQueue:
    """It is for edits by token, which no limit of Discord's holds back."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._waiting: deque[tuple[Job, str]] = deque()
        self._running: set[object] = set()
        self._is_starting = False

    def queue(self, job: Job, what: str) -> None:
        self._waiting.append((job, what))
        self._wake()

    def _wake(self) -> None:
        if self._waiting and not self._is_starting:
            self._is_starting = True
            self._background.spawn(self._start_jobs(), "Starting edits")

    async def _start_jobs(self) -> None:
        try:
            while self._waiting and len(self._running) < MOST_AT_ONCE:
                await _until_idle()
                job, what = self._waiting.popleft()
                self._running.add(slot := object())
                self._background.spawn(self._run(job, slot), what)
        finally:
            self._is_starting = False

    async def _run(self, job: Job, slot: object) -> None:
        stalled = asyncio.get_running_loop().call_later(STALL_SECONDS, self._release, slot)
        try:
            await job()
        finally:
            stalled.cancel()
            self._release(slot)

    def _release(self, slot: object) -> None:
        self._running.discard(slot)
        self._wake()


async def _until_idle() -> None:
    began = time.perf_counter()
    while (before := time.perf_counter()) - began < PATIENCE_SECONDS:
        await asyncio.sleep(0)
        if time.perf_counter() - before < IDLE_SECONDS:
            return
