"""Short messages: pings, and questions that need a button to answer."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from cogs.screens import rules_text
from cogs.screens.ids import Press
from cogs.screens.parts import GOLD, Screen, button, lines, my_hand_button, press_at, row, rows
from cogs.screens.words import escaped_name, listed, plain_name, raw_seat_names, seat_names
from model.table import Table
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
        button(_table_label(view.table), press_at(view, "end"), ButtonStyle.danger)
        for view in views[:MOST_TABLES_LISTED]
    ]
    cost = any(view.game and view.seat is not None for view in views)
    warning = "Ending a game that you are in counts as a loss." if cost else None
    return Screen(lines("Which table should end?", warning), *rows(buttons, 2))


def _table_label(table: Table, spell: Callable[[str], str] = plain_name) -> str:
    host = spell(raw_seat_names(table)[table.seat_of(table.host_id or 0) or 0])
    what = "game" if table.phase == "playing" else table.phase
    return f"{host}'s {rules_text.title(table.terms).lower()} {what}"


def ended(before: TableView, after: Table, user_id: int) -> Screen:
    was_theirs = before.game and after.seat_once_of(user_id) is not None
    cost = " That counts as a loss for you." if was_theirs and after.kind != "practice" else ""
    return Screen(f"You have closed {_table_label(before.table, escaped_name)}.{cost}")


def which_table_to_leave(views: Sequence[TableView]) -> Screen:
    buttons = [
        button(
            "Against the house" if view.table.solo else "With other people",
            press_at(view, "quit", view.table.phase),
            ButtonStyle.danger,
        )
        for view in views
    ]
    return Screen(
        "You are at two tables here. Which will you leave? Leaving a game counts as a loss.",
        row(*buttons),
    )


def left(view: TableView) -> Screen:
    if view.game is None or view.table.kind == "practice":
        return Screen("You have left the table.")
    if view.table.phase == "playing":
        return Screen("You have left, which is a loss; the house has your seat.")
    return Screen("You have resigned, which counts as a loss.")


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
        "Every board is emptied and ratings start afresh. Whoever has begun today's daily is off "
        "its board until tomorrow. Results are kept, and still count in `/eights stats`. "
        "This can't be undone.",
        row(
            button(f"Start season {season + 1}", Press("season", step=season), ButtonStyle.danger),
            button("Back", Press("options")),
        ),
    )
