"""The interactions that are being answered, and how long the finished ones took."""

import asyncio
import math
import time
from collections import Counter
from typing import Any, Protocol


class InFlight:
    def __init__(self) -> None:
        self._in_flight: dict[asyncio.Task[Any], float] = {}  # when each began
        self._milliseconds: Counter[int] = Counter()  # counted, so that it stays small

    def begin(self) -> asyncio.Task[Any]:
        """The present task is answering, until it is given to `end`."""
        task = asyncio.current_task()
        assert task is not None
        self._in_flight[task] = time.perf_counter()
        return task

    def end(self, task: asyncio.Task[Any]) -> None:
        seconds = time.perf_counter() - self._in_flight.pop(task)
        self._milliseconds[math.ceil(seconds * 1000)] += 1

    def take_times(self) -> Counter[int]:
        """How many answers took each number of milliseconds, since this was last asked."""
        taken, self._milliseconds = self._milliseconds, Counter()
        return taken

    async def finish(self, patience: float) -> None:
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=patience)


class HasInFlight(Protocol):
    in_flight: InFlight
