"""How numbers, lists, dates and times are written."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime, time
from unicodedata import east_asian_width

from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_percent
from babel.units import format_unit

from cogs.common.i18n import current_language, phrase_as, say, say_as, say_n, say_n_as
from engine.periods import date_of
from engine.standings.boards import DAILY_DEALS
from engine.standings.ratings import PROVISIONAL_GAMES

_LEVELS = {
    "easy": phrase_as("house level", "easy"),
    "normal": phrase_as("house level", "normal"),
    "expert": phrase_as("house level", "expert"),
}


def card_count(count: int) -> str:
    return say_n("{count} card", "{count} cards", count)


def point_count(count: int) -> str:
    # Translators: "points", as short as it can be
    return say_n("{count} pt", "{count} pts", count)


def level_word(level: str) -> str:
    return _LEVELS[level]()


def listed(items: Sequence[str]) -> str:
    return format_list(items, locale=current_language().locale)


def sentences(*said: str | None) -> str:
    """Joined by spaces, except after Chinese and Japanese stops, which include their own."""
    return re.sub("(?<=[\u3002\uff01\uff1f]) ", "", " ".join(filter(None, said)))


def in_a_row(items: Iterable[str]) -> str:
    """A list with no "and"."""
    return say_as("between the items of a list", ", ").join(items)


def headed(heading: str, text: str) -> str:
    return say("{heading}: {text}", heading=heading, text=text)


def with_note(text: str, note: str) -> str:
    return say("{text} ({note})", text=text, note=note) if note else text


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    first = text[:1].replace("i", "İ") if current_language().code == "tr" else text[:1]
    return first.upper() + text[1:]


def letter_width(letter: str) -> int:
    return 2 if east_asian_width(letter) == "W" else 1


def percent(share: float) -> str:
    return format_percent(share, locale=current_language().locale)


def from_now(moment: float) -> str:
    """Discord shows this as a countdown, such as "in 2 minutes"."""
    return f"<t:{moment:.0f}:R>"


def time_and_countdown(moment: float) -> str:
    return f"<t:{moment:.0f}:t> ({from_now(moment)})"


def date_and_countdown(moment: float) -> str:
    """Discord shows it in each reader's own time zone."""
    return f"<t:{moment:.0f}:F> ({from_now(moment)})"


def full_date(day: int) -> str:
    """Not a Discord timestamp, which would shift the day by the reader's time zone."""
    return format_date(date_of(day), "long", current_language().locale)


def short_date(day: int) -> str:
    midnight = datetime.combine(date_of(day), time())
    return format_skeleton("MMMEd", midnight, locale=current_language().locale)


def roughly(amount: float) -> int:
    step = 1 if amount < 10 else 5 if amount < 60 else 10
    return max(1, round(amount / step) * step)


def duration(seconds: float) -> str:
    minutes, hours = roughly(seconds / 60), round(seconds / 3600)
    count, unit = (hours, "hour") if hours < 20 else (roughly(hours / 24), "day")
    if minutes < 120:
        count, unit = minutes, "minute"
    return format_unit(count, f"duration-{unit}", locale=current_language().locale)


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>"


def channel_mention(channel_id: int) -> str:
    return f"<#{channel_id}>"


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
    note = say_as("a rating from only a few games", "new") if games < PROVISIONAL_GAMES else ""
    return with_note(str(whole(rating)), note)


def provisional_note() -> str:
    return say("“New” means fewer than {games} rated games", games=PROVISIONAL_GAMES)


def deals_done(done: int) -> str:
    return say("{done} of {deals} deals", done=done, deals=DAILY_DEALS)


def go_there(link: str) -> str:
    label = say("Go there")
    return f"[{label}]({link})"


def more_people(count: int) -> str:
    return say_n_as("ends a list of people", "{count} more", "{count} more", count)
