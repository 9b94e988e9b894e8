"""Who may sit where: one seat a channel among people, and one game a server against the house."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from engine.places import NO_SERVER
from engine.refusals import Refusal
from engine.table.kinds import SeatGroup
from engine.table.table import Table

MOST_SEATS_A_PERSON = 25
MOST_TABLES_A_SERVER = 2000


class Claim(NamedTuple):
    group: SeatGroup
    place_id: int  # a channel, or for a game against the house, a server
    user_id: int


class AlreadySeated(Refusal):
    def __init__(self, group: SeatGroup) -> None:
        super().__init__("seated_against_the_house" if group == "house" else "seated_here")


def _claims(table: Table | None) -> set[Claim]:
    if table is None or table.phase == "over" or table.kind.group is None:
        return set()
    place_id = table.channel_id if table.kind.group == "people" else table.guild_id
    # Being challenged seats nobody.
    seated = table.user_ids[:1] if table.phase == "challenge" else table.user_ids
    return {Claim(table.kind.group, place_id, user_id) for user_id in seated}


class SeatClaims:
    def __init__(self) -> None:
        self._table_ids: dict[Claim, int] = {}
        self._seats: Counter[int] = Counter()  # by person
        self._tables: Counter[int] = Counter()  # by server

    def table_id(self, claim: Claim) -> int | None:
        return self._table_ids.get(claim)

    def restore(self, table: Table) -> None:
        self._take(_claims(table), table.id)
        self._tables[table.guild_id] += 1

    @contextmanager
    def changing(self, before: Table | None, after: Table) -> Iterator[None]:
        """Reserve the new seats while a change commits, so that two tables can't both have one."""
        old, new, opening = _claims(before), _claims(after), before is None
        self._check(new - old, {claim.user_id for claim in old})
        is_full = (
            after.guild_id != NO_SERVER and self._tables[after.guild_id] >= MOST_TABLES_A_SERVER
        )
        if opening and is_full:
            raise Refusal("most_tables", most=MOST_TABLES_A_SERVER)
        self._take(new - old, after.id)
        self._tables[after.guild_id] += opening
        released, closed = new - old, opening
        try:
            yield
            released, closed = old - new, after.phase == "over"
        finally:
            for claim in released:
                del self._table_ids[claim]
                _count_down(self._seats, claim.user_id)
            if closed:
                _count_down(self._tables, after.guild_id)

    def _check(self, wanted: set[Claim], already_here: set[int]) -> None:
        for claim in wanted:
            if claim in self._table_ids:
                raise AlreadySeated(claim.group)
            if (
                claim.user_id not in already_here
                and self._seats[claim.user_id] >= MOST_SEATS_A_PERSON
            ):
                raise Refusal("most_seats", most=MOST_SEATS_A_PERSON)

    def _take(self, claims: set[Claim], table_id: int) -> None:
        for claim in claims:
            self._table_ids[claim] = table_id
            self._seats[claim.user_id] += 1


def _count_down(counts: Counter[int], key: int) -> None:
    counts[key] -= 1
    if not counts[key]:
        del counts[key]
