"""Logs a periodic summary: open tables, answer times, and counts of warnings and errors."""

import asyncio
import logging
from collections import Counter

from bot import CrazyEights
from cli.percentiles import percentile

log = logging.getLogger(__name__)

INTERVAL_SECONDS = 900


class HealthReporter(logging.Handler):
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
        figures = {"tables": self._bot.open_table_count, "answers": times.total()}
        if times:
            figures |= {
                "median_ms": percentile(times, 50),
                "p99_ms": percentile(times, 99),
                "slowest_ms": max(times),
            }
        figures |= {"warnings": logged["warnings"], "errors": logged["errors"]}
        log.info(" ".join(f"{name}={figure}" for name, figure in figures.items()))

    async def report_periodically(self) -> None:
        while True:
            await asyncio.sleep(INTERVAL_SECONDS)
            self.report()
