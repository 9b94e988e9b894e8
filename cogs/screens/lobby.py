"""The public message of a table before the deal."""

from discord import ButtonStyle

from cogs.screens import rules_text
from cogs.screens.language import say, say_n
from cogs.screens.names import seat_names
from cogs.screens.option_words import PACE_WORDS, clock_words, in_words
from cogs.screens.parts import (
    BLURPLE,
    Button,
    Ping,
    Screen,
    button,
    dotted,
    help_button,
    id_at,
    learn_button,
    lines,
    row,
    small,
)
from cogs.screens.situation import seat_title
from cogs.screens.words import capital, duration, from_now, mention, roughly, sentences
from engine.rules import PRESETS
from engine.table.config import differences, likely_seconds
from engine.table.state import TableView
from engine.table.table import Table

LONGEST_TERMS = 1600  # plain content holds 2,000 letters


def _terms(table: Table) -> str:
    seats = table.seats_to_deal
    changes = [f"- {in_words(table.config, option)}" for option in differences(table.config)]
    return lines(rules_text.in_full(table.config, seats), *changes)


def _length(table: Table, turns: int) -> str:
    seats = table.seats_to_deal
    houses = sum(seat.level is not None for seat in table.seats)
    time = duration(likely_seconds(turns, table.pace, seats, houses))
    return say_n(
        "About {count} turn at a table of {seats}, or {time}",
        "About {count} turns at a table of {seats}, or {time}",
        roughly(turns),
        seats=seats,
        time=time,
    )


def lobby_screen(view: TableView, turns: int) -> Screen:
    """`turns` is how many a game under these rules usually takes."""
    table, names = view.table, seat_names(view.table)
    assert table.deadline is not None
    seats = [
        dotted(
            f"{'🤖' if seat.level else '👤'} {seat_title(seat, name)}",
            say("host") if seat.owner_id == table.host_id else None,
        )
        for seat, name in zip(table.seats, names, strict=True)
    ]
    return Screen(
        say("### Crazy Eights: who's in?"),
        _terms(table),
        small(_length(table, turns), clock_words(table.pace)),
        lines(
            say(
                "**{taken} of {seats} seats taken**",
                taken=len(seats),
                seats=PRESETS[table.config.preset].max_seats,
            ),
            *seats,
        ),
        row(
            button(say("Join"), id_at(view, "join"), ButtonStyle.primary),
            button(say("Leave"), id_at(view, "leave")),
            button(say("Start"), id_at(view, "start"), ButtonStyle.success),
        ),
        row(
            button(say("Add house bot"), id_at(view, "house")),
            button(say("Change rules"), id_at(view, "options")),
        ),
        row(help_button(view), learn_button()),
        small(
            sentences(
                say("The host starts the game, or after a day anyone seated can.")
                if table.pace == "relaxed"
                else say("The host starts the game, or after two minutes anyone seated can."),
                say("The lobby closes {when}.", when=from_now(table.deadline)),
            )
        ),
        accent=BLURPLE,
    ).cut_to_fit()


def challenge_ping(view: TableView) -> Ping:
    table = view.table
    assert table.deadline is not None
    return Ping(
        lines(
            say(
                "{mention}, {name} challenges you to Crazy Eights!",
                mention=mention(table.user_ids[1]),
                name=seat_names(table)[0],
            ),
            _terms(table)[:LONGEST_TERMS],
            small(
                dotted(
                    capital(PACE_WORDS[table.pace]()),
                    say("Expires {when}", when=from_now(table.deadline)),
                )
            ),
        ),
        *challenge_buttons(view),
    )


def challenge_buttons(view: TableView) -> list[Button]:
    return [
        button(say("Accept"), id_at(view, "accept"), ButtonStyle.success),
        button(say("Decline"), id_at(view, "decline")),
        help_button(view),
    ]
