"""Handles on a table and on a tournament, which always show the newest committed state."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from engine.table.state import TableState, TableView
from engine.table.table import Table
from engine.table.timing import Suspension
from engine.tournament.tournament import Tournament
from storage.errors import StorageUnavailable


class Live(ABC):
    """Something that changes under a lock, with one timer, and that messages follow."""

    def __init__(self, guild_id: int, channel_id: int) -> None:
        self.guild_id, self.channel_id = guild_id, channel_id
        self._lock = asyncio.Lock()
        self.timer: asyncio.TimerHandle | None = None

    @property
    @abstractmethod
    def revision(self) -> int: ...

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @asynccontextmanager
    async def locked(self, deadline: float) -> AsyncIterator[None]:
        """Take its lock on the way to a write, or raise `StorageUnavailable` at the deadline."""
        try:
            async with asyncio.timeout(deadline - time.perf_counter()):
                await self._lock.acquire()
        except TimeoutError:
            raise StorageUnavailable(f"{self} is still waiting for an earlier write") from None
        try:
            yield
        finally:
            self._lock.release()


class LiveTournament(Live):
    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament.guild_id, tournament.channel_id)
        self.tournament = tournament

    def __str__(self) -> str:
        return f"tournament {self.tournament.id}"

    @property
    def revision(self) -> int:
        return self.tournament.revision

    @property
    def is_over(self) -> bool:
        return self.tournament.phase == "over"


class LiveTable(Live):
    """Only `services` may change it."""

    def __init__(self, state: TableState) -> None:
        super().__init__(state.table.guild_id, state.table.channel_id)
        self.state = state
        self._public_view: tuple[TableState, TableView] | None = None  # each listener asks for it
        # Each has a token, so that an old resumption can't end a new suspension.
        self.suspensions: dict[Suspension, object] = {}
        self.stopped_at = 0.0  # when the first of them began

    @property
    def table(self) -> Table:
        return self.state.table

    def view(self, user_id: int | None = None) -> TableView:
        """What this user may see, or with None, what anyone may."""
        if user_id is not None:
            return self.state.view(user_id)
        if self._public_view is None or self._public_view[0] is not self.state:
            self._public_view = self.state, self.state.view(None)
        return self._public_view[1]

    def __str__(self) -> str:
        return f"table {self.table.id}"

    @property
    def revision(self) -> int:
        return self.table.revision

    @property
    def is_over(self) -> bool:
        return self.table.phase == "over"
