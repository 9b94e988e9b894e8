"""Who may sit where: one seat a channel among people, and one game a server against the house."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from storage.model import Kind, Table
from tables.state import Refusal


class Claim(NamedTuple):
    kind: Kind
    place_id: int  # a channel, or for a game against the house, a server
    user_id: int


class AlreadySeated(Refusal):
    def __init__(self, kind: Kind, table_id: int) -> None:
        super().__init__(
            "You already have a game against the house; finish or resign it first."
            if kind == "house"
            else "You already have a seat in this channel; "
            "open it with `/eights hand`, or give it up with `/eights leave`."
        )
        self.kind = kind
        self.table_id = table_id


def _claims(table: Table | None) -> set[Claim]:
    if table is None or table.phase == "over":
        return set()
    place_id = table.guild_id if table.solo else table.channel_id
    # Being challenged seats nobody.
    seated = table.user_ids[:1] if table.phase == "challenge" else table.user_ids
    kind = "house" if table.kind == "practice" else table.kind
    return {Claim(kind, place_id, user_id) for user_id in seated}


class Seating:
    def __init__(self) -> None:
        self._table_ids: dict[Claim, int] = {}

    def table_id(self, claim: Claim) -> int | None:
        return self._table_ids.get(claim)

    def restore(self, table: Table) -> None:
        self._table_ids |= dict.fromkeys(_claims(table), table.id)

    @contextmanager
    def changing(self, before: Table | None, after: Table) -> Iterator[None]:
        """Reserve the new seats while a change commits, so that two tables can't both have one."""
        old, new = _claims(before), _claims(after)
        for claim in new - old:
            if claim in self._table_ids:
                raise AlreadySeated(claim.kind, self._table_ids[claim])
        self._table_ids |= dict.fromkeys(new - old, after.id)
        released = new - old
        try:
            yield
            released = old - new
        finally:
            for claim in released:
                del self._table_ids[claim]
