"""Buttons that stand on a table's messages, and on those of other features."""

from discord import ButtonStyle

from cogs.common.i18n import say, say_as
from cogs.common.ids import ButtonId, id_at
from cogs.common.ui.parts import Button, button
from engine.table.state import TableView
from engine.table.table import FORGOTTEN, Table

NEXT_GAME = "rematch"  # for `sit`, in place of a seat


def my_hand_button(view: TableView, argument: str = "") -> Button:
    return button(say("My hand"), id_at(view, "hand", argument), ButtonStyle.primary)


def help_button(view: TableView) -> Button:
    return button(say("Help"), id_at(view, "help"))


def review_label() -> str:
    return say_as("button: the expert goes over a finished game", "Review")


def record_label() -> str:
    return say_as("button: a file with all of a game's moves", "Record")


def more_button(view: TableView) -> Button:
    return button(say("More"), id_at(view, "more"))


def refresh_button(view: TableView) -> Button:
    return button("↻", id_at(view, "refresh"))  # the word would wrap the row on a phone


def onlookers_buttons(view: TableView) -> list[Button]:
    """For a seat in this game if one is free, and for a place in the next."""
    table = view.table
    has_room = bool(table.spare_seats) and not table.is_closed and FORGOTTEN not in table.people
    if table.kind.is_warm_up and has_room:
        return [button(say("Join"), id_at(view, "join"), ButtonStyle.success)]
    if not table.can_admit_onlookers or (table.kind.solo and table.is_closed):
        return []
    sit_in = button(say("Sit in"), id_at(view, "sit"))
    next_game = button(say("Next game"), id_at(view, "sit", NEXT_GAME))
    return [sit_in] * has_room + [next_game] * (not table.is_challenge)


def avoid_button(table: Table) -> Button:
    return button(say("Avoid a player…"), ButtonId("avoid", table.id))


def resume_button(view: TableView) -> Button:
    return button(say("Resume"), id_at(view, "resume"), ButtonStyle.success)
