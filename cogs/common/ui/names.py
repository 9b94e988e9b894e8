"""What people are called. Anyone who could be taken for another gets their username too."""

import string
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count

import regex
from confusable_homoglyphs.confusables import is_confusable
from discord.utils import escape_mentions

from cogs.common.i18n import ENGLISH, current_language, phrase_as, say, say_as, use_locale
from cogs.common.ui.words import level_word
from engine.house import LEVELS
from engine.table.table import FORGOTTEN, Person, Seat, Table

NAME_LENGTH = 20
_ALIASES = (
    ("🐼", phrase_as("a stranger's alias", "Panda")),
    ("🐨", phrase_as("a stranger's alias", "Koala")),
    ("🐯", phrase_as("a stranger's alias", "Tiger")),
    ("🐧", phrase_as("a stranger's alias", "Penguin")),
    ("🐢", phrase_as("a stranger's alias", "Turtle")),
    ("🐙", phrase_as("a stranger's alias", "Octopus")),
    ("🦁", phrase_as("a stranger's alias", "Lion")),
    ("🐬", phrase_as("a stranger's alias", "Dolphin")),
)
ROBOT = "🤖"
# Proper names, so they are not translated. art/robots.py has their faces, in the same order.
BOT_NAMES = ("Chip", "Bolt", "Gizmo", "Pixel", "Servo", "Widget", "Rivet", "Turbo", "Dynamo")

# Of the ignorable marks, joiners and variation selectors stay, as some scripts and emoji need them.
_INVISIBLE = regex.compile(
    r"[[\p{C}\p{Zl}\p{Zp}\p{DI}\u2800]--[\p{Cn}\u200c\u200d\ufe0f]]", regex.V1
)
_HAS_A_SHAPE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_ALIKE = str.maketrans("i10", "llo", "\u200c\u200d\ufe0f")
# discord.py's escape_markdown leaves links, mentions and timestamps alive.
_PUNCTUATION = regex.compile(f"[{regex.escape(string.punctuation)}]")


def visible(text: str, longest: int) -> str:
    """Someone's text, to fit a line and with nothing invisible in it. It may be empty."""
    name = " ".join(_INVISIBLE.sub("", text).split())
    if not _HAS_A_SHAPE.search(name):
        return ""
    return name if len(name) <= longest else name[: longest - 1] + "…"


def visible_name(person: Person) -> str:
    return visible(person.name, NAME_LENGTH)


def handle(person: Person) -> str:
    return f"@{person.username}" if person.username else f"#{person.user_id % 10_000:04}"


@lru_cache(maxsize=4096)
def _as_latin(letter: str) -> str:
    twins = not letter.isascii() and is_confusable(letter, preferred_aliases=["latin"])
    return next((one["c"] for one in twins[0]["homoglyphs"]), letter) if twins else letter


def _skeleton(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or look-alike letters."""
    latin = "".join(map(_as_latin, unicodedata.normalize("NFKD", name))).casefold()
    letters = latin.translate(_ALIKE)
    return "".join(filter(str.isalnum, letters)) or letters


def you() -> str:
    return say_as("the reader, in a list of players", "You")


def bot_numbers(seats: Sequence[Seat]) -> list[int | None]:
    """For each seat, which of the table's bots it was dealt to, from 0.

    A bot keeps its number, and so its name and face, when someone sits in for another.
    """
    numbers = count()
    return [next(numbers) if (seat.dealt_to or seat).level else None for seat in seats]


def bot_name(number: int) -> str:
    return BOT_NAMES[number % len(BOT_NAMES)]


def former_player() -> str:
    # Translators: someone who has had their data deleted
    return say("Former player")


@cache
def _reserved_names(language_code: str, bots: int) -> regex.Pattern[str]:
    """What screens call the reader, so many bots and someone forgotten, as `_skeleton` gives it."""
    names = [you(), former_player(), say_as("a name that no person may pass under", "Bot")]
    levels = [*LEVELS, *map(level_word, LEVELS)]
    with use_locale(ENGLISH):
        names += [you(), former_player(), "bot", "seat", *BOT_NAMES[:bots]]
    names, levels = list(map(_skeleton, names)), list(map(_skeleton, levels))
    return regex.compile(r"\L<names>[\dlo]*\L<levels>?", names=names, levels=levels)


def distinct_names(people: Sequence[Person], bots: int = 0) -> list[str]:
    """A name for each, as plain text. `bots` is how many of them share their table."""
    skeletons = {person.user_id: _skeleton(visible_name(person)) for person in people}
    counts = Counter(skeletons.values())

    def name_of(person: Person) -> str:
        name, skeleton = visible_name(person), skeletons[person.user_id]
        if person == FORGOTTEN:
            return former_player()
        if not name:
            return handle(person)
        has_a_handle = regex.search("[@#]", unicodedata.normalize("NFKC", name))
        doubtful = (
            counts[skeleton] > 1
            or person.has_namesake
            or _reserved_names(current_language().code, bots).fullmatch(skeleton)
            or ROBOT in name
            or has_a_handle
        )
        return f"{name} ({handle(person)})" if doubtful else name

    return list(map(name_of, people))


def escaped(name: str) -> str:
    """So that Discord shows the name literally, with no markdown, link or mention."""
    text = _PUNCTUATION.sub(r"\\\g<0>", escape_mentions(name))
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        # Or a right-to-left name would drag the numbers after it to its other side.
        return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"
    return text


def escaped_names(*people: Person) -> list[str]:
    return list(map(escaped, distinct_names(people)))


@lru_cache(maxsize=4096)
def _seat_names(
    seats: tuple[Seat, ...], language_code: str
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    people = [seat.person for seat in seats if seat.person and seat.person != FORGOTTEN]
    bots = bot_numbers(seats)
    names = dict(zip(people, distinct_names(people, len(bots) - bots.count(None)), strict=True))
    titles = [
        names.get(seat.person) or former_player()
        if seat.person
        else f"{ROBOT} {bot_name(bot or 0)}"
        for seat, bot in zip(seats, bots, strict=True)
    ]

    def numbered(number: int, title: str) -> str:
        return f"{title} {titles[: number + 1].count(title)}" if titles.count(title) > 1 else title

    plain = tuple(numbered(number, title) for number, title in enumerate(titles))
    return plain, tuple(map(escaped, plain))


def _aliases(table: Table) -> list[str]:
    """They go by the table and the seat, so nobody can be followed from one game to the next."""
    first = table.id * len(_ALIASES) // 2  # so that the next table shares none
    chosen = (_ALIASES[(first + seat) % len(_ALIASES)] for seat in range(len(table.seats)))
    return [f"{face} {name()}" for face, name in chosen]


def plain_seat_names(table: Table) -> list[str]:
    if table.kind.is_anonymous:
        return _aliases(table)
    return list(_seat_names(table.seats, current_language().code)[0])


def seat_names(table: Table) -> list[str]:
    if table.kind.is_anonymous:
        return _aliases(table)
    return list(_seat_names(table.seats, current_language().code)[1])


def name_of_player(table: Table, user_id: int) -> str:
    return seat_names(table)[table.seat_of(user_id) or 0]
