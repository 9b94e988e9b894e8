"""People's avatars, for the table's picture."""

from cogs.common.bot import Bot
from engine.table.table import Table


class Avatars:
    def __init__(self, bot: Bot) -> None:
        self._pictures: dict[int, bytes] = {}

    def of(self, table: Table) -> dict[int, bytes]:
        """By user id, those that are at hand. It never waits for one."""
        return {one: self._pictures[one] for one in table.user_ids if one in self._pictures}
