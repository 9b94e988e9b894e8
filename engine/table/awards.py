"""What a finished game gave its players. `engine.standings` works it out."""

from typing import Literal, NamedTuple, get_args

# Stored by these names, and shown in this order, the most common first. A new one also needs its
# condition in engine/standings/achievements.py, its words in cogs/stats/achievements.py, and a row
# in docs/boards.md. Never rename one.
Achievement = Literal[
    "eight_last",
    "no_draw",
    "expert",
    "comeback",
    "long_way",
    "blocked",
    "big_hand",
    "close_win",
    "sweep",
    "four_eights",
    "daily_hundred",
    "daily_sweep",
    "daily_week",
    "streak",
    "upset",
    "crowd",
    "experts",
    "title",
    "countdown",
    "pile_on",
    "four_at_once",
]
ACHIEVEMENTS: tuple[Achievement, ...] = get_args(Achievement)


class Earned(NamedTuple):
    seat: int
    achievement: Achievement


# Why a game did not count for someone in the usual way.
LimitReason = Literal[
    "opponent",  # they have gained the most allowed from one opponent
    "newcomers",  # or from all new players together
    "forgotten",  # or from forgotten players, and this opponent may be one of them
    "excused",  # they lost to someone who can gain no more from them
    "day",  # they have scored against these people often enough today
    "walked_out",  # they left a game that then had no winner
    "alone",  # it was void for all their opponents
    "partner_gone",  # they lost, but a partner had left, was removed or was away
    "spared",  # their gain made up for too many such losses with this partner
]


class RatingChange(NamedTuple):
    seat: int
    before: float
    after: float
    games: int
    rating_reason: LimitReason | None = None
    boards_reason: LimitReason | None = None  # why their win and points are off the boards
