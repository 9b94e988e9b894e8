"""The open tables by what they belong to, so that no press has to look through them all."""

from collections import defaultdict
from typing import Literal

from engine.table.table import Table
from services.live import LiveTable

Key = tuple[Literal["server", "channel", "person", "tournament", "rematch"], int]


def _keys(table: Table | None) -> set[Key]:
    if table is None or table.phase == "over":
        return set()
    keys: set[Key] = {("person", person.user_id) for person in table.people}
    keys.add(("server", table.guild_id))
    if table.kind.has_channel:
        keys.add(("channel", table.channel_id))
    if table.tournament:
        keys.add(("tournament", table.tournament.tournament_id))
    if table.rematch_of:
        keys.add(("rematch", table.rematch_of))
    return keys


class TableIndex:
    def __init__(self) -> None:
        self._tables: defaultdict[Key, dict[int, LiveTable]] = defaultdict(dict)

    def get(self, key: Key) -> list[LiveTable]:
        """Oldest first."""
        return [live for _, live in sorted(self._tables.get(key, {}).items())]

    def update(self, live: LiveTable, before: Table | None) -> None:
        table = live.table
        has_same_people = before and (before.seats, before.notes) == (table.seats, table.notes)
        if has_same_people and not live.is_over:
            return
        old, new = _keys(before), _keys(table)
        for key in new - old:
            self._tables[key][table.id] = live
        for key in old - new:
            del self._tables[key][table.id]
            if not self._tables[key]:
                del self._tables[key]
