"""How the daily's days are written. Discord's timestamps would shift them by the reader's zone."""

from datetime import datetime, time

from babel.dates import format_date, format_skeleton

from cogs.common.i18n import current_language
from engine.periods import date_of


def full_date(day: int) -> str:
    return format_date(date_of(day), "long", current_language().locale)


def short_date(day: int) -> str:
    return format_skeleton(
        "MMMEd", datetime.combine(date_of(day), time()), locale=current_language().locale
    )
