"""Short messages: pings, and questions that need a button to answer."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.screens import rules_text
from cogs.screens.ids import Press
from cogs.screens.parts import GOLD, Screen, button, lines, my_hand_button, press_at, row, rows
from cogs.screens.words import listed, plain_name, raw_seat_names, seat_names
from tables.state import TableView

PING = "ping"  # the argument that tells a ping's My hand button from the table's
AGREED = "yes"  # the argument of a button that answers a question
MOST_TABLES_LISTED = 20


def turn_ping(view: TableView, user_id: int) -> Screen:
    return Screen(
        f"<@{user_id}>, it's your turn!",
        row(my_hand_button(view, PING)),
        accent=GOLD,
    )


def deal_ping(view: TableView, user_ids: Sequence[int]) -> Screen:
    guests = " ".join(f"<@{user_id}>" for user_id in user_ids)
    return Screen(f"{guests} The cards are dealt!", row(my_hand_button(view, PING)))


def resume_or_resign(view: TableView, next_game: str) -> Screen:
    """`next_game` is the Resign button's argument: the game to deal afterwards, if any."""
    return Screen(
        f"You already have a game against the house in <#{view.table.channel_id}>. "
        + (
            "It is practice." if view.table.kind == "practice" else "Resigning it counts as a loss."
        ),
        row(
            button("Resume", press_at(view, "hand"), ButtonStyle.primary),
            button(
                "Resign and deal again" if next_game else "Resign",
                press_at(view, "resign", next_game),
                ButtonStyle.danger,
            ),
        ),
    )


def games_elsewhere(games: Sequence[tuple[TableView, str]]) -> Screen:
    """Each game comes with the link to its message."""
    return Screen(
        lines(
            "You have no seat in this channel, but you do here:",
            *(
                f"- {link} with {listed(_others(view))}" if _others(view) else f"- {link}"
                for view, link in games[:MOST_TABLES_LISTED]
            ),
        )
    )


def _others(view: TableView) -> list[str]:
    others = [name for seat, name in enumerate(seat_names(view.table)) if seat != view.seat]
    return others if len(others) <= 2 else [others[0], f"{len(others) - 1} others"]


def which_table_to_end(views: Sequence[TableView]) -> Screen:
    buttons = [
        button(_table_label(view), press_at(view, "end"), ButtonStyle.danger)
        for view in views[:MOST_TABLES_LISTED]
    ]
    return Screen("Which table should end?", *rows(buttons, 2))


def _table_label(view: TableView) -> str:
    table = view.table
    host = plain_name(raw_seat_names(table)[table.seat_of(table.host_id or 0) or 0])
    what = "game" if table.phase == "playing" else table.phase
    return f"{host}'s {rules_text.title(table.setup).lower()} {what}"


def forget_me_question() -> Screen:
    return Screen(
        "### Forget you?\n"
        "On **every server**, this gives up your seats and deletes your id and name. You vanish "
        "from the boards, and your ratings and record can't be brought back. Your games stay, "
        "unnamed, in other players' history. Messages already posted stay as they are.",
        row(
            button("Forget me", Press("forget", argument=AGREED), ButtonStyle.danger),
            button("Cancel", Press("forget")),
        ),
    )


def new_season_question(season: int) -> Screen:
    return Screen(
        f"### End season {season}?\n"
        "Every board is emptied and ratings start afresh. Results are kept, and still count in "
        "`/eights stats`. This can't be undone.",
        row(
            button(f"Start season {season + 1}", Press("season", step=season), ButtonStyle.danger),
            button("Back", Press("options")),
        ),
    )
