"""Percentiles of values that are kept as counts."""

from collections import Counter


def percentile(counts: Counter[int], percent: int) -> int:
    """The smallest value that at least `percent` of all the values are at or below.

    >>> percentile(Counter({5: 60, 90: 40}), 50)
    5
    """
    remaining = percent * counts.total()
    for value in sorted(counts):
        remaining -= 100 * counts[value]
        if remaining <= 0:
            return value
    raise ValueError("there are no values")
