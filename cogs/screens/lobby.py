"""The public message of a table before the deal."""

from discord import ButtonStyle

from cogs.screens import rules_text
from cogs.screens.parts import (
    BLURPLE,
    Screen,
    button,
    dotted,
    help_button,
    lines,
    press_at,
    row,
    small,
)
from cogs.screens.situation import seat_title
from cogs.screens.words import from_now, seat_names
from engine.rules import MIN_SEATS, PRESETS
from storage.model import Pace, Table
from tables.state import TableView

PACE_WORDS: dict[Pace, str] = {
    "fast": "30 seconds a turn",
    "normal": "90 seconds a turn",
    "relaxed": "a day a turn",
}


def _terms(table: Table) -> str:
    seats = max(len(table.seats), MIN_SEATS)
    return lines(
        rules_text.in_a_line(table.preset, table.rules, seats),
        small(PACE_WORDS[table.pace].capitalize()),
    )


def lobby_screen(view: TableView) -> Screen:
    table, names = view.table, seat_names(view.table)
    assert table.deadline is not None
    seats = [
        dotted(
            f"{'🤖' if seat.level else '👤'} {seat_title(seat, name)}",
            "host" if seat.owner_id == table.host_id else None,
        )
        for seat, name in zip(table.seats, names, strict=True)
    ]
    return Screen(
        "### Crazy Eights: who's in?",
        _terms(table),
        lines(f"**{len(seats)} of {PRESETS[table.preset].max_seats} seats taken**", *seats),
        row(
            button("Join", press_at(view, "join"), ButtonStyle.primary),
            button("Leave", press_at(view, "leave")),
            button("Start", press_at(view, "start"), ButtonStyle.success),
        ),
        row(button("Add house bot", press_at(view, "house")), help_button(view)),
        small(f"The host starts the game. The lobby closes {from_now(table.deadline)}."),
        accent=BLURPLE,
    )


def challenge_screen(view: TableView) -> Screen:
    table = view.table
    assert table.deadline is not None
    challenger, opponent = seat_names(table)
    return Screen(
        f"### {challenger} challenges {opponent} to Crazy Eights",
        _terms(table),
        f"<@{table.user_ids[1]}>, are you in? The challenge expires {from_now(table.deadline)}.",
        row(
            button("Accept", press_at(view, "accept"), ButtonStyle.success),
            button("Decline", press_at(view, "decline")),
            help_button(view),
        ),
        accent=BLURPLE,
    )
