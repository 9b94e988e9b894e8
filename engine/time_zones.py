"""The places that have a time zone, found by their present time or by a name.

The first call reads hundreds of files, so it is made off the event loop.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.dates import get_timezone_location, get_timezone_name

from engine.periods import zone_or_utc
from engine.table.saved_rules import name_key

MOST_FOUND = 100
SHORTEST_PART = 4  # letters. Anything shorter is an abbreviation, and must match exactly
_OFFSET = re.compile(r"(?:UTC|GMT)([-+\u2212])(\d\d?)(?::?(00|30|45))?", re.IGNORECASE)
# What people call a zone, beyond the names in the tz database and in Babel.
_OTHER_NAMES = {
    "Africa/Johannesburg": "Cape Town, Durban",
    "America/Chicago": "USA, Austin, Dallas, Houston, Minneapolis",
    "America/Denver": "USA, Salt Lake City",
    "America/Los_Angeles": "USA, Las Vegas, San Diego, San Francisco, Seattle",
    "America/New_York": "USA, Atlanta, Boston, Miami, NYC, Philadelphia, Washington DC",
    "America/Phoenix": "USA, Arizona",
    "America/Anchorage": "USA",
    "America/Sao_Paulo": "Brasília, Rio de Janeiro",
    "America/Toronto": "Montreal, Ottawa",
    "Asia/Ho_Chi_Minh": "Hanoi, Saigon",
    "Asia/Kolkata": "Bangalore, Bengaluru, Calcutta, Chennai, Delhi, Mumbai, New Delhi",
    "Asia/Seoul": "Busan, Korea",
    "Asia/Shanghai": "Beijing, Chengdu, Guangzhou, Shenzhen, 北京",
    "Asia/Tokyo": "Kyoto, Osaka",
    "Europe/Berlin": "Cologne, Frankfurt, Hamburg, Köln, München, Munich",
    "Europe/Istanbul": "Ankara, Turkey",
    "Europe/Kyiv": "Kiev",
    "Europe/London": "UK, Edinburgh, England, Manchester, Scotland, Wales",
    "Europe/Madrid": "Barcelona",
    "Europe/Moscow": "Saint Petersburg, St Petersburg",
    "Europe/Rome": "Milan, Naples",
    "Pacific/Honolulu": "USA",
}


class Place(NamedTuple):
    zone: ZoneInfo
    country_code: str | None  # UTC has none

    def city(self, locale: Locale) -> str:
        if self.country_code is None:
            return self.zone.key
        return get_timezone_location(self.zone, locale, return_city=True)

    def country(self, locale: Locale) -> str:
        return str(locale.territories.get(self.country_code, ""))

    def zone_title(self, locale: Locale) -> str:
        """Such as Pacific Time."""
        return get_timezone_name(self.zone, locale=locale)

    def offset(self, now: float) -> int:
        """In minutes ahead of UTC."""
        ahead = datetime.fromtimestamp(now, self.zone).utcoffset() or timedelta()
        return ahead // timedelta(minutes=1)


@cache
def places() -> Mapping[str, Place]:
    """By the zone's name. Within a country, they are in the tz database's order."""
    table = files("tzdata.zoneinfo").joinpath("zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    found = {name: Place(ZoneInfo(name), country) for country, _, name, *_ in rows}
    return {"UTC": Place(ZoneInfo("UTC"), None), **found}


def offsets_in_use(now: float) -> list[int]:
    return sorted({place.offset(now) for place in places().values()})


def places_at(offset: int, now: float) -> list[Place]:
    return [place for place in places().values() if place.offset(now) == offset]


def time_in(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, zone_or_utc(zone))


@cache
def _full_names() -> Mapping[str, str]:
    """`Etc/GMT+2` is left out, as it lies two hours west."""
    names = [one for one in available_timezones() if "/" in one and "Etc/" not in one]
    return {name_key(name): name for name in [*names, "UTC"]}


def zone_named(typed: str) -> str | None:
    """Only a zone's full name, such as `Europe/Berlin`, leaves no doubt."""
    return _full_names().get(name_key(typed))


@cache
def _zones_by_name(locale: Locale, year: int) -> Mapping[str, set[str]]:
    zones = defaultdict(set)
    for zone, place in places().items():
        names = [zone.split("/")[-1], *_OTHER_NAMES.get(zone, "").split(", ")]
        for language in (locale, Locale("en")):
            names += [place.city(language), place.country(language), place.zone_title(language)]
        seasons = (datetime(year, month, 1, tzinfo=place.zone).tzname() for month in (1, 7))
        names += [name for name in seasons if name and name.isalpha()]
        for name in filter(None, [*names, place.country_code or "GMT"]):
            zones[name_key(name)].add(zone)
    return dict(zones)


def places_like(typed: str, locale: Locale, now: float) -> list[Place]:
    """Every place that someone may mean by a city, a country, a zone or an offset such as UTC+2."""
    if offset := _OFFSET.fullmatch("".join(typed.split())):
        sign, hours, minutes = offset.groups("0")
        return places_at((60 * int(hours) + int(minutes)) * (1 if sign == "+" else -1), now)
    zones, key = _zones_by_name(locale, datetime.fromtimestamp(now, UTC).year), name_key(typed)
    names = [key] if key in zones else []
    if not names and len(key) >= SHORTEST_PART and key.isalpha():  # "UTC-5" is no typo for "UTC"
        names = [name for name in zones if name.startswith(key)]
        names = names or get_close_matches(key, zones, cutoff=0.8)
    meant = {zone for name in names for zone in zones[name]}
    found = [place for zone, place in places().items() if zone in meant]
    return found if len(found) <= MOST_FOUND else []
