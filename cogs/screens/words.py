"""How numbers, lists and times are written."""

import math
from collections.abc import Sequence

from model.ratings import PROVISIONAL_GAMES


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(items: Sequence[str], last: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def from_now(moment: float) -> str:
    """Discord shows this as a countdown, such as "in 2 minutes"."""
    return f"<t:{moment:.0f}:R>"


def roughly(amount: float) -> int:
    step = 1 if amount < 10 else 5 if amount < 60 else 10
    return max(1, round(amount / step) * step)


def duration(seconds: float) -> str:
    minutes, hours = roughly(seconds / 60), round(seconds / 3600)
    if minutes < 120:
        return counted(minutes, "minute")
    return counted(hours, "hour") if hours < 20 else counted(roughly(hours / 24), "day")


def link_to(guild_id: int, channel_id: int, message_id: int | None = None) -> str:
    channel = f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def placed(place: int, *, medal: bool = True) -> str:
    return "🥇🥈🥉"[place - 1] if medal and place <= 3 else f"`{place:>2}`"


def signed(number: int) -> str:
    return f"{number:+}" if number else "±0"


def whole(rating: float) -> int:
    """Rounded as SQLite rounds the boards: halves go up."""
    return math.floor(rating + 0.5)


def rating_words(rating: float, games: int) -> str:
    return f"{whole(rating)}{'?' if games < PROVISIONAL_GAMES else ''}"
