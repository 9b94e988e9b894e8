"""Display names, reduced to what the fonts can draw."""

import re
import unicodedata

import regex

from cogs.common.art.lettering import can_draw, text_width

_LONGEST = 64  # twice Discord's limit, and more than ever fits
_ELLIPSIS = "…"

# Scripts that run left to right without joining. No symbols: they could imitate a seat's icons.
_ALLOWED_LETTER = regex.compile(
    r"[[\p{L}\p{N}\p{P}]&&[\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hiragana}\p{Katakana}"
    r"\p{Bopomofo}\p{Hangul}\p{Common}]]",
    regex.V1,
)
# Unicode's bold, circled and similar letters are drawn plain, as the fonts have only some.
_STYLED_FORMS = ("<font>", "<circle>", "<square>", "<wide>")
# Such as LATIN SMALL LETTER O WITH STROKE, or NEGATIVE SQUARED LATIN CAPITAL LETTER A.
_LATIN_LETTER = re.compile(r"\bLATIN (.*?) ([A-Z])(?: WITH .*)?$")
# A clan tag in an unsupported script leaves these, which would look like a missing letter's box.
_EMPTY_BRACKETS = re.compile(r"[(\[{<] *[)\]}>]")


def drawable_name(name: str, fallback: str) -> str:
    """What can be drawn of the name, or `fallback` if too little of it is left to recognise."""
    letters = unicodedata.normalize("NFC", name)
    plain = [_drawable(letter) for letter in letters]
    kept = sum(new.isalnum() for new in plain)
    lost = sum(old.isalnum() and not new for old, new in zip(letters, plain, strict=True))
    text = " ".join(_EMPTY_BRACKETS.sub("", "".join(plain)).split())[:_LONGEST]
    untouched = text == name.strip()
    return text if text and (untouched or kept > lost or _has_whole_word(text)) else fallback


def cut_to_fit(text: str, size: int, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    room = width - text_width(_ELLIPSIS, size)
    for length, letter in enumerate(text):
        room -= text_width(letter, size)
        if room < 0:
            return text[:length].rstrip() + _ELLIPSIS
    return text


def _drawable(letter: str) -> str:
    if " " <= letter <= "~":
        return letter
    if letter.isspace():
        return " "
    if unicodedata.decomposition(letter).startswith(_STYLED_FORMS):
        return "".join(map(_drawable, unicodedata.normalize("NFKC", letter)))
    if _ALLOWED_LETTER.match(letter) and can_draw(letter):
        return letter
    latin = _LATIN_LETTER.search(unicodedata.name(letter, ""))
    # Combining letters are only decoration, as in Zalgo text.
    if not latin or unicodedata.category(letter).startswith("M"):
        return ""
    return latin[2] if "CAPITAL" in latin[1] else latin[2].lower()


def _has_whole_word(text: str) -> bool:
    """Whether what is left of a name in two scripts can stand for it."""
    return re.search(r"[^\W\d_]{3}", text) is not None
