"""The private panel that changes a lobby's rules and seats, or a server's defaults."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from zlib import crc32

from discord import ButtonStyle, SelectOption, ui

from cogs.screens import rules_text
from cogs.screens.card_words import choice_words, effect_label, group_words, power_groups
from cogs.screens.company import close_button
from cogs.screens.how_to_play import save_button
from cogs.screens.ids import ButtonId
from cogs.screens.language import languages, own_name, phrase_as, say
from cogs.screens.names import plain_seat_names
from cogs.screens.option_words import present_value, value_words
from cogs.screens.parts import BLURPLE, Part, Screen, button, lines, row, rows, small
from cogs.screens.presets import preset_title
from cogs.screens.privacy import privacy_button
from cogs.screens.refusals import refusal_words
from cogs.screens.words import capital, headed, level_word, sentences
from engine import __version__
from engine.cards import rank_name
from engine.house import LEVELS
from engine.powers import CARD_CHOICES, EFFECTS
from engine.refusals import Refusal
from engine.rules import OPTIONS, RANK_POWERS
from engine.table.config import (
    NO_POWER,
    POWER_OF,
    RESET,
    TableConfig,
    applies,
    by_default,
    differences,
)
from engine.table.table import REMOVE, Table

SERVER = 0  # in place of a table's id
FIRST_PAGE, POWERS_PAGE, SEATS_PAGE = "game", "powers", "seats"
PAGES = {FIRST_PAGE: ["preset", "pace"]} | {
    subject: [name for name, option in OPTIONS.items() if option.subject == subject]
    for subject in ("pack", "wilds", POWERS_PAGE, "drawing", "ending")
}
_TABS = {
    FIRST_PAGE: phrase_as("page of rules", "Game"),
    "pack": phrase_as("page of rules", "Pack"),
    "wilds": phrase_as("page of rules", "Wilds"),
    POWERS_PAGE: phrase_as("page of rules", "Powers"),
    "drawing": phrase_as("page of rules", "Drawing"),
    "ending": phrase_as("page of rules", "Ending"),
    SEATS_PAGE: phrase_as("page of rules", "Seats"),
}
_FORMER_PAGES = {"draws": "drawing", "cards": POWERS_PAGE}  # which old panels still lead to
LONGEST_CHOICE = 100

MenuOptions = Mapping[str, tuple[str, str | None]]


class Panel(NamedTuple):
    page: str  # or `POWER_OF` and a choice of cards
    showing: int  # differs each time that the panel is drawn
    problem: str | None = None  # why the last choice was not taken


def page_with(name: str) -> str:
    if name.startswith(POWER_OF) or name in RANK_POWERS:
        return POWERS_PAGE
    return next((page for page, names in PAGES.items() if name in names), FIRST_PAGE)


def house_rules_screen(table: Table, panel: Panel) -> Screen:
    is_seats = panel.page == SEATS_PAGE
    return Screen(
        lines(say("### Rules and seats"), _summary(table.config, table.seats_to_deal, panel)),
        *_tabs(table.id, [*PAGES, SEATS_PAGE], panel),
        *(_seat_menus(table, panel) if is_seats else _page(table.id, table.config, panel)),
        row(close_button(table)) if is_seats else None,
        footer(panel, say("Each change shows on the lobby at once.")),
        accent=BLURPLE,
    )


def settings_screen(config: TableConfig, panel: Panel, obstacle: Refusal | None) -> Screen:
    here = (
        f"⚠️ {refusal_words(obstacle)}"
        if obstacle
        else say("✅ I have every permission that I need in this channel.")
    )
    return Screen(
        lines(say("### This server's defaults"), _summary(by_default(config), None, panel)),
        *_tabs(SERVER, list(PAGES), panel),
        *_page(SERVER, config, panel),
        footer(panel, say("Each change is saved at once, and `/eights start` begins from it.")),
        row(button(say("Language, channels and more…"), ButtonId("server"))),
        row(button(say("Start a new season…"), ButtonId("season")), privacy_button()),
        lines(here, small(say("Crazy Eights {version}", version=__version__))),
        accent=BLURPLE,
    )


def _summary(config: TableConfig, seats: int | None, panel: Panel) -> str:
    """On a subject's page, the menus say the rest."""
    is_first = _tab_of(panel) == FIRST_PAGE
    return rules_text.in_full(config, seats) if is_first else rules_text.title(config)


def language_choices() -> MenuOptions:
    return {code: (own_name(language), None) for code, language in languages().items()}


def footer(panel: Panel, note: str) -> str:
    return sentences(say("⚠️ **Not changed.**"), panel.problem) if panel.problem else small(note)


def _tab_of(panel: Panel) -> str:
    page = POWERS_PAGE if panel.page.startswith(POWER_OF) else panel.page
    return _FORMER_PAGES.get(page, page if page in (*PAGES, SEATS_PAGE) else FIRST_PAGE)


def _tabs(table_id: int, pages: list[str], panel: Panel) -> Iterable[Part | None]:
    return rows(
        [
            button(
                _TABS[page](),
                ButtonId("options", table_id, argument=page),
                ButtonStyle.primary if page == _tab_of(panel) else ButtonStyle.secondary,
            )
            for page in pages
        ]
    )


def _page(table_id: int, config: TableConfig, panel: Panel) -> list[Part | str | None]:
    page, choice = _tab_of(panel), panel.page.removeprefix(POWER_OF)
    if choice in CARD_CHOICES:
        return _one_power(table_id, config, panel, choice)
    menus: list[Part | str | None] = [
        menu(
            panel,
            ButtonId("set", table_id, argument=name),
            value_words(config, name),
            present_value(config, name),
        )
        for name in PAGES.get(page, PAGES[FIRST_PAGE])
        if applies(config, name)
    ]
    if page == POWERS_PAGE:
        return [*_all_powers(table_id, config, panel), *menus]
    if page == FIRST_PAGE:
        if set(differences(config)) - {"target"}:
            menus.insert(1, small(say("Starting from another game drops your changes.")))
        reset = button(
            say("Reset to {game}", game=preset_title(config.preset)),
            ButtonId("set", table_id, 0, RESET),
        )
        return [*menus, row(reset if differences(config) else None, save_button(table_id, config))]
    return menus


def _all_powers(table_id: int, config: TableConfig, panel: Panel) -> list[Part | str | None]:
    powers = [
        "- " + headed(f"**{capital(group_words(choices))}**", effect_label(effect))
        for effect, choices in power_groups(config.rules).items()
    ]
    ranks = dict.fromkeys(rank_name(card.rank) for card in config.rules.pack)
    press = ButtonId("options", table_id, argument=POWER_OF)
    prompt = say("Change a card's power…")
    return [
        lines(*powers) or say("No card has a power."),
        menu(panel, press, _cards(ranks), prompt=prompt),
    ]


def _one_power(
    table_id: int, config: TableConfig, panel: Panel, choice: str
) -> list[Part | str | None]:
    rank = CARD_CHOICES[choice][0].rank
    narrower = [one for one, cards in CARD_CHOICES.items() if cards[0].rank == rank]
    effects: MenuOptions = {NO_POWER: (say("No power"), None)} | {
        name: (effect_label(effect), None) for name, effect in EFFECTS.items()
    }
    now, *others = {config.rules.effect_of(card) for card in CARD_CHOICES[choice]}
    return [
        say("Which cards, and what do they do?"),
        menu(
            panel,
            ButtonId("options", table_id, argument=POWER_OF),
            _cards(narrower),
            POWER_OF + choice,
        ),
        menu(
            panel,
            ButtonId("set", table_id, argument=POWER_OF + choice),
            effects,
            None if others else now.name if now else NO_POWER,
            prompt=say("One power for all…"),
        ),
    ]


def _cards(choices: Iterable[str]) -> MenuOptions:
    return {POWER_OF + choice: (capital(choice_words(choice)), None) for choice in choices}


def _seat_menus(table: Table, panel: Panel) -> list[Part | str | None]:
    menus: list[Part | str | None] = []
    for number, (seat, name) in enumerate(zip(table.seats, plain_seat_names(table), strict=True)):
        if seat.owner_id == table.host_id:
            continue
        stays = (
            {level: headed(name, level_word(level)) for level in LEVELS}
            if seat.level
            else {"stay": name}
        )
        offered = {
            value: (label, None)
            for value, label in (stays | {REMOVE: say("Remove {name}", name=name)}).items()
        }
        press = ButtonId("seat", table.id, argument=table.seat_key(number))
        menus.append(menu(panel, press, offered, seat.level or "stay"))
    return menus or [say("Nobody else is seated yet. Add a house bot from the lobby.")]


def menu(
    panel: Panel,
    press: ButtonId,
    offered: MenuOptions,
    chosen: str | None = None,
    prompt: str | None = None,
) -> Part | None:
    options = [
        SelectOption(
            label=label[:LONGEST_CHOICE],
            value=value,
            default=value == chosen,
            description=note and note[:LONGEST_CHOICE],
        )
        for value, (label, note) in offered.items()
    ]
    # A client may keep the last choice on show for as long as the menu's numeric id stays.
    identity = 1000 + crc32(f"{press}{panel.showing}".encode()) % 10**9
    return row(ui.Select(custom_id=str(press), options=options, placeholder=prompt, id=identity))
