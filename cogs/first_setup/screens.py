"""Channel, language, time zone and game night, each saved as it is chosen."""

from collections.abc import Sequence

from discord import ButtonStyle, Object, ui

from cogs.common.i18n import Language, say
from cogs.common.ids import ButtonId
from cogs.common.panels import Panel, footer, language_choices, menu
from cogs.common.refusals import UserError
from cogs.common.ui.parts import BLURPLE, Screen, button, dotted, form, lines, row, small
from cogs.settings import place_menus, time_of_day
from engine.settings import MOST_CHANNELS, ServerSettings
from engine.time_zones import Place, time_in
from engine.tournament.start_times import LONGEST_START

CHANNEL, LANGUAGE, ZONE, PLACE, NIGHT = "channel", "language", "zone", "place", "night"


def _press(step: str) -> ButtonId:
    return ButtonId("setup", argument=step)


def setup_screen(
    settings: ServerSettings,
    obstacle: UserError | None,
    language: Language,
    places: Sequence[Place],
    nights: Sequence[str] | None,
    now: float,
    panel: Panel,
) -> Screen:
    """`places` are those to choose the zone from. `nights` is None without tournaments."""
    channels = ui.ChannelSelect[Screen](
        custom_id=str(_press(CHANNEL)),
        placeholder=say("Anywhere"),
        min_values=0,
        max_values=MOST_CHANNELS,
        default_values=[Object(one) for one in settings.channel_ids],
    )
    zone = settings.time_zone
    night = button(say("Pick a day and time…"), _press(NIGHT), ButtonStyle.success)
    if nights:
        night = button(say("Game nights…"), ButtonId("night"))
    return Screen(
        lines(say("### Set up Crazy Eights"), say("**1. Where do you play?**")),
        row(channels),
        f"⚠️ {obstacle}" if obstacle else None,
        say("**2. In which language?**"),
        menu(panel, _press(LANGUAGE), language_choices(), language.code),
        lines(
            say("**3. In which time zone?**"),
            small(dotted(f"`{zone}`", time_of_day(time_in(zone, now)))),
        ),
        say("Which of these?") if places else None,
        *place_menus(_press(PLACE), places, now, panel),
        row(button(say("Change time zone…"), _press(ZONE))),
        None if nights is None else lines(say("**4. A weekly game night?**"), *nights),
        None if nights is None else row(night),
        footer(panel, say("Changes are saved right away.")),
        row(button(say("All settings…"), ButtonId("options"))),
        accent=BLURPLE,
    )


def night_form() -> ui.Modal:
    hint = say("In the server's time zone, like Friday 20:00.")
    return form(say("Game night"), _press(NIGHT), say("Day and time"), hint, LONGEST_START)
