"""The panel for where a server's games are played, who sees them, its recaps and time zone."""

from typing import NamedTuple

from discord import ChannelType, SelectDefaultValue, SelectDefaultValueType, ui

from cogs.screens.ids import Press
from cogs.screens.options import Panel, footer, menu
from cogs.screens.parts import BLURPLE, Screen, button, form, row
from model.server import MOST_CHANNELS, ServerSettings

ON, OFF = "on", "off"
CHANNELS, RECAPS, TIME_ZONE = "channels", "recaps", "zone"
LONGEST_ZONE = 64
SWITCHES = {
    "threads": ("Tables get no thread", "Each table gets a thread"),
    "private_solo": ("Solo games are public", "Solo games are private"),
    "private_lookups": ("Boards and stats are public", "Boards and stats are private"),
}
_PLACES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]


class RecapChannel(NamedTuple):
    id: int
    exists: bool
    can_post: bool


def _recap_warning(channel: RecapChannel | None) -> str | None:
    if channel is None or channel.can_post:
        return None
    if not channel.exists:
        return "⚠️ I can't find the channel that was chosen, so nothing is posted. Choose another."
    return (
        f"⚠️ I can't post in <#{channel.id}>. "
        "Give me **View Channel** and **Send Messages** there, or choose another."
    )


def server_screen(settings: ServerSettings, recaps: RecapChannel | None, panel: Panel) -> Screen:
    recap_channel = ui.ChannelSelect[Screen](
        custom_id=str(Press("server", argument=RECAPS)),
        channel_types=[ChannelType.text, ChannelType.news],
        placeholder="Nowhere",
        min_values=0,
        default_values=[SelectDefaultValue(id=recaps.id, type=SelectDefaultValueType.channel)]
        if recaps and recaps.exists
        else [],
    )
    channels = ui.ChannelSelect[Screen](
        custom_id=str(Press("server", argument=CHANNELS)),
        channel_types=_PLACES,
        placeholder="Anywhere",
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
            Press("server", argument=name),
            {OFF: (off, None), ON: (on, None)},
            ON if getattr(settings, name) else OFF,
        )
        for name, (off, on) in SWITCHES.items()
    ]
    return Screen(
        "### This server's settings\nGames are kept to these channels and their threads:",
        row(channels),
        *switches,
        "Yesterday's daily winners and a weekly recap are posted in this channel:",
        row(recap_channel),
        _recap_warning(recaps),
        f"The boards' days, weeks and months follow `{settings.time_zone}`.",
        row(
            button("Change time zone…", Press("server", argument=TIME_ZONE)),
            button("Back", Press("options")),
        ),
        footer(panel, "Each change is saved at once."),
        accent=BLURPLE,
    )


def zone_form(press: Press) -> ui.Modal:
    hint = "A big city in it, such as Berlin or New York."
    return form("Time zone", press, "City or zone", hint, LONGEST_ZONE)
