"""One writer for one message: it sends the newest state only, so a burst of moves is one edit."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from services.background import Background, Job
from services.live import Live

log = logging.getLogger(__name__)

T = TypeVar("T")
L = TypeVar("L", bound=Live)

# discord.py has already tried five times. After these, the next change or press tries again.
RETRY_SECONDS = (10, 30, 90, 300)

_LOG_LEVELS = {
    Failure.OUR_FAULT: logging.ERROR,
    Failure.MESSAGE_GONE: logging.DEBUG,
    Failure.TOKEN_DEAD: logging.DEBUG,
}


class LiveMessage(ABC, Generic[L]):
    def __init__(self, live: L, background: Background, shown: int | None = None) -> None:
        self.live = live
        self.shown = shown  # the revision on screen, or None if that is unknown
        self._background = background
        self._is_outdated = False  # by something that no revision counts
        self._running = False
        self._holds = 0
        self._requests = 0
        self._overlapped = False
        self._failures = 0
        self._retry: asyncio.TimerHandle | None = None

    @abstractmethod
    async def send(self) -> None:
        """Bring the message closer to the state that it shows. It makes one request at most."""

    @abstractmethod
    async def give_up(self, failure: Failure) -> None:
        """Discord refused `send` for a reason that will not pass. Stop being `behind`."""

    @abstractmethod
    def settled(self) -> None:
        """What it shows is over, and there is nothing more to send."""

    @property
    def behind(self) -> bool:
        return self._is_outdated or self.shown != self.live.revision

    def redraw(self) -> None:
        """Send it again, although what it follows has the same revision."""
        self._is_outdated = True
        self.wake()

    def wake(self) -> None:
        """Catch up, in the background."""
        self._failures = 0
        self._start()

    @contextmanager
    def edits_paused(self) -> Iterator[None]:
        """Keep the background writer off while an answer is on its way."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.wake()

    async def write(self, revision: int, request: Awaitable[T]) -> T:
        """Make a request that shows `revision`. If two overlap, either may have landed last."""
        self._overlapped |= self._requests > 0
        self._requests += 1
        self.shown = None
        try:
            reply = await request
            if not self._overlapped:
                self.shown = revision
            return reply
        finally:
            self._requests -= 1
            self._overlapped &= self._requests > 0

    def dispatch(self, job: Job, what: str) -> None:
        """Start a job that makes one request."""
        self._background.spawn(job(), what)

    def _start(self) -> None:
        if self._running or self._holds:
            return
        if self._retry:
            self._retry.cancel()
        if self.behind:
            self._running = True
            self.dispatch(self._catch_up, f"Showing {self.live}")
        elif self.live.is_over:
            self.settled()

    async def _catch_up(self) -> None:
        try:
            if self.behind and not self._holds:
                self._is_outdated = False
                await self.send()
        except REQUEST_ERRORS as error:
            failure = classify(error)
            self._report(failure, error)
            if failure is Failure.PASSING:
                self._retry_later()
                return
            await self.give_up(failure)
        finally:
            self._running = False
        self._start()

    def _report(self, failure: Failure, error: Exception) -> None:
        log.log(
            _LOG_LEVELS.get(failure, logging.WARNING),
            "A message of %s was not delivered: %s",
            self.live,
            describe(error),
        )

    def _retry_later(self) -> None:
        if self._failures < len(RETRY_SECONDS):
            delay = RETRY_SECONDS[self._failures]
            self._failures += 1
            self._retry = asyncio.get_running_loop().call_later(delay, self._start)
        elif self.live.is_over:
            self.settled()
