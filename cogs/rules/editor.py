"""The pages of menus that change rules, for a lobby's panel and for a server's defaults."""

from collections.abc import Container, Iterable

from cogs.common.i18n import phrase_as, say
from cogs.common.ids import ButtonId
from cogs.common.panels import MenuOptions, Panel, menu
from cogs.common.reply import Reply
from cogs.common.ui.card_words import choice_words, effect_label, group_words, power_groups
from cogs.common.ui.parts import Part, button, lines, row, rows, small, tab
from cogs.common.ui.presets import preset_title
from cogs.common.ui.words import capital, headed
from cogs.rules.how_to_play import save_button
from cogs.rules.option_words import present_value, value_words
from cogs.rules.summary import game_in_full, game_title
from engine.cards import rank_name
from engine.powers import CARD_CHOICES, EFFECTS
from engine.rules import OPTIONS
from engine.table.config import (
    NO_POWER,
    POWER_OF,
    RESET,
    TURN_SECONDS,
    TableConfig,
    applies,
    differences,
)

SERVER_DEFAULTS = 0  # in a button's id, in place of a table's
FIRST_PAGE, POWERS_PAGE, SEATS_PAGE = "game", "powers", "seats"
PAGES = {FIRST_PAGE: ["preset", "pace"]} | {
    subject: [name for name, option in OPTIONS.items() if option.subject == subject]
    for subject in ("pack", "wilds", POWERS_PAGE, "drawing", "ending")
}
_TABS = {
    FIRST_PAGE: phrase_as("page of rules", "Game"),
    "pack": phrase_as("page of rules", "Deck"),
    "wilds": phrase_as("page of rules", "Wilds"),
    POWERS_PAGE: phrase_as("page of rules", "Powers"),
    "drawing": phrase_as("page of rules", "Drawing"),
    "ending": phrase_as("page of rules", "Ending"),
    SEATS_PAGE: phrase_as("page of rules", "Seats"),
}


def page_asked_for(reply: Reply, page: str) -> str:
    """By a tab, or by a menu that only leads to another page."""
    return reply.chosen or page or FIRST_PAGE


def page_with(name: str) -> str:
    if name.startswith(POWER_OF):
        return POWERS_PAGE
    return next((page for page, names in PAGES.items() if name in names), FIRST_PAGE)


def editor_summary(config: TableConfig, seats: int | None, panel: Panel) -> str:
    """On a subject's page, the menus say the rest."""
    is_first = _tab_of(panel) == FIRST_PAGE
    return game_in_full(config, seats) if is_first else game_title(config)


def _tab_of(panel: Panel) -> str:
    if panel.page.startswith(POWER_OF):
        return POWERS_PAGE
    return panel.page if panel.page in _TABS else FIRST_PAGE


def editor_tabs(table_id: int, pages: list[str], panel: Panel) -> Iterable[Part | None]:
    tabs = [
        tab(_TABS[page](), ButtonId("options", table_id, 0, page), chosen=page == _tab_of(panel))
        for page in pages
    ]
    return rows(tabs)


def editor_page(
    table_id: int, config: TableConfig, panel: Panel, paces: Container[str] = TURN_SECONDS
) -> list[Part | str | None]:
    page, choice = _tab_of(panel), panel.page.removeprefix(POWER_OF)
    if choice in CARD_CHOICES:
        return _one_power(table_id, config, panel, choice)
    menus: list[Part | str | None] = []
    for name in PAGES.get(page, PAGES[FIRST_PAGE]):
        if applies(config, name):
            press = ButtonId("set", table_id, argument=name)
            offered = value_words(config, name)
            if name == "pace":
                offered = {pace: words for pace, words in offered.items() if pace in paces}
            menus.append(menu(panel, press, offered, present_value(config, name)))
    if page == POWERS_PAGE:
        return [*_all_powers(table_id, config, panel), *menus]
    if page == FIRST_PAGE:
        if set(differences(config)) - {"target"}:
            menus.insert(1, small(say("Picking another game drops your changes.")))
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
    power = None if others else now.name if now else NO_POWER
    pick_cards = ButtonId("options", table_id, argument=POWER_OF)
    set_power = ButtonId("set", table_id, argument=POWER_OF + choice)
    return [
        say("Which cards, and what do they do?"),
        menu(panel, pick_cards, _cards(narrower), POWER_OF + choice),
        menu(panel, set_power, effects, power, prompt=say("One power for all…")),
    ]


def _cards(choices: Iterable[str]) -> MenuOptions:
    return {POWER_OF + choice: (capital(choice_words(choice)), None) for choice in choices}
