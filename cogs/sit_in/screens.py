"""Choosing a seat to take over, and the host's switch for whether anyone may."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.common.i18n import say
from cogs.common.ids import AGREED, ButtonId, id_at
from cogs.common.ui.names import plain_seat_names
from cogs.common.ui.parts import Button, Screen, button, dotted, row, rows
from cogs.common.ui.words import card_count
from cogs.play import NEXT_GAME, score, seat_title
from engine.table.state import TableView
from engine.table.table import Table


def waiting_screen(view: TableView) -> Screen:
    return Screen(
        say("🎟️ You're in for the next game! You get a seat when they press **Rematch**."),
        row(button(say("Never mind"), id_at(view, "unwait"))),
    )


def which_seat(view: TableView, spare: Sequence[int]) -> Screen:
    table, game = view.table, view.game
    if not (spare and game):
        why = (
            say("This table is closed to newcomers, but you can join the next game.")
            if table.spare_seats
            else say("No seat is free, but you can join the next game!")
        )
        return Screen(why, row(button(say("Next game"), id_at(view, "sit", NEXT_GAME))))
    names = plain_seat_names(table)
    buttons = []
    for seat in spare:
        title = seat_title(table, table.seats[seat], names[seat][:40])
        label = dotted(title, card_count(game.counts[seat]), score(game, seat))
        buttons.append(button(label, id_at(view, "sit", str(seat)), ButtonStyle.primary))
    return Screen(say("Whose cards and score do you want to take over?"), *rows(buttons, 1))


def close_button(table: Table) -> Button:
    label = say("Let people sit in") if table.is_closed else say("Stop people sitting in")
    return button(label, ButtonId("close", table.id, argument="" if table.is_closed else AGREED))


def closed_or_open(table: Table) -> Screen:
    if table.is_closed:
        return Screen(say("Nobody can sit in at this table now."))
    return Screen(say("Onlookers can now take over a bot's seat."))
