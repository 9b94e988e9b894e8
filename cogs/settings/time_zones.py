"""Choosing a server's time zone: by the time on one's own clock, and then by place."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone
from math import ceil

from babel.dates import format_date, format_time
from discord import ui

from cogs.common.i18n import current_language, say
from cogs.common.ids import ButtonId
from cogs.common.panels import Panel, menu
from cogs.common.ui.parts import BLURPLE, Part, Screen, button, dotted, form, lines, row
from engine.table.saved_rules import name_key
from engine.time_zones import Place

# The arguments of the menus of times, the menus of places, and the form.
CLOCK, PLACE, TYPED_ZONE = "clock", "place", "zone"
LONGEST_ZONE = 64
MOST_IN_A_MENU = 25


def time_of_day(moment: datetime) -> str:
    """With the weekday, as Hawaii and Kiribati show the same time a day apart."""
    locale = current_language().locale
    weekday = format_date(moment, "EEE", locale)
    return f"{weekday} {format_time(moment.time(), 'short', locale=locale)}"


def clocks_screen(offsets: Sequence[int], now: float, panel: Panel, *, not_found: bool) -> Screen:
    choices = []
    for offset in offsets:
        moment = datetime.fromtimestamp(now, timezone(timedelta(minutes=offset)))
        words = time_of_day(moment)
        choices.append((words, str(offset), words, None))
    return Screen(
        lines(
            f"### {say('Time zone')}",
            say("I don't know that place. Let's go by your clock instead.") if not_found else None,
            say("What time is it where you are?"),
        ),
        *_menus(ButtonId("server", argument=CLOCK), choices, panel),
        _buttons(ButtonId("server")),
        accent=BLURPLE,
    )


def place_menus(
    press: ButtonId, places: Sequence[Place], now: float, panel: Panel
) -> Iterator[Part | None]:
    locale, choices = current_language().locale, []
    for place in sorted(places, key=lambda place: name_key(place.country(locale))):
        country, city = place.country(locale), place.city(locale)
        time = time_of_day(datetime.fromtimestamp(now, place.zone))
        note = dotted(time, place.zone_title(locale))
        choices.append((country or city, place.zone.key, dotted(country, city), note))
    return _menus(press, choices, panel)


def places_screen(places: Sequence[Place], now: float, panel: Panel) -> Screen:
    return Screen(
        lines(
            f"### {say('Time zone')}",
            say("Pick the place whose clocks match yours all year. It might not be your own city."),
        ),
        *place_menus(ButtonId("server", argument=PLACE), places, now, panel),
        _buttons(ButtonId("server", argument=CLOCK)),
        accent=BLURPLE,
    )


def zone_form(press: ButtonId) -> ui.Modal:
    hint = say("Like India, Berlin or Pacific Time.")
    return form(say("Time zone"), press, say("Country, city or zone"), hint, LONGEST_ZONE)


def _menus(
    press: ButtonId, choices: Sequence[tuple[str, str, str, str | None]], panel: Panel
) -> Iterator[Part | None]:
    """Each choice is a heading, a value, a label and a note. A menu shows its range of headings."""
    count = ceil(len(choices) / MOST_IN_A_MENU)
    for number in range(count):
        part = choices[number * len(choices) // count : (number + 1) * len(choices) // count]
        offered = {value: (label, note) for _, value, label, note in part}
        first, last = part[0][0], part[-1][0]
        # One name alone would look chosen already. With no prompt, Discord asks for a choice.
        prompt = None if first == last else f"{first} – {last}"
        yield menu(panel, press._replace(step=number), offered, prompt=prompt)


def _buttons(back: ButtonId) -> Part | None:
    search = button(say("Search by name…"), ButtonId("server", argument=TYPED_ZONE))
    return row(search, button(say("Back"), back))
