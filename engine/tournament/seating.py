"""Who plays whom in a round of a tournament: new opponents first, then similar points."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

_Numbers = NDArray[np.int64]

# Costs of a seating. Each outweighs any sum of those above it, and integers keep that exact.
_WIDEST_GAP = 1000  # points are scaled to this, and a pair costs the square of their gap
_EARLIER_MEETING = 10**10  # for each, so a third meeting costs twice what a second does
_ALONE_AGAIN = 10**15
_TABU = 2**61

_STARTS = 3
_SWAPS_A_PERSON = 25
_MOST_SWAPS_WEIGHED = 30_000_000  # every step weighs every swap, so a big field gets fewer steps
_TABU_STEPS = (3, 12)  # varied, or the search would go round in circles


def seat_round(
    points: Mapping[int, int], met: Iterable[Sequence[int]], sizes: Sequence[int], seed: int
) -> list[tuple[int, ...]]:
    """A table for each size, ordered by average points rather than as `sizes` is.

    `points` is in standing order, and `met` holds every earlier table. A table of one goes to
    someone who has had it least often, and preferably to someone with few points.
    """
    if sum(sizes) != len(points):
        raise ValueError(f"{len(points)} people can't fill tables of {list(sizes)}")
    random = Random(seed)
    people = random.sample(list(points), len(points))
    people.sort(key=lambda person: -points[person])
    together, alone = _costs({person: points[person] for person in people}, met)

    # Swaps are slow to move the larger tables down the standings, so each start shifts them.
    cuts = (start * len(sizes) // _STARTS for start in range(_STARTS))
    found = (_search(together, alone, [*sizes[cut:], *sizes[:cut]], random) for cut in cuts)
    _, table_of = min(found, key=lambda seating: seating[0])
    tables: list[list[int]] = [[] for _ in sizes]
    for person, table in zip(people, table_of, strict=True):
        tables[table].append(person)

    standing = {person: place for place, person in enumerate(points)}
    tables.sort(
        key=lambda table: (
            -sum(points[person] for person in table) / len(table),
            min(standing[person] for person in table),
        )
    )
    return [tuple(random.sample(table, len(table))) for table in tables]


def _costs(points: Mapping[int, int], met: Iterable[Sequence[int]]) -> tuple[_Numbers, _Numbers]:
    """What it costs to seat each pair together and each person alone, in the order of `points`."""
    rows = {person: row for row, person in enumerate(points)}
    meetings = np.zeros((len(rows), len(rows)), np.int64)
    times_alone: Counter[int] = Counter()
    for table in met:
        present = [rows[person] for person in table if person in rows]
        meetings[np.ix_(present, present)] += 1
        if len(table) == 1:
            times_alone[table[0]] += 1
    np.fill_diagonal(meetings, 0)

    lead = np.array(list(points.values()), np.int64) - min(points.values())
    lead *= _WIDEST_GAP
    lead //= max(points.values()) - min(points.values()) or 1
    together = meetings * _EARLIER_MEETING + (lead[:, None] - lead) ** 2
    # The house counts as level with whoever is last.
    alone = np.array([times_alone[person] for person in points], np.int64) * _ALONE_AGAIN + lead**2
    return together, alone


def _search(
    together: _Numbers, alone: _Numbers, sizes: Sequence[int], random: Random
) -> tuple[int, _Numbers]:
    """The least cost found and each person's table, by tabu search from tables filled in order.

    Each step makes the best swap of two people, even one for the worse, and forbids both to go
    back for a while. That leads out of a seating that no single swap improves.
    """
    count = len(alone)
    everyone = np.arange(count)
    table_of = np.repeat(np.arange(len(sizes)), sizes)
    # `cost_at` and `tabu_until` are indexed by [table, person].
    cost_at = np.array(
        [
            together[table_of == table].sum(0) + alone * (size == 1)
            for table, size in enumerate(sizes)
        ]
    )
    tabu_until = np.zeros_like(cost_at)
    # Two people who swap do not meet, so their own pair's cost is taken off again.
    parted = 2 * together

    cost = sum(int(alone[person]) for person in everyone if sizes[table_of[person]] == 1)
    cost += int(together[table_of[:, None] == table_of].sum()) // 2
    least, best = cost, table_of.copy()
    for step in range(min(_SWAPS_A_PERSON * count, _MOST_SWAPS_WEIGHED // count**2)):
        moves = cost_at - cost_at[table_of, everyone]
        moves[tabu_until > step] = _TABU
        moves[table_of, everyone] = _TABU
        halves = moves[table_of]
        swaps = halves + halves.T - parted
        one, other = divmod(int(swaps.argmin()), count)
        if swaps[one, other] > _TABU // 2:
            continue
        for leaver, comer in ((one, other), (other, one)):
            cost_at[table_of[leaver]] += together[comer] - together[leaver]
            tabu_until[table_of[leaver], leaver] = step + random.randint(*_TABU_STEPS)
        table_of[one], table_of[other] = table_of[other], table_of[one]
        cost += int(swaps[one, other])
        if cost < least:
            least, best = cost, table_of.copy()
    return least, best
