"""A server's two panels: its default rules, and all else that it can choose."""

from datetime import datetime
from typing import NamedTuple

from discord import ChannelType, Object, ui

from cogs.common.i18n import Language, bold, phrase, say, say_n
from cogs.common.ids import ButtonId
from cogs.common.panels import Panel, footer, language_choices, menu
from cogs.common.refusals import UserError
from cogs.common.ui.parts import BLURPLE, Screen, button, lines, row, small
from cogs.common.ui.words import channel_mention, in_a_row, sentences
from cogs.privacy import privacy_button
from cogs.rules import PAGES, SERVER_DEFAULTS, editor_page, editor_summary, editor_tabs
from cogs.settings.time_zones import CLOCK, time_of_day
from engine import __version__
from engine.settings import MOST_CHANNELS, ServerSettings, Usage
from engine.table.config import TableConfig, by_default

ON, OFF = "on", "off"
CHANNELS, LANGUAGE, RECAPS = "channels", "language", "recaps"
SWITCHES = {
    "threads": (phrase("Tables stay in the channel"), phrase("Each table gets a thread")),
    "private_solo": (phrase("Solo games are public"), phrase("Solo games are private")),
    "strangers": (phrase("No games with strangers"), phrase("Members can play strangers")),
    "private_lookups": (
        phrase("Leaderboards are public"),
        phrase("Leaderboards are private"),
    ),
}


class RecapChannel(NamedTuple):
    id: int
    exists: bool
    can_post: bool


def _recap_warning(channel: RecapChannel | None) -> str | None:
    if channel is None or channel.can_post:
        return None
    if not channel.exists:
        return say("⚠️ I can't find that channel any more, so nothing gets posted. Pick another.")
    return say(
        "⚠️ I can't post in {channel}. Give me **View Channel** and **Send Messages** there, or "
        "pick another.",
        channel=channel_mention(channel.id),
    )


def server_screen(
    settings: ServerSettings,
    local_time: datetime,
    language: Language,
    recaps: RecapChannel | None,
    panel: Panel,
) -> Screen:
    recap_channel = ui.ChannelSelect[Screen](
        custom_id=str(ButtonId("server", argument=RECAPS)),
        channel_types=[ChannelType.text, ChannelType.news],
        placeholder=say("Nowhere"),
        min_values=0,
        default_values=[Object(recaps.id)] if recaps and recaps.exists else [],
    )
    # No `channel_types`, since Discord's API does not accept media channels in that filter.
    channels = ui.ChannelSelect[Screen](
        custom_id=str(ButtonId("server", argument=CHANNELS)),
        placeholder=say("Anywhere"),
        min_values=0,
        max_values=MOST_CHANNELS,
        default_values=[Object(one) for one in settings.channel_ids],
    )
    switches = [
        menu(
            panel,
            ButtonId("server", argument=name),
            {OFF: (off(), None), ON: (on(), None)},
            ON if getattr(settings, name) else OFF,
        )
        for name, (off, on) in SWITCHES.items()
    ]
    zone = settings.time_zone
    return Screen(
        lines(say("### This server's settings"), say("Language for public messages:")),
        menu(panel, ButtonId("server", argument=LANGUAGE), language_choices(), language.code),
        say("Only allow games in these channels and their threads:"),
        row(channels),
        *switches,
        say("Post the daily's winners and a weekly recap in:"),
        row(recap_channel),
        _recap_warning(recaps),
        sentences(
            say("Leaderboard days, weeks and months follow `{time_zone}`.", time_zone=zone),
            say("It's {time} there now.", time=time_of_day(local_time)),
        ),
        row(
            button(say("Change time zone…"), ButtonId("server", argument=CLOCK)),
            button(say("Back"), ButtonId("options")),
        ),
        footer(panel, say("Changes are saved right away.")),
        accent=BLURPLE,
    )


def _usage_line(week: str, usage: Usage) -> str:
    games = say_n("{count} game", "{count} games", usage.games)
    players = say_n("{count} player", "{count} players", usage.players)
    newcomers = say_n("{count} newcomer", "{count} newcomers", usage.newcomers)
    return lines(bold(week), in_a_row([games, players, newcomers]))


def defaults_screen(
    config: TableConfig, panel: Panel, obstacle: UserError | None, weeks: tuple[Usage, Usage]
) -> Screen:
    here = (
        f"⚠️ {obstacle}" if obstacle else say("✅ I have every permission I need in this channel.")
    )
    return Screen(
        lines(_usage_line(say("📈 This week"), weeks[0]), _usage_line(say("Last week"), weeks[1])),
        lines(say("### This server's defaults"), editor_summary(by_default(config), None, panel)),
        *editor_tabs(SERVER_DEFAULTS, list(PAGES), panel),
        *editor_page(SERVER_DEFAULTS, config, panel),
        footer(
            panel,
            say(
                "Changes are saved right away. `/eights start` uses these rules, and Play deals "
                "Party."
            ),
        ),
        row(button(say("Language, channels and more…"), ButtonId("server"))),
        row(
            button(say("Game nights…"), ButtonId("night")),
            button(say("Download…"), ButtonId("download")),
        ),
        row(button(say("Start a new season…"), ButtonId("season")), privacy_button()),
        lines(here, small(say("Crazy Eights {version}", version=__version__))),
        accent=BLURPLE,
    )
