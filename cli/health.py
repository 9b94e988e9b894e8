"""One line in the log now and then, on how the bot has fared since the last."""

import asyncio
import logging
from collections import Counter
from itertools import accumulate

from bot import CrazyEights

log = logging.getLogger(__name__)

EVERY_SECONDS = 900


class Health(logging.Handler):
    """Add it to the root logger, where it counts warnings and errors."""

    def __init__(self, bot: CrazyEights) -> None:
        super().__init__(logging.WARNING)
        self._bot = bot
        self._logged: Counter[str] = Counter()

    def emit(self, record: logging.LogRecord) -> None:
        self._logged["errors" if record.levelno >= logging.ERROR else "warnings"] += 1

    def report(self) -> None:
        times, logged = self._bot.in_flight.take_times(), self._logged
        self._logged = Counter()
        figures = {"tables": self._bot.live_tables, "answers": times.total()}
        if times:
            figures |= {
                "median_ms": _percentile(times, 50),
                "p99_ms": _percentile(times, 99),
                "slowest_ms": max(times),
            }
        figures |= {"warnings": logged["warnings"], "errors": logged["errors"]}
        log.info(" ".join(f"{name}={figure}" for name, figure in figures.items()))

    async def keep_reporting(self) -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            self.report()


def _percentile(times: Counter[int], percent: int) -> int:
    ordered, wanted = sorted(times), times.total() * percent / 100
    up_to = accumulate(times[time] for time in ordered)
    return next(time for time, count in zip(ordered, up_to, strict=True) if count >= wanted)
