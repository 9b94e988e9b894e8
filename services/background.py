"""Work that runs by itself, and is finished or stopped when the bot closes."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[], Coroutine[Any, Any, object]]


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self.closing = False

    def spawn(self, work: Coroutine[Any, Any, object], what: str) -> None:
        """Start `work`. If it raises, the log says that `what` failed."""
        if self.closing:
            work.close()
            return
        self._start(self._run(work, what))

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _run(self, work: Coroutine[Any, Any, object], what: str) -> None:
        try:
            await work
        except Exception:
            log.exception("%s failed", what)

    def later(self, delay: float, job: Job, what: str) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(delay, lambda: self.spawn(job(), what))

    async def uninterrupted(self, work: Coroutine[Any, Any, T]) -> T:
        """Await `work`, which runs to its end even if the caller is cancelled."""
        return await asyncio.shield(self._start(work))

    async def close(self, patience: float) -> None:
        self.closing = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
