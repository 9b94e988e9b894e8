"""The private panel that changes a lobby's rules and seats, or a server's defaults."""

from collections.abc import Iterable, Mapping
from importlib.metadata import version
from zlib import crc32

from discord import ButtonStyle, SelectOption

from cogs.screens import rules_text
from cogs.screens.ids import Press
from cogs.screens.option_words import NOTES, present_value, value_words
from cogs.screens.parts import (
    BLURPLE,
    BUTTONS_PER_ROW,
    Part,
    Screen,
    button,
    lines,
    menu,
    row,
    rows,
    small,
)
from cogs.screens.words import listed, plain_name, raw_seat_names
from engine.house import LEVELS
from engine.rules import MIN_SEATS
from model.table import Table, Terms
from tables.lobby import REMOVE, seat_key
from tables.terms import applies

SERVER = 0  # in place of a table's id
SEATS_PAGE = "seats"
PAGES = {
    "game": ("preset", "scoring", "target", "per_opponent", "pace"),
    "draws": ("draw", "free_draw", "auto_draw", "reshuffle", "dead_end"),
    "cards": ("draw_two", "stacking", "skip", "reverse", "starter", "packs"),
}
FIRST_PAGE = "game"
VERSION = version("crazy-eights")


def page_with(name: str) -> str:
    return next((page for page, names in PAGES.items() if name in names), FIRST_PAGE)


def house_rules_screen(table: Table, page: str, refusal: str | None = None) -> Screen:
    seats = max(len(table.seats), MIN_SEATS)
    return Screen(
        lines("### House rules", rules_text.in_a_line(table.terms, seats)),
        *_tabs(table.id, [*PAGES, SEATS_PAGE], page),
        *(_seat_menus(table) if page == SEATS_PAGE else _menus(table.id, table.terms, page)),
        _footer(refusal, "Each change shows on the lobby at once."),
        accent=BLURPLE,
    )


def settings_screen(
    terms: Terms, page: str, lacking: list[str], refusal: str | None = None
) -> Screen:
    permissions = (
        f"⚠️ In this channel I lack {listed([f'**{name}**' for name in lacking])}."
        if lacking
        else "✅ I have every permission that I need in this channel."
    )
    return Screen(
        lines("### This server's defaults", rules_text.in_a_line(terms, None)),
        *_tabs(SERVER, list(PAGES), page),
        *_menus(SERVER, terms, page),
        _footer(refusal, "Each change is saved at once, and `/eights start` begins from it."),
        row(button("Start a new season…", Press("season"))),
        lines(permissions, small(f"Crazy Eights {VERSION}")),
        accent=BLURPLE,
    )


def _footer(refusal: str | None, note: str) -> str:
    return f"⚠️ **Not changed.** {refusal}" if refusal else small(note)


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


def _menus(table_id: int, terms: Terms, page: str) -> list[Part | None]:
    return [
        _menu(
            Press("set", table_id, argument=name),
            value_words(terms, name),
            present_value(terms, name),
            NOTES.get(name, {}),
        )
        for name in PAGES.get(page, PAGES[FIRST_PAGE])
        if applies(terms, name)
    ]


def _seat_menus(table: Table) -> list[Part | str | None]:
    menus: list[Part | str | None] = []
    for number, (seat, raw_name) in enumerate(zip(table.seats, raw_seat_names(table), strict=True)):
        if seat.owner_id == table.host_id:
            continue
        name = plain_name(raw_name)
        stays = {level: f"{name}: {level}" for level in LEVELS} if seat.level else {"stay": name}
        press = Press("seat", table.id, argument=seat_key(table, number))
        menus.append(_menu(press, stays | {REMOVE: f"Remove {name}"}, seat.level or "stay", {}))
    return menus or ["Nobody else is seated yet. Add a house bot from the lobby."]


def _menu(
    press: Press, words: Mapping[str, str], chosen: str, notes: Mapping[str, str]
) -> Part | None:
    options = [
        SelectOption(
            label=label, value=value, default=value == chosen, description=notes.get(value)
        )
        for value, label in words.items()
    ]
    # The demo remembers a choice by the menu's numeric id, so one must not pass to another menu.
    identity = 1000 + crc32(f"{press}{chosen}".encode()) % 10**9
    return row(menu(press, options, identity))
