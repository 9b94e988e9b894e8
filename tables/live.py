"""A handle on a table that always shows its newest committed state."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from model.state import TableState, TableView
from model.table import Table
from storage.errors import WriteFailed
from tables.clock import Suspension


class LiveTable:
    """`table` and `view` are for callers; the rest belongs to this package."""

    def __init__(self, state: TableState) -> None:
        self.state = state
        self._lock = asyncio.Lock()
        self.timer: asyncio.TimerHandle | None = None
        # Each has a token, so that an old resumption can't end a new suspension.
        self.suspensions: dict[Suspension, object] = {}
        self.stopped_at = 0.0  # when the first of them began

    @property
    def table(self) -> Table:
        return self.state.table

    def view(self, user_id: int | None = None) -> TableView:
        """What this user may see, or with None, what anyone may."""
        return self.state.view(user_id)

    @asynccontextmanager
    async def locked(self, deadline: float) -> AsyncIterator[None]:
        """Take the table's lock on the way to a write, or raise `WriteFailed` at the deadline."""
        try:
            async with asyncio.timeout(deadline - time.perf_counter()):
                await self._lock.acquire()
        except TimeoutError:
            raise WriteFailed("the table is still waiting for an earlier write") from None
        try:
            yield
        finally:
            self._lock.release()
