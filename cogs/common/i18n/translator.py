"""The slash commands' descriptions, options and choices in each language. Their names stay."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from discord import Locale
from discord.app_commands import (
    Choice,
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from cogs.common.i18n import ENGLISH, Phrase, language_for, say, say_as, use_locale
from cogs.common.i18n.faults import OPTION


def translated(message: str, /, **values: object) -> locale_str:
    """For a command's or an option's description."""
    return _in_every_language(partial(say, message, **values))


def translated_choices(names: Mapping[Any, Phrase]) -> list[Choice[str]]:
    return [Choice(name=_in_every_language(words), value=value) for value, words in names.items()]


def _in_every_language(words: Phrase) -> locale_str:
    with use_locale(ENGLISH):
        return locale_str(words(), words=words)


class CommandTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        language, words = language_for(locale.value), string.extras.get("words")
        if context.location is TranslationContextLocation.parameter_name:
            words = partial(say_as, OPTION, string.message)
        if words is None or language is ENGLISH:
            return None
        with use_locale(language):
            translation: str = words()
        return None if translation == string.message else translation
