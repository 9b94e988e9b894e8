"""The language that screens are drawn in, and its catalogue. docs/languages.md has the rules."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import NamedTuple

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.numbers import format_decimal

from cogs.common.i18n import reading
from cogs.common.i18n.faults import MISSING, faults

log = logging.getLogger(__name__)

# A message that is translated when it is called, for constants, which are made at import.
Phrase = Callable[..., str]

_BOLD = re.compile(r"\*\*(.+?)\*\*", re.DOTALL)
_INVISIBLE = "\N{WORD JOINER}"


class Language(NamedTuple):
    code: str
    locale: Locale  # for lists, numbers and dates
    catalogue: NullTranslations


ENGLISH = Language("en", Locale("en", "GB"), NullTranslations())

_current = ContextVar("language", default=ENGLISH)


@cache
def languages() -> Mapping[str, Language]:
    """By code. The first call reads every catalogue, so it is made off the event loop."""
    found = {ENGLISH.code: ENGLISH}
    for path in reading.paths():
        try:
            code = reading.code_of(path)
            found[code] = compiled(code, reading.read(path))
        except reading.Unreadable as error:
            log.warning("%s, so that language is left out", error)
    return found


def compiled(code: str, catalogue: Catalog) -> Language:
    """A faulty translation stays in English, as it could stop a table from being drawn."""
    for message, fault in list(faults(catalogue)):
        catalogue.delete(message.id, message.context)
        if fault != MISSING:
            log.warning("In the %s catalogue, %r %s", code, message.id, fault)
    for message in catalogue:
        if isinstance(message.string, str):
            message.string = _with_safe_bold(message.string)
        elif message.string:
            message.string = tuple(map(_with_safe_bold, message.string))
    binary = BytesIO()
    write_mo(binary, catalogue)
    return Language(code, Locale.parse(code), GNUTranslations(BytesIO(binary.getvalue())))


def bold(text: str) -> str:
    """Bold that works even with a letter right beside it, as in Japanese.

    CommonMark shows `**` as it is if it has punctuation inside and a letter outside. A word joiner
    is not punctuation. A `{value}` gets one too, as it may turn out to be an emoji or a name.
    """
    first, last = ("" if edge.isalnum() else _INVISIBLE for edge in (text[:1], text[-1:]))
    return f"**{first}{text}{last}**"


def _with_safe_bold(translation: str) -> str:
    return _BOLD.sub(lambda found: bold(found[1]), translation)


def language_for(locale: str) -> Language:
    """For a locale of Discord's or a code of ours: its own, else its parent's, else English."""
    known = languages()
    code = locale.replace("-", "_")
    return known.get(code) or known.get(code.partition("_")[0], ENGLISH)


def current_language() -> Language:
    return _current.get()


@contextmanager
def use_locale(language: Language) -> Iterator[None]:
    """Draw in this language. A task inherits that of whatever started it."""
    before = _current.set(language)
    try:
        yield
    finally:
        _current.reset(before)


def numeral(number: int) -> str:
    return (
        str(number) if number < 1000 else format_decimal(number, locale=current_language().locale)
    )


def say(message: str, /, **values: object) -> str:
    """Translate a message into the current language, and fill in its values. Nothing is sent."""
    return current_language().catalogue.gettext(message).format_map(values)


def say_n(one: str, many: str, count: int, /, **values: object) -> str:
    """In the plural form for `count`, which is also its `{count}`."""
    return (
        current_language()
        .catalogue.ngettext(one, many, count)
        .format(count=numeral(count), **values)
    )


def say_as(context: str, message: str, /, **values: object) -> str:
    """For English that has several meanings, or that other languages inflect."""
    return current_language().catalogue.pgettext(context, message).format_map(values)


def say_n_as(context: str, one: str, many: str, count: int, /) -> str:
    return (
        current_language()
        .catalogue.npgettext(context, one, many, count)
        .format(count=numeral(count))
    )


def phrase(message: str, /, **values: object) -> Phrase:
    return partial(say, message, **values)


def phrase_as(context: str, message: str, /) -> Phrase:
    return partial(say_as, context, message)


def own_name(language: Language) -> str:
    with use_locale(language):
        name = say_as("the name of this language, in itself", "English")
    is_untranslated = name == ENGLISH.locale.language_name and language is not ENGLISH
    return str(language.locale.display_name) if is_untranslated else name
