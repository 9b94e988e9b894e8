"""How fast one person may ask for things, so that nobody's burst holds up the other tables."""

import math
import time
from dataclasses import dataclass

from engine.refusals import Refusal


@dataclass(frozen=True, eq=False)
class Rate:
    times: int
    seconds: float


OPENINGS = Rate(12, 60)  # of tables
POSTS = Rate(12, 60)  # of other public messages
LOOKUPS = Rate(15, 10)  # which think, draw or read a lot
PRESSES = Rate(50, 10)  # and all the rest


class Rates:
    def __init__(self) -> None:
        # For each rate and person, oldest first: when their stretch ends, and its uses so far.
        self._stretches: dict[Rate, dict[int, tuple[float, int]]] = {}

    def spend(self, user_id: int, rate: Rate) -> None:
        now, stretches = time.monotonic(), self._stretches.setdefault(rate, {})
        while stretches and stretches[oldest := next(iter(stretches))][0] <= now:
            del stretches[oldest]
        ends_at, used = stretches.get(user_id, (now + rate.seconds, 0))
        if used >= rate.times:
            raise Refusal("too_fast", seconds=math.ceil(ends_at - now))
        stretches[user_id] = ends_at, used + 1

    def pardon(self, user_id: int) -> None:
        """A press made a move, and a game may go as fast as its players can."""
        self._stretches.get(PRESSES, {}).pop(user_id, None)
