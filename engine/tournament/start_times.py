"""Reads a start as people type it, such as "fri 8pm". Where it would have to guess, it refuses.

Libraries for this either guess, or know only English. Babel gives every language's names.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache

from babel import Locale

from engine.refusals import Refusal

LONGEST_START = 100  # letters
MOST_DAYS_AHEAD = 60
USUAL_STARTS = ("Friday 20:00", "Saturday 20:00", "Sunday 18:00")  # English is always understood

_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::\w)?>")
_YEAR_FIRST = re.compile(
    r"(?:(\d{4})\s*[-/.年년]\s*)(\d\d?)\s*[-/.月월]\s*(\d\d?)(?:t(?=\d)|\s*[日일号.])?"
    r"|()(\d\d?)\s*[月월]\s*(\d\d?)\s*[日일号]"
)
_EITHER_FIRST = re.compile(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d{4}|\d\d))?\.?(?!\d)")
# In the order tried. Each gives the hour and any minutes.
_CLOCKS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!\d)(\d\d?):(\d\d)(?::\d\d)?(?!\d)",
        r"(?<![\d.])(\d\d?)(?:\.(\d\d))?(?=\s*[ap]\.?\s?m\b)",
        r"(?<![\d.])(\d\d?)(?:\.(\d\d))?\s*(?:uhr|uur)\b",
        r"(?<!\d)(\d\d?)\s*[hu時时点點시]\s*(\d\d?|[半반])?[分분]?(?![a-z\d])",
        r"(?<![\d.])(\d\d?)\.(00|1[3-9]|[2-9]\d)\s*$",  # 15.01 may be a date
        r"(?<![-\d./])(\d\d?)()\s*$",
    )
]
_HALF_OF_DAY = re.compile(
    r"(?P<am>(?<![a-z])a\.?\s?m\b\.?|午前|上午|早上|오전|утра|ранку)"
    r"|(?P<pm>(?<![a-z])p\.?\s?m\b\.?|午後|下午|晚上|오후|저녁|вечера|вечора)"
)
_GERMAN_ON = re.compile(r"\bam(?=\s+\S)")  # as in "am Freitag"
_PARTICLES = re.compile("[のに에]")  # which are written onto the word before
# The small words around a day or a time, in the languages that the bot speaks.
_FILLERS = """
    at on the this every of st nd rd th  um den uhr  om op uur  a le la las el de del as na
    no alle ore il feira h  w we o godz r  в во у о об на г р  saat gunu
"""
_SHORTEST_PREFIX = 3  # in bytes, so that two letters will do in Japanese
_TWELVE_HOUR_LANGUAGES = ("en", "ja", "ko", "zh")  # where "8:30" is as often the evening


def read_start(
    typed: str, zone: tzinfo, locale: Locale, now: float, near_days: Mapping[str, int]
) -> float:
    """`near_days` has the words for today and tomorrow, each with how many days ahead it is."""
    # The zone that autocomplete names comes along if someone edits its choice.
    text = unicodedata.normalize("NFKC", typed.replace(f"({zone})", " ")).casefold().strip()
    text = _PARTICLES.sub(" ", _GERMAN_ON.sub(" ", text) if locale.language == "de" else text)
    if stamp := _TIMESTAMP.fullmatch(text):
        moments = [float(stamp[1])]
    else:
        here = datetime.fromtimestamp(now, zone)
        text, dated = _take(_YEAR_FIRST, text)
        text, clock = _take_the_clock(text, locale)
        days = _days_meant(text, dated, here, clock, locale, near_days)
        moments = [_moment(day, clock, zone) for day in days]
    ahead = [one for one in moments if now < one <= now + MOST_DAYS_AHEAD * 86400]
    if len(ahead) > 1:
        raise Refusal("start_has_two_dates")
    if not ahead:
        nearest = min(moments, key=lambda one: abs(one - now))
        if nearest <= now:
            raise Refusal("start_is_past")
        raise Refusal("start_is_far", most=MOST_DAYS_AHEAD)
    return ahead[0]


def _take(pattern: re.Pattern[str], text: str) -> tuple[str, re.Match[str] | None]:
    return pattern.sub(" ", text, count=1), pattern.search(text)


def _take_the_clock(text: str, locale: Locale) -> tuple[str, time]:
    half = _HALF_OF_DAY.search(text)
    if half and not (any(map(str.isascii, half[0]))):
        text = text.replace(half[0], " ")
    clock = next(filter(None, (pattern.search(text) for pattern in _CLOCKS)), None)
    if clock is None:
        raise Refusal("start_needs_a_time" if text.strip() else "start_is_unreadable")
    text = _HALF_OF_DAY.sub(" ", f"{text[: clock.start()]} {text[clock.end() :]}")
    hour, minute = int(clock[1]), 30 if clock[2] in ("半", "반") else int(clock[2] or 0)
    could_be_either = len(clock[1]) == 1 or (not clock[2] and 0 < hour <= 12)
    is_bare = clock[0].strip() == clock[1]
    if (
        half and hour == 12 and half[0] in ("晚上", "저녁", "午後")
    ):  # noon to some, midnight to others
        raise Refusal("start_needs_am_or_pm")
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half.lastgroup == "pm")
    elif hour and could_be_either and (is_bare or locale.language in _TWELVE_HOUR_LANGUAGES):
        raise Refusal("start_needs_am_or_pm")
    if hour > 23 or minute > 59 or (half and half.lastgroup == "am" and hour > 12):
        raise Refusal("start_is_unreadable")
    return text, time(hour, minute)


def _days_meant(
    text: str,
    dated: re.Match[str] | None,
    here: datetime,
    clock: time,
    locale: Locale,
    near_days: Mapping[str, int],
) -> list[date]:
    text, numeric = _take(_EITHER_FIRST, text)
    numbers = [int(one) for one in re.findall(r"\d+", text)]
    weekday = month = ahead = None
    near = {_folded(word): days for word, days in near_days.items()}
    for word in re.findall(r"[^\W\d_]+", _folded(text)):
        if word in near:
            ahead = near[word]
        elif word in _FOLDED_FILLERS:
            continue
        elif numbers and month is None and (found := _look_up(word, locale, "months")) is not None:
            month = found
        elif weekday is None and (found := _look_up(word, locale, "days")) is not None:
            weekday = found
        elif month and (found := _look_up(word, locale, "months")) is not None:
            month = found  # the first was a weekday of the same name, as "mar" is in Spanish
        else:
            raise Refusal("start_is_unreadable")
    today = here.date()
    if dated:
        year, month, day = (int(one or 0) for one in dated.groups() if one is not None)
        days = _dates([(month, day)], year, today)
    elif numeric:
        first, second, year = (int(one or 0) for one in numeric.groups())
        days = _dates([(first, second), (second, first)], year, today)
    elif month:
        day, year = min(numbers), max(numbers) if numbers[1:] else 0
        days, numbers = _dates([(month, day)], year, today), numbers[2:]
    elif weekday is not None and ahead is None:
        is_over_today = weekday == today.weekday() and clock <= here.time()
        days = [today + timedelta((weekday - today.weekday()) % 7 + 7 * is_over_today)]
    else:
        days = [today + timedelta(ahead or 0)]
    if numbers or not days:
        raise Refusal("start_is_unreadable")
    if not (days := [day for day in days if weekday in (None, day.weekday())]):
        raise Refusal("start_has_the_wrong_weekday")
    return days


def _dates(months_and_days: Sequence[tuple[int, int]], year: int, today: date) -> list[date]:
    """With no year, each could be in this one or the next."""
    found = set()
    for one in [year + 2000 * (year < 100)] if year else [today.year, today.year + 1]:
        for month, day in months_and_days:
            with suppress(ValueError, OverflowError):
                found.add(date(one, month, day))
    return sorted(day for day in found if 1970 < day.year < 3000)


def _moment(day: date, clock: time, zone: tzinfo) -> float:
    local = datetime.combine(day, clock, zone)
    if local.timestamp() != local.replace(fold=1).timestamp():
        raise Refusal("start_is_at_a_clock_change")
    return local.timestamp()


def _folded(text: str) -> str:
    """Without case, accents or apostrophes. Hangul is put together again."""
    letters = unicodedata.normalize("NFKD", re.sub("['’ʼ]", "", text).casefold().replace("ı", "i"))
    return unicodedata.normalize("NFC", "".join(x for x in letters if not unicodedata.combining(x)))


_FOLDED_FILLERS = frozenset(_folded(_FILLERS).split())


@cache
def _names(locale: Locale, kind: str) -> list[tuple[str, int]]:
    def each() -> Iterator[tuple[str, int]]:
        for widths in getattr(locale, kind).values():
            for width in ("wide", "abbreviated"):
                for number, name in widths[width].items():
                    yield re.sub(r"[\W\d]", "", _folded(name)), number

    return [(name, number) for name, number in each() if name]


def _look_up(word: str, locale: Locale, kind: str) -> int | None:
    """In the reader's language, and then in English. The ending may be inflected."""
    for names in (_names(locale, kind), _names(Locale("en"), kind)):
        exact = {number for name, number in names if name == word}
        alike = {
            number
            for name, number in names
            if len(word.encode()) >= _SHORTEST_PREFIX
            and (name.startswith(word) or (len(name) > 4 and word[:-1] in (name[:-1], name)))
        }
        if len(found := exact or alike) == 1:
            return found.pop()
    return None
