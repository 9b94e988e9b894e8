"""Holds each table's `Extras`, and redraws its messages when they change."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from cogs.common.bot import Bot
from cogs.play.screens.extras import NO_EXTRAS, Extras
from services.live import LiveTable


class TableExtras:
    def __init__(self, bot: Bot) -> None:
        self._extras: WeakKeyDictionary[LiveTable, Extras] = WeakKeyDictionary()
        self._listeners: list[Callable[[LiveTable], None]] = []

    def listen(self, listener: Callable[[LiveTable], None]) -> None:
        self._listeners.append(listener)

    def of(self, live: LiveTable) -> Extras:
        return self._extras.get(live, NO_EXTRAS)

    def change(self, live: LiveTable, **changes: Any) -> None:
        extras = self.of(live)._replace(**changes)
        if extras != self.of(live):
            self._extras[live] = extras
            for listener in self._listeners:
                listener(live)
