"""The slash commands' descriptions, options and choices in each language. Their names stay."""

from discord import Locale
from discord.app_commands import (
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from cogs.screens.language import ENGLISH, Phrase, language_for, phrase_as, use_locale

OPTION_NAMES = {
    "board": phrase_as("name of an option", "board"),
    "level": phrase_as("name of an option", "level"),
    "opponent": phrase_as("name of an option", "opponent"),
    "pace": phrase_as("name of an option", "pace"),
    "period": phrase_as("name of an option", "period"),
    "player": phrase_as("name of an option", "player"),
    "practice": phrase_as("name of an option", "practice"),
    "preset": phrase_as("name of an option", "preset"),
    "rounds": phrase_as("name of an option", "rounds"),
    "rules": phrase_as("name of an option", "rules"),
    "starts_in": phrase_as("name of an option", "starts_in"),
    "table_size": phrase_as("name of an option", "table_size"),
    "target": phrase_as("name of an option", "target"),
    "thread": phrase_as("name of an option", "thread"),
    "threads": phrase_as("name of an option", "threads"),
}


def localised(words: Phrase) -> locale_str:
    with use_locale(ENGLISH):
        return locale_str(words(), words=words)


class CommandTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        language, words = language_for(locale.value), string.extras.get("words")
        if context.location is TranslationContextLocation.parameter_name:
            words = OPTION_NAMES[string.message]
        if words is None or language is ENGLISH:
            return None
        with use_locale(language):
            translation: str = words()
        return None if translation == string.message else translation
