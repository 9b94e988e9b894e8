"""A start as someone typed it, read on their server's clock and in their language."""

from contextlib import suppress
from datetime import datetime

import discord
from babel.dates import format_date, format_time
from discord.app_commands import Choice

from cogs.common.bot import Bot
from cogs.common.i18n import current_language, say_as, use_locale
from cogs.common.places import place_of
from cogs.common.refusals import refusal_words
from engine.periods import zone_or_utc
from engine.refusals import Refusal
from engine.tournament.start_times import LONGEST_START, USUAL_STARTS, read_start
from storage.errors import StorageUnavailable


async def start_meant(bot: Bot, guild_id: int, typed: str) -> float:
    return _read(typed, (await bot.store.servers.settings(guild_id)).time_zone, bot.now())


def _read(typed: str, zone: str, now: float) -> float:
    near_days = {"today": 0, "tonight": 0, "tomorrow": 1}
    near_days[say_as("one word, as typed before a time", "today")] = 0
    near_days[say_as("one word, as typed before a time", "tomorrow")] = 1
    return read_start(typed, zone_or_utc(zone), current_language().locale, now, near_days)


async def autocomplete_start(
    interaction: discord.Interaction[Bot], typed: str
) -> list[Choice[str]]:
    """It shows the moment that was understood, or else why none was."""
    bot, typed = interaction.client, typed.strip()[:LONGEST_START]
    with suppress(StorageUnavailable), use_locale(bot.languages.private(interaction)):
        zone = (await bot.store.servers.settings(place_of(interaction))).time_zone
        asked = [typed] if typed else USUAL_STARTS
        try:
            return [_choice(_read(one, zone, bot.now()), zone) for one in asked]
        except Refusal as refusal:
            return [Choice(name=f"⚠️ {refusal_words(refusal)}"[:100], value=typed or "?")]
    return []


def _choice(moment: float, zone: str) -> Choice[str]:
    local, locale = datetime.fromtimestamp(moment, zone_or_utc(zone)), current_language().locale
    words = (
        f"{format_date(local, 'full', locale)} {format_time(local.time(), 'short', locale=locale)}"
    )
    return Choice(name=f"{words} ({zone})"[:100], value=f"<t:{moment:.0f}>")
