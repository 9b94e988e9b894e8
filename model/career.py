"""All that `/eights stats` says of a player."""

from dataclasses import dataclass
from typing import NamedTuple

from model.achievements import Achievement
from model.boards import Stats


class DailyRecord(NamedTuple):
    """Of finished runs."""

    days: int
    best: int
    streak: int  # 0 once a whole day has gone by without a run
    best_streak: int


@dataclass(frozen=True, slots=True)
class Career(Stats):
    daily: DailyRecord | None
    achievements: tuple[Achievement, ...]
