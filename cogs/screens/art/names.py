"""Display names, reduced to what the built-in font can draw: little more than ASCII."""

import re
import unicodedata

from cogs.screens.art.lettering import text_width

_LONGEST = 64  # twice Discord's limit, and more than ever fits
_ELLIPSIS = "…"

# Letters and marks that neither decompose nor name their plain form.
_SPELLINGS = str.maketrans(
    {"ß": "ss", "ẞ": "SS", "Æ": "AE", "æ": "ae", "Œ": "OE", "œ": "oe", "Þ": "Th", "þ": "th"}
    | {"Ð": "D", "ð": "d", "Ə": "E", "ə": "e", "“": '"', "”": '"'}
    | dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "'")
    | dict.fromkeys("\N{HYPHEN}\N{EN DASH}\N{EM DASH}", "-")
    | {"\N{TRADE MARK SIGN}": ""}
)
# Such as LATIN SMALL LETTER O WITH STROKE, or NEGATIVE SQUARED LATIN CAPITAL LETTER A.
_LATIN_LETTER = re.compile(r"\bLATIN (.*?) ([A-Z])(?: WITH .*)?$")
# What is left of a clan tag in another script would itself look like a box.
_EMPTY_BRACKETS = re.compile(r"[(\[{<] *[)\]}>]")


def drawable_name(name: str, fallback: str) -> str:
    """The name in plain letters, or `fallback` if too little of it is left to recognise."""
    letters = unicodedata.normalize("NFKD", name.translate(_SPELLINGS)).translate(_SPELLINGS)
    plain = [_plain(letter) for letter in letters]
    kept = sum(letter.isalnum() for letter in plain)
    lost = sum(old.isalnum() and not new for old, new in zip(letters, plain, strict=True))
    text = " ".join(_EMPTY_BRACKETS.sub("", "".join(plain)).split())[:_LONGEST]
    untouched = text == name.strip()
    return text if text and (untouched or kept > lost or _has_whole_word(name)) else fallback


def cut_to_fit(text: str, size: int, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    room = width - text_width(_ELLIPSIS, size)
    for length, letter in enumerate(text):
        room -= text_width(letter, size)
        if room < 0:
            return text[:length].rstrip() + _ELLIPSIS
    return text


def _plain(letter: str) -> str:
    if " " <= letter <= "~":
        return letter
    if letter.isspace():
        return " "
    latin = _LATIN_LETTER.search(unicodedata.name(letter, ""))
    # Combining letters are only decoration, as in Zalgo text.
    if not latin or unicodedata.category(letter).startswith("M"):
        return ""
    return latin[2] if "CAPITAL" in latin[1] else latin[2].lower()


def _has_whole_word(name: str) -> bool:
    """Whether a name in two scripts has a Latin part that can stand for it."""
    return re.search(r"\b[A-Za-z]{3,}\b", name) is not None
