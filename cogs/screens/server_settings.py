"""The panel for where a server's games are played, who sees them, and its time zone."""

from discord import ChannelType, SelectDefaultValue, SelectDefaultValueType, ui

from cogs.screens.ids import Press
from cogs.screens.options import Panel, footer, menu
from cogs.screens.parts import BLURPLE, Screen, button, form, row
from model.server import MOST_CHANNELS, ServerSettings

ON, OFF = "on", "off"
CHANNELS, TIME_ZONE = "channels", "zone"
LONGEST_ZONE = 64
SWITCHES = {
    "threads": ("Tables get no thread", "Each table gets a thread"),
    "private_solo": ("Solo games are public", "Solo games are private"),
    "private_lookups": ("Boards and stats are public", "Boards and stats are private"),
}
_PLACES = [ChannelType.text, ChannelType.news, ChannelType.voice, ChannelType.forum]


def server_screen(settings: ServerSettings, panel: Panel) -> Screen:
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
