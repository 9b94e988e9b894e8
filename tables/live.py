"""A handle on a table that always shows its newest committed state."""

import asyncio

from storage.model import Table
from tables.clock import Suspension
from tables.state import State, TableView


class LiveTable:
    """`table` and `view` are for callers; the rest belongs to this package."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.lock = asyncio.Lock()
        self.timer: asyncio.TimerHandle | None = None
        # Each has a token, so that an old resumption can't end a new suspension.
        self.suspensions: dict[Suspension, object] = {}

    @property
    def table(self) -> Table:
        return self.state.table

    def view(self, user_id: int | None = None) -> TableView:
        """What this user may see, or with None, what anyone may."""
        return self.state.view(user_id)
