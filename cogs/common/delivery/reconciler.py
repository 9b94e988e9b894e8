"""Brings something on Discord into line with what is stored: one run at a time for each id."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from services.background import Background
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 10 * 60


class Reconciler:
    def __init__(
        self, background: Background, run: Callable[[int], Awaitable[None]], what: str
    ) -> None:
        self._background = background
        self._run = run
        self._what = what
        self._must_run_again: dict[int, bool] = {}  # for each id that is running

    def wake(self, key: int) -> None:
        if key not in self._must_run_again:
            self._background.spawn(self._keep_up(key), f"{self._what} {key}")
        self._must_run_again[key] = True

    async def _keep_up(self, key: int) -> None:
        try:
            while self._must_run_again[key]:
                self._must_run_again[key] = False
                await self._run(key)
        except (StorageUnavailable, *REQUEST_ERRORS) as error:
            log.warning("%s %d failed: %s", self._what, key, describe(error))
            if classify(error) is Failure.PASSING:
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self.wake, key)
        finally:
            del self._must_run_again[key]
