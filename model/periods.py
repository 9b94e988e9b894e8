"""UTC days, and the stretches of time that standings are kept for."""

from datetime import date, timedelta
from typing import Literal

Period = Literal["all", "month", "week"]

DAY_SECONDS = 86400
EVER = "ever"  # across seasons
_FIRST_DAY = date(1970, 1, 1)


def day_of(moment: float) -> int:
    return int(moment // DAY_SECONDS)


def midnight_after(day: int) -> float:
    return float((day + 1) * DAY_SECONDS)


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(days=day)


def span(season: int, period: Period, day: int) -> str:
    """Names the part of a season that holds `day`. Weeks begin on Monday."""
    today = date_of(day)
    part = {"week": f"week:{day - today.weekday()}", "month": f"month:{today:%Y-%m}", "all": "all"}
    return f"{season}:{part[period]}"
