"""A handle on a table that always shows its newest committed state."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from model.table import Table
from storage.errors import WriteFailed
from tables.clock import Suspension
from tables.state import State, TableView


class LiveTable:
    """`table` and `view` are for callers; the rest belongs to this package."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._lock = asyncio.Lock()
        self.timer: asyncio.TimerHandle | None = None
        # Each has a token, so that an old resumption can't end a new suspension.
        self.suspensions: dict[Suspension, object] = {}

    @property
    def table(self) -> Table:
        return self.state.table

    def view(self, user_id: int | None = None) -> TableView:
        """What this user may see, or with None, what anyone may."""
        return self.state.view(user_id)

    def locked(self, deadline: float) -> AbstractAsyncContextManager[None]:
        """Take the table's lock on the way to a write, or raise `WriteFailed` at the deadline."""
        return self._locked_by(deadline) if self._lock.locked() else self._lock

    @asynccontextmanager
    async def _locked_by(self, deadline: float) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(deadline - time.perf_counter()):
                await self._lock.acquire()
        except TimeoutError:
            raise WriteFailed("the table is still waiting for an earlier write") from None
        try:
            yield
        finally:
            self._lock.release()
