"""Finds a time zone from what someone typed."""

from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from model.refusals import Refusal
from model.saved_rules import name_key


@cache
def _zones() -> dict[str, str]:
    """By their names and their cities. `Etc/GMT+2` is left out, as it lies two hours west."""
    names = sorted(one for one in available_timezones() if "/" in one and "Etc/" not in one)
    cities = {name_key(name.split("/")[-1]): name for name in reversed(names)}
    return cities | {name_key(name): name for name in names} | {"utc": "UTC", "gmt": "UTC"}


def zone_named(typed: str) -> str:
    """The first call reads hundreds of files."""
    zones, key = _zones(), name_key(typed)
    if key in zones:
        return zones[key]
    for near in get_close_matches(key, zones, 1, cutoff=0.8):
        raise Refusal("zone_mistyped", near=zones[near])
    raise Refusal("no_such_zone")
