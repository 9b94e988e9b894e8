"""Rules that someone has saved under a name, for everyone on a server."""

import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple
from zlib import crc32

from engine.rules import Rules

MOST_SAVED = 25
LONGEST_NAME = 32
# Unicode can't split these into a letter and an accent. A Turkish dotless i counts as an i.
_PLAIN_LETTERS = str.maketrans("ıłøđħŧ", "ilodht")


class SavedRules(NamedTuple):
    id: int
    name: str
    preset: str  # the one that they are based on
    rules: Rules
    author_id: int | None  # None once they have been forgotten


def checksum(rules: Rules) -> str:
    """Shows whether rules have changed since someone saw them."""
    return f"{crc32(repr(rules).encode()):x}"


def name_key(name: str) -> str:
    """The same however a name is cased, accented or punctuated: Mau-Mau, mau_mau, MAU MAU."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    kept = (
        one for one in letters if unicodedata.category(one)[0] in "LNS" or _is_a_vowel_sign(one)
    )
    return unicodedata.normalize("NFC", "".join(kept)) or letters.strip()


def named(saved: list[SavedRules], name: str) -> SavedRules | None:
    """Names that were saved by an earlier release may share a key, and then the closest wins."""
    key = name_key(name)
    return max(
        (one for one in saved if name_key(one.name) == key),
        key=lambda one: SequenceMatcher(None, name, one.name).ratio(),
        default=None,
    )


def _is_a_vowel_sign(mark: str) -> bool:
    """Outside Latin, Greek and Cyrillic, a combining mark changes the word, so it is kept."""
    return unicodedata.category(mark)[0] == "M" and "\u036f" < mark < "\ufe00"
