"""A lobby's public message, and each seated player's private one."""

import asyncio

from discord import ButtonStyle, ui

from cogs.common.i18n import say, say_n
from cogs.common.ids import id_at
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.names import distinct_names, seat_names
from cogs.common.ui.parts import BLURPLE, Screen, button, dotted, learn_button, lines, row, small
from cogs.common.ui.words import channel_mention, duration, from_now, link_to, roughly, sentences
from cogs.play import ScreenMode, help_button, refresh_button, seat_title
from cogs.rules import clock_words, game_in_full, game_title, in_words
from engine.house.game_length import typical_turns
from engine.rules import PRESETS
from engine.table.config import differences, likely_seconds
from engine.table.state import TableView
from engine.table.table import Person, Table


class LobbyMode(ScreenMode):
    def applies_to(self, table: Table) -> bool:
        return table.phase == "lobby"

    async def public_screen(self, view: TableView) -> Screen:
        turns = await asyncio.to_thread(typical_turns, view.table.rules, view.table.seats_to_deal)
        return lobby_screen(view, turns)

    def private_screen(self, view: TableView, faces: CardFaces) -> Screen:
        is_host = view.seat == view.table.seat_of(view.table.host_id or 0)
        return seated_screen(
            view,
            say("Your cards will appear here when you press **Start** on the table.")
            if is_host
            else say("Your cards will appear here when the host starts the game."),
        )


def seated_screen(view: TableView, waiting_for: str) -> Screen:
    return Screen(
        lines(say("### You have a seat"), waiting_for),
        row(refresh_button(view), help_button(view), button(say("Leave"), id_at(view, "leave"))),
        accent=BLURPLE,
    )


def rules_with_changes(table: Table) -> str:
    seats = table.seats_to_deal
    changes = [f"- {in_words(table.config, option)}" for option in differences(table.config)]
    return lines(game_in_full(table.config, seats), *changes)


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
    most = PRESETS[table.config.preset].max_seats
    return Screen(
        say("### Crazy Eights: who's in?"),
        rules_with_changes(table),
        small(_length(table, turns), clock_words(table.pace)),
        lines(say("**{taken} of {seats} seats taken**", taken=len(seats), seats=most), *seats),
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


def thread_name(host: Person) -> str:
    return say("Crazy Eights with {name}", name=distinct_names([host])[0])


def in_a_thread(table: Table) -> Screen:
    return Screen(
        say(
            "{name} has opened a table ({game}) in {thread}.",
            name=seat_names(table)[0],
            game=game_title(table.config),
            thread=channel_mention(table.channel_id),
        ),
        row(ui.Button(label=say("Go to the table"), url=link_to(table.guild_id, table.channel_id))),
    )


def no_thread(*, may_make_one: bool) -> str:
    if may_make_one:
        return say("Discord did not make a thread in time, so the table is here.")
    return say(
        "I can make threads only in a text channel where I have **Create Public Threads**, so "
        "the table is here."
    )
