"""How people, numbers and times are written."""

import math
import re
import string
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from discord.utils import escape_mentions

from model.table import PROVISIONAL_GAMES, Table

NAME_LENGTH = 20

# discord.py's escape_markdown leaves links, mentions and timestamps alive.
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_JOINER = "\N{ZERO WIDTH JOINER}"


def plain_name(name: str) -> str:
    """A display name that fits a line, with nothing invisible in it."""
    visible = "".join(
        letter
        for letter in name
        if letter == _JOINER or unicodedata.category(letter) not in ("Cc", "Cf", "Zl", "Zp")
    ).strip(f"{_JOINER} ")
    visible = visible.strip() or "Player"
    return visible if len(visible) <= NAME_LENGTH else visible[: NAME_LENGTH - 1] + "…"


@lru_cache(maxsize=8192)
def escaped_name(name: str) -> str:
    """A display name that Discord shows as typed: no markdown, link or mention."""
    name = plain_name(name)
    text = _PUNCTUATION.sub(r"\\\g<0>", escape_mentions(name))
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        # Or a right-to-left name would drag the numbers after it to its other side.
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def raw_seat_names(table: Table) -> list[str]:
    names, houses = [], 0
    for seat in table.seats:
        if seat.person:
            names.append(seat.person.name)
        else:
            houses, house_seat = houses + 1, len(names)
            names.append(f"House {houses}")
    if houses == 1:
        names[house_seat] = "House"
    return names


def seat_names(table: Table) -> list[str]:
    return list(map(escaped_name, raw_seat_names(table)))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str], last: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def from_now(moment: float) -> str:
    """Discord shows this as a countdown, such as "in 2 minutes"."""
    return f"<t:{moment:.0f}:R>"


def placed(place: int, *, medal: bool = True) -> str:
    return "🥇🥈🥉"[place - 1] if medal and place <= 3 else f"`{place:>2}`"


def signed(number: int) -> str:
    return f"{number:+}" if number else "±0"


def whole(rating: float) -> int:
    """Rounded as SQLite rounds the boards: halves go up."""
    return math.floor(rating + 0.5)


def rating_words(rating: float, games: int) -> str:
    return f"{whole(rating)}{'?' if games < PROVISIONAL_GAMES else ''}"
