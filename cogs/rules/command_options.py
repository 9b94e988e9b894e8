"""The options that several slash commands have."""

from contextlib import suppress

import discord
from discord.app_commands import Choice, Range

from cogs.common.bot import Bot
from cogs.common.i18n import use_locale
from cogs.common.i18n.translator import translated, translated_choices
from cogs.common.places import place_of
from cogs.rules.option_words import PACE_WORDS
from cogs.rules.saved_rules import picker
from engine.rules import MAX_TARGET, MIN_TARGET
from storage.errors import StorageUnavailable

Target = Range[int, MIN_TARGET, MAX_TARGET]
TARGET_HELP = translated("The score that ends the game (default: 100)")
PACE_HELP = translated("How long each turn can take")
PACE_CHOICES = translated_choices(PACE_WORDS)


async def autocomplete_rules(
    interaction: discord.Interaction[Bot], typed: str
) -> list[Choice[str]]:
    bot, saved = interaction.client, []
    with suppress(StorageUnavailable):  # the presets can still be offered
        saved = await bot.store.saved_rules.of(place_of(interaction))
    with use_locale(bot.languages.private(interaction)):
        return picker(saved, typed)
