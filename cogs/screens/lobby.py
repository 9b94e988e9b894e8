"""The public message of a table before the deal."""

from discord import ButtonStyle

from cogs.screens import rules_text
from cogs.screens.option_words import PACE_WORDS, in_words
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
from cogs.screens.words import counted, from_now, seat_names
from engine.rules import MIN_SEATS, PRESETS
from model.table import Table
from tables.state import TableView
from tables.terms import differences

# Guesses, for the estimate of a game's length.
PERSON_SECONDS = 6
HOUSE_SECONDS = 1.5


def _terms(table: Table) -> str:
    seats = max(len(table.seats), MIN_SEATS)
    changes = [f"- {in_words(table.terms, option)}" for option in differences(table.terms)]
    return lines(rules_text.in_a_line(table.terms, seats), *changes)


def _length(table: Table, turns: int) -> str:
    seats = max(len(table.seats), MIN_SEATS)
    houses = sum(seat.level is not None for seat in table.seats)
    seconds = turns * (houses * HOUSE_SECONDS + (seats - houses) * PERSON_SECONDS) / seats
    minutes = _roughly(seconds / 60)
    time = counted(minutes, "minute") if minutes < 120 else counted(round(minutes / 60), "hour")
    about = f"About {counted(_roughly(turns), 'turn')} at {seats} seats"
    return about if table.pace == "relaxed" else f"{about}, or {time}"


def _roughly(amount: float) -> int:
    step = 1 if amount < 10 else 5 if amount < 60 else 10
    return max(1, round(amount / step) * step)


def lobby_screen(view: TableView, turns: int) -> Screen:
    """`turns` is how many a game under these rules usually takes."""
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
        small(_length(table, turns), PACE_WORDS[table.pace]),
        lines(f"**{len(seats)} of {PRESETS[table.preset].max_seats} seats taken**", *seats),
        row(
            button("Join", press_at(view, "join"), ButtonStyle.primary),
            button("Leave", press_at(view, "leave")),
            button("Start", press_at(view, "start"), ButtonStyle.success),
        ),
        row(
            button("Add house bot", press_at(view, "house")),
            button("House rules", press_at(view, "options")),
            help_button(view),
        ),
        small(
            "The host starts the game, or after two minutes anyone seated can. "
            f"The lobby closes {from_now(table.deadline)}."
        ),
        accent=BLURPLE,
    )


def challenge_screen(view: TableView) -> Screen:
    table = view.table
    assert table.deadline is not None
    challenger, opponent = seat_names(table)
    return Screen(
        f"### {challenger} challenges {opponent} to Crazy Eights",
        lines(_terms(table), small(PACE_WORDS[table.pace])),
        f"<@{table.user_ids[1]}>, are you in? The challenge expires {from_now(table.deadline)}.",
        row(
            button("Accept", press_at(view, "accept"), ButtonStyle.success),
            button("Decline", press_at(view, "decline")),
            help_button(view),
        ),
        accent=BLURPLE,
    )
