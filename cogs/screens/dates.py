"""How the daily's days are written. Discord's timestamps would shift them by the reader's zone."""

from model.periods import date_of


def full_date(day: int) -> str:
    date = date_of(day)
    return f"{date.day} {date:%B %Y}"


def short_date(day: int) -> str:
    date = date_of(day)
    return f"{date:%a} {date.day} {date:%b}"
