"""Days and leaderboard periods. A `day` is a count of days since 1 January 1970."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, reset_tzpath

# Zones come from the tzdata package alone. The system's files would win, and are often older.
reset_tzpath(())
ZoneInfo.clear_cache()

Period = Literal["all", "month", "week", "today"]

DAY_SECONDS = 86400
EVER = "ever"  # the span that covers every season
DAY_SPANS = "day:"  # the prefix of a single day's span
_FIRST_DAY = date(1970, 1, 1)


def day_of(moment: float) -> int:
    """In UTC, as the daily is."""
    return int(moment // DAY_SECONDS)


def midnight_after(day: int) -> float:
    return float((day + 1) * DAY_SECONDS)


def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(days=day)


def first_day_of(period: Period, day: int) -> int:
    """The first day of the period that includes `day`."""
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
    """The key that standings are stored under, for the period that includes `day`."""
    if period == "today":
        return f"{DAY_SPANS}{day:06}:{season}"  # these sort by day, so past ones are one range
    today, monday = date_of(day), first_day_of("week", day)
    part = {"week": f"week:{monday}", "month": f"month:{today:%Y-%m}", "all": "all"}
    return f"{season}:{part[period]}"


def first_day_span_kept(day: int) -> str:
    """Yesterday's span is kept, because a change of time zone can make it today again."""
    return span(0, "today", day - 1)
