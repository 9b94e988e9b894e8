"""The private panel that changes a lobby's rules and seats, or a server's defaults."""

from collections.abc import Iterable, Mapping
from importlib.metadata import version
from typing import NamedTuple
from zlib import crc32

from discord import ButtonStyle, SelectOption, ui

from cogs.screens import rules_text
from cogs.screens.ids import Press
from cogs.screens.names import plain_seat_names
from cogs.screens.option_words import NOTES, present_value, value_words
from cogs.screens.parts import (
    BLURPLE,
    BUTTONS_PER_ROW,
    Part,
    Screen,
    button,
    lines,
    row,
    rows,
    small,
)
from cogs.screens.privacy import privacy_button
from cogs.screens.refusals import refusal_words
from engine.house import LEVELS
from model.refusals import Refusal
from model.table import REMOVE, Table
from model.terms import Terms, applies

SERVER = 0  # in place of a table's id
SEATS_PAGE = "seats"
PAGES = {
    "game": ("preset", "scoring", "target", "per_opponent", "pace"),
    "draws": ("draw", "free_draw", "auto_draw", "reshuffle", "dead_end"),
    "cards": ("draw_two", "stacking", "skip", "reverse", "starter", "packs"),
}
FIRST_PAGE = "game"
VERSION = version("crazy-eights")


class Panel(NamedTuple):
    page: str
    showing: int  # differs each time that the panel is drawn
    problem: str | None = None  # why the last choice was not taken


def page_with(name: str) -> str:
    return next((page for page, names in PAGES.items() if name in names), FIRST_PAGE)


def house_rules_screen(table: Table, panel: Panel) -> Screen:
    is_seats = panel.page == SEATS_PAGE
    return Screen(
        lines("### House rules", rules_text.in_a_line(table.terms, table.seats_to_deal)),
        *_tabs(table.id, [*PAGES, SEATS_PAGE], panel.page),
        *(_seat_menus(table, panel) if is_seats else _menus(table.id, table.terms, panel)),
        _footer(panel, "Each change shows on the lobby at once."),
        accent=BLURPLE,
    )


def settings_screen(terms: Terms, panel: Panel, obstacle: Refusal | None) -> Screen:
    here = (
        f"⚠️ {refusal_words(obstacle)}"
        if obstacle
        else "✅ I have every permission that I need in this channel."
    )
    return Screen(
        lines("### This server's defaults", rules_text.in_a_line(terms, None)),
        *_tabs(SERVER, list(PAGES), panel.page),
        *_menus(SERVER, terms, panel),
        _footer(panel, "Each change is saved at once, and `/eights start` begins from it."),
        row(button("Start a new season…", Press("season")), privacy_button()),
        lines(here, small(f"Crazy Eights {VERSION}")),
        accent=BLURPLE,
    )


def _footer(panel: Panel, note: str) -> str:
    return f"⚠️ **Not changed.** {panel.problem}" if panel.problem else small(note)


def _tabs(table_id: int, pages: list[str], page: str) -> Iterable[Part | None]:
    tabs = [
        button(
            one.capitalize(),
            Press("options", table_id, argument=one),
            ButtonStyle.primary if one == page else ButtonStyle.secondary,
        )
        for one in pages
    ]
    return rows(tabs, 2 if len(tabs) > BUTTONS_PER_ROW else BUTTONS_PER_ROW)


def _menus(table_id: int, terms: Terms, panel: Panel) -> list[Part | None]:
    return [
        _menu(
            panel,
            Press("set", table_id, argument=name),
            value_words(terms, name),
            present_value(terms, name),
            NOTES.get(name, {}),
        )
        for name in PAGES.get(panel.page, PAGES[FIRST_PAGE])
        if applies(terms, name)
    ]


def _seat_menus(table: Table, panel: Panel) -> list[Part | str | None]:
    menus: list[Part | str | None] = []
    for number, (seat, name) in enumerate(zip(table.seats, plain_seat_names(table), strict=True)):
        if seat.owner_id == table.host_id:
            continue
        stays = {level: f"{name}: {level}" for level in LEVELS} if seat.level else {"stay": name}
        press = Press("seat", table.id, argument=table.seat_key(number))
        menus.append(
            _menu(panel, press, stays | {REMOVE: f"Remove {name}"}, seat.level or "stay", {})
        )
    return menus or ["Nobody else is seated yet. Add a house bot from the lobby."]


def _menu(
    panel: Panel, press: Press, words: Mapping[str, str], chosen: str, notes: Mapping[str, str]
) -> Part | None:
    options = [
        SelectOption(
            label=label, value=value, default=value == chosen, description=notes.get(value)
        )
        for value, label in words.items()
    ]
    # A client may keep the last choice on show for as long as the menu's numeric id stays.
    identity = 1000 + crc32(f"{press}{panel.showing}".encode()) % 10**9
    return row(ui.Select(custom_id=str(press), options=options, id=identity))
