"""How other features change the screens of their own tables."""

from collections.abc import Sequence

from cogs.common.bot import Bot
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import Button, Ping, Screen
from engine.table.state import TableView
from engine.table.table import Table


class ScreenMode:
    """A feature overrides what it needs, and adds it to `ScreenModes`. None keeps the usual."""

    def applies_to(self, table: Table) -> bool:
        return True

    async def public_screen(self, view: TableView) -> Screen | Ping | None:
        """In place of the whole table."""
        return None

    def private_screen(self, view: TableView, faces: CardFaces) -> Screen | None:
        """In place of the whole hand."""
        return None

    def heading(self, table: Table) -> str | None:
        """Above the hand."""
        return None

    def tips(self, view: TableView) -> Sequence[str]:
        """Below the hand's cards."""
        return ()

    def small_print(self, table: Table) -> str | None:
        return None

    def hand_button(self, table: Table) -> Button | None:
        """In place of Leave."""
        return None

    def next_buttons(self, table: Table) -> Sequence[Button | None] | None:
        """After the game, in place of Rematch."""
        return None


USUAL = ScreenMode()


class ScreenModes:
    def __init__(self, bot: Bot) -> None:
        self._modes: list[ScreenMode] = []

    def add(self, mode: ScreenMode) -> None:
        self._modes.append(mode)

    def of(self, table: Table) -> ScreenMode:
        return next((mode for mode in self._modes if mode.applies_to(table)), USUAL)
