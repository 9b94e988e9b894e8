"""Which strangers play together, and how long someone who keeps leaving must wait."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.places import NO_SERVER, STRANGERS
from engine.rules import MIN_SEATS
from engine.table import lobby
from engine.table.config import PARTY
from engine.table.kinds import WITH_STRANGERS
from engine.table.state import TableState
from engine.table.table import Person, Seat, Table
from engine.table.timing import MINUTE

FULL_TABLE = 4
GATHERING_SECONDS = 5.0  # for a third and a fourth, once there are two
FIRST_WAIT, LONGEST_WAIT = 2 * MINUTE, 60 * MINUTE

BLANK_TABLE = Table(STRANGERS, 0, PARTY, kind=WITH_STRANGERS, is_closed=True)


class Seeker(NamedTuple):
    user_id: int
    since: float
    avoids: frozenset[int]
    place_id: int = NO_SERVER  # where they search from


def next_group(queue: Sequence[Seeker], now: float) -> list[Seeker]:
    """Those who should be dealt in now, if any. The queue has the longest wait first."""
    for place, first in enumerate(queue):
        group = [first]
        for other in queue[place + 1 :]:
            if len(group) < FULL_TABLE and all(_may_meet(other, one) for one in group):
                group.append(other)
        has_gathered = len(group) >= MIN_SEATS and now >= group[1].since + GATHERING_SECONDS
        if has_gathered or len(group) == FULL_TABLE:
            return group
    return []


def _may_meet(one: Seeker, other: Seeker) -> bool:
    return one.user_id not in other.avoids and other.user_id not in one.avoids


def may_search_from(walkouts: Sequence[float]) -> float:
    """The first is free. After that the wait doubles each time."""
    if len(walkouts) < 2:
        return 0
    return max(walkouts) + min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** (len(walkouts) - 2))


def deal(
    state: TableState, now: float, user_ids: Sequence[int], new_seed: lobby.SeedSource
) -> TableState:
    """The table never holds their names, so no screen can show one."""
    seats = tuple(Seat(Person(user_id, "", "stranger")) for user_id in user_ids)
    return lobby.deal(state.with_table(seats=seats), now, new_seed)
