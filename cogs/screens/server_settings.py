"""The panel for where a server's games are played, who sees them, its recaps and time zone."""

from datetime import datetime
from typing import NamedTuple

from discord import ChannelType, SelectDefaultValue, SelectDefaultValueType, ui

from cogs.screens.ids import ButtonId
from cogs.screens.language import Language, phrase, say
from cogs.screens.options import Panel, footer, language_choices, menu
from cogs.screens.parts import BLURPLE, Screen, button, lines, row
from cogs.screens.time_zones import CLOCK, clock_words
from cogs.screens.words import channel_mention, sentences
from engine.settings import MOST_CHANNELS, ServerSettings

ON, OFF = "on", "off"
CHANNELS, LANGUAGE, RECAPS = "channels", "language", "recaps"
SWITCHES = {
    "threads": (phrase("Tables get no thread"), phrase("Each table gets a thread")),
    "private_solo": (phrase("Solo games are public"), phrase("Solo games are private")),
    "private_lookups": (
        phrase("Boards and stats are public"),
        phrase("Boards and stats are private"),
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
        return say(
            "⚠️ I can't find the channel that was chosen, so nothing is posted. Choose another."
        )
    return say(
        "⚠️ I can't post in {channel}. Give me **View Channel** and **Send Messages** there, or "
        "choose another.",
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
        default_values=[SelectDefaultValue(id=recaps.id, type=SelectDefaultValueType.channel)]
        if recaps and recaps.exists
        else [],
    )
    # Of any type, as Discord's API description lets no filter name media channels.
    channels = ui.ChannelSelect[Screen](
        custom_id=str(ButtonId("server", argument=CHANNELS)),
        placeholder=say("Anywhere"),
        min_values=0,
        max_values=MOST_CHANNELS,
        default_values=[
            SelectDefaultValue(id=one, type=SelectDefaultValueType.channel)
            for one in settings.channel_ids
        ],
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
    return Screen(
        lines(say("### This server's settings"), say("Public messages are in this language:")),
        menu(panel, ButtonId("server", argument=LANGUAGE), language_choices(), language.code),
        say("Games are kept to these channels and their threads:"),
        row(channels),
        *switches,
        say("Yesterday's daily winners and a weekly recap are posted in this channel:"),
        row(recap_channel),
        _recap_warning(recaps),
        sentences(
            say(
                "The boards' days, weeks and months follow `{time_zone}`.",
                time_zone=settings.time_zone,
            ),
            say("It's {time} there now.", time=clock_words(local_time)),
        ),
        row(
            button(say("Change time zone…"), ButtonId("server", argument=CLOCK)),
            button(say("Back"), ButtonId("options")),
        ),
        footer(panel, say("Each change is saved at once.")),
        accent=BLURPLE,
    )
