"""The interactions that are being answered, and how long the finished ones took."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class InFlight:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._milliseconds: Counter[int] = Counter()  # counted, so that it stays small

    @contextmanager
    def answering(self) -> Iterator[None]:
        task, began = asyncio.current_task(), time.perf_counter()
        assert task is not None
        self._tasks.add(task)
        try:
            yield
        finally:
            self._tasks.remove(task)
            self._milliseconds[math.ceil((time.perf_counter() - began) * 1000)] += 1

    def take_times(self) -> Counter[int]:
        """How many answers took each number of milliseconds, since this was last asked."""
        taken, self._milliseconds = self._milliseconds, Counter()
        return taken

    async def finish(self, patience: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)
