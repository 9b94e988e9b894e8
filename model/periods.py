"""UTC days, and the stretches of time that standings are kept for."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

Period = Literal["all", "month", "week"]

DAY_SECONDS = 86400
EVER = "ever"  # across seasons
_FIRST_DAY = date(1970, 1, 1)


class Span(NamedTuple):
    key: str
    ends_on: int | None = None


def day_of(moment: float) -> int:
    return int(moment // DAY_SECONDS)


def midnight_after(day: int) -> float:
    return float((day + 1) * DAY_SECONDS)


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(days=day)


def span(season: int, period: Period, day: int) -> Span:
    """The part of a season that holds `day`. Weeks begin on Monday."""
    today = date_of(day)
    if period == "week":
        monday = day - today.weekday()
        return Span(f"{season}:week:{monday}", monday + 7)
    if period == "month":
        following = (today.replace(day=28) + timedelta(days=4)).replace(day=1)
        return Span(f"{season}:month:{today:%Y-%m}", (following - _FIRST_DAY).days)
    return Span(f"{season}:all")
