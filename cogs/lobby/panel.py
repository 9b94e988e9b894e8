"""The host's private panel for a lobby's rules and seats."""

from cogs.common.i18n import say
from cogs.common.ids import ButtonId
from cogs.common.panels import Panel, footer, menu
from cogs.common.ui.names import escaped, name_of_player, plain_seat_names
from cogs.common.ui.parts import BLURPLE, Part, Screen, lines, question, row
from cogs.common.ui.words import headed, level_word
from cogs.play import table_labels
from cogs.rules import PAGES, SEATS_PAGE, editor_page, editor_summary, editor_tabs
from cogs.sit_in import close_button
from engine.house import LEVELS
from engine.table.lobby import paces_at
from engine.table.table import REMOVE, Table


def rules_and_seats_screen(table: Table, panel: Panel) -> Screen:
    is_seats = panel.page == SEATS_PAGE
    return Screen(
        lines(say("### Rules and seats"), editor_summary(table.config, table.seats_to_deal, panel)),
        *editor_tabs(table.id, [*PAGES, SEATS_PAGE], panel),
        *(
            _seat_menus(table, panel)
            if is_seats
            else editor_page(table.id, table.config, panel, paces_at(table.guild_id))
        ),
        row(close_button(table)) if is_seats else None,
        footer(panel, say("Changes show in the lobby right away.")),
        accent=BLURPLE,
    )


def _seat_menus(table: Table, panel: Panel) -> list[Part | str | None]:
    menus: list[Part | str | None] = []
    for number, (seat, name) in enumerate(zip(table.seats, plain_seat_names(table), strict=True)):
        if seat.owner_id == table.host_id:
            continue
        offered: dict[str, tuple[str, None]] = {"stay": (name, None)}
        if seat.level:
            offered = {level: (headed(name, level_word(level)), None) for level in LEVELS}
        offered[REMOVE] = (say("Remove {name}", name=name), None)
        press = ButtonId("seat", table.id, argument=table.seat_key(number))
        menus.append(menu(panel, press, offered, seat.level or "stay"))
    return menus or [say("Nobody else has joined yet.")]


def kick_question(table: Table, user_id: int) -> Screen:
    text = say(
        "Remove {name} from **{game}**? They won't be able to join it again, or its rematch.",
        name=name_of_player(table, user_id),
        game=table_labels([table], escaped)[0],
    )
    return question(text, say("Remove"), ButtonId("kick", table.id, argument=str(user_id)))
