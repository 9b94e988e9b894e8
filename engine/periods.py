"""Days, and the stretches of time that standings are kept for."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, reset_tzpath

# Zones come from the tzdata package alone. The system's files would win, and are often older.
reset_tzpath(())
ZoneInfo.clear_cache()

Period = Literal["all", "month", "week", "today"]

DAY_SECONDS = 86400
EVER = "ever"  # across seasons
DAY_SPANS = "day:"  # how their names begin
_FIRST_DAY = date(1970, 1, 1)


def day_of(moment: float) -> int:
    """In UTC, as the daily is."""
    return int(moment // DAY_SECONDS)


def midnight_after(day: int) -> float:
    return float((day + 1) * DAY_SECONDS)


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(days=day)


def first_day_of(period: Period, day: int) -> int:
    """Of the period that holds `day`."""
    date = date_of(day)
    return day - {"today": 0, "week": date.weekday(), "month": date.day - 1, "all": day}[period]


def local_day(moment: float, time_zone: str) -> int:
    return (datetime.fromtimestamp(moment, zone_or_utc(time_zone)).date() - _FIRST_DAY).days


def local_midnight_after(day: int, time_zone: str) -> float:
    return datetime.combine(date_of(day + 1), time(), zone_or_utc(time_zone)).timestamp()


def zone_or_utc(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC  # a zone that this host does not know must not stop games from ending


def span(season: int, period: Period, day: int) -> str:
    """Names the part of a season that holds `day`. Weeks begin on Monday."""
    if period == "today":
        return f"{DAY_SPANS}{day:06}:{season}"  # these sort by day, so past ones are one range
    today, monday = date_of(day), first_day_of("week", day)
    part = {"week": f"week:{monday}", "month": f"month:{today:%Y-%m}", "all": "all"}
    return f"{season}:{part[period]}"


def first_day_span_kept(day: int) -> str:
    """Yesterday's stay, because a change of time zone can make it today again."""
    return span(0, "today", day - 1)
