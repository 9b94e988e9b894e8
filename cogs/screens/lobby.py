"""The public message of a table before the deal."""

from discord import ButtonStyle

from cogs.screens import rules_text
from cogs.screens.names import seat_names
from cogs.screens.option_words import PACE_WORDS, in_words
from cogs.screens.parts import (
    BLURPLE,
    Button,
    Ping,
    Screen,
    button,
    dotted,
    help_button,
    learn_button,
    lines,
    press_at,
    row,
    small,
)
from cogs.screens.situation import seat_title
from cogs.screens.words import counted, duration, from_now, roughly
from engine.rules import PRESETS
from model.state import TableView
from model.table import Table
from model.terms import differences, likely_seconds

LONGEST_TERMS = 1700  # plain content holds 2,000 letters


def _terms(table: Table) -> str:
    seats = table.seats_to_deal
    changes = [f"- {in_words(table.terms, option)}" for option in differences(table.terms)]
    return lines(rules_text.in_full(table.terms, seats), *changes)


def _length(table: Table, turns: int) -> str:
    seats = table.seats_to_deal
    houses = sum(seat.level is not None for seat in table.seats)
    time = duration(likely_seconds(turns, table.pace, seats, houses))
    return f"About {counted(roughly(turns), 'turn')} at {seats} seats, or {time}"


def lobby_screen(view: TableView, turns: int) -> Screen:
    """`turns` is how many a game under these rules usually takes."""
    table, names = view.table, seat_names(view.table)
    assert table.deadline is not None
    wait = "a day" if table.pace == "relaxed" else "two minutes"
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
        small(_length(table, turns), f"Clock: {PACE_WORDS[table.pace].lower()}"),
        lines(f"**{len(seats)} of {PRESETS[table.preset].max_seats} seats taken**", *seats),
        row(
            button("Join", press_at(view, "join"), ButtonStyle.primary),
            button("Leave", press_at(view, "leave")),
            button("Start", press_at(view, "start"), ButtonStyle.success),
        ),
        row(
            button("Add house bot", press_at(view, "house")),
            button("Change rules", press_at(view, "options")),
        ),
        row(help_button(view), learn_button()),
        small(
            f"The host starts the game, or after {wait} anyone seated can. "
            f"The lobby closes {from_now(table.deadline)}."
        ),
        accent=BLURPLE,
    ).cut_to_fit()


def challenge_ping(view: TableView) -> Ping:
    table = view.table
    assert table.deadline is not None
    return Ping(
        lines(
            f"<@{table.user_ids[1]}>, {seat_names(table)[0]} challenges you to Crazy Eights!",
            _terms(table)[:LONGEST_TERMS],
            small(dotted(PACE_WORDS[table.pace], f"Expires {from_now(table.deadline)}")),
        ),
        *challenge_buttons(view),
    )


def challenge_buttons(view: TableView) -> list[Button]:
    return [
        button("Accept", press_at(view, "accept"), ButtonStyle.success),
        button("Decline", press_at(view, "decline")),
        help_button(view),
    ]
