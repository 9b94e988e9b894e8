"""Sitting in, pausing and removing someone: the panels, and what the table says of them."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption, ui

from cogs.screens.ids import AGREED, Press
from cogs.screens.names import plain_seat_names, seat_names
from cogs.screens.parts import (
    BLURPLE,
    Button,
    Screen,
    button,
    dotted,
    lines,
    press_at,
    question,
    row,
    rows,
    small,
)
from cogs.screens.situation import score, seat_title
from cogs.screens.words import counted, from_now, listed
from model.state import TableView
from model.table import Table

REMATCH = "rematch"
WILL_PING = "I'll ping you if this table's players open a rematch."
SITTING_IN = "You are sitting in, so this game is not on the boards for you."


def sit_button(view: TableView) -> Button | None:
    table = view.table
    is_shut = table.tournament_id or (table.kind.solo and table.is_closed)
    is_shut = is_shut or (table.is_challenge and not table.spare_seats)
    return None if is_shut else button("Sit in", press_at(view, "sit"))


def which_seat(view: TableView, spare: Sequence[int]) -> Screen:
    table, game = view.table, view.game
    if not (spare and game):
        why = "No seat is free" if not table.spare_seats else "This table is closed to newcomers"
        ping_me = button("Ping me for the rematch", press_at(view, "sit", REMATCH))
        return Screen(f"{why}, but you can join the next game.", row(ping_me))
    names = plain_seat_names(table)
    buttons = [
        button(
            dotted(
                seat_title(table.seats[seat], names[seat][:40]),
                counted(game.counts[seat], "card"),
                score(game, seat),
            ),
            press_at(view, "sit", str(seat)),
            ButtonStyle.primary,
        )
        for seat in spare
    ]
    return Screen("Whose cards and score will you take over?", *rows(buttons, 1))


def requests(view: TableView) -> str:
    """What some of the people have asked for, which the rest have yet to."""
    table, names = view.table, seat_names(view.table)

    def askers(what: str, seat: int | None = None) -> str:
        seats = [table.seat_of(user_id) for user_id in table.noted(what, seat)]
        people = [names[one] for one in seats if one is not None]
        return f"{listed(people)} {'ask' if people[1:] else 'asks'} to" if people else ""

    asked = [f"{who} pause" for who in [askers("pause")] if who] + [
        f"{who} remove {name}" for seat, name in enumerate(names) if (who := askers("remove", seat))
    ]
    return lines(*(f"✋ {one}. To agree, press **More**." for one in asked))


def paused(table: Table) -> str:
    assert table.deadline is not None
    if table.ends_at:
        return "⏸️ **Paused.** Any player can resume, and the round's clock runs on."
    return f"⏸️ **Paused** until any player resumes, or at the latest {from_now(table.deadline)}."


def resume_button(view: TableView) -> Button:
    return button("Resume", press_at(view, "resume"), ButtonStyle.success)


def close_button(table: Table) -> Button:
    label = "Let people sit in" if table.is_closed else "Stop people sitting in"
    return button(label, Press("close", table.id, argument="" if table.is_closed else AGREED))


def closed_or_open(table: Table) -> Screen:
    if table.is_closed:
        return Screen("Nobody can sit in at this table now.")
    cost = " If someone does, you can no longer win it for the boards." * table.kind.solo
    return Screen(f"An onlooker can now take over a seat that the house plays.{cost}")


def more_screen(view: TableView, *, moderator: bool) -> Screen:
    table = view.table
    user_id = None if view.seat is None else table.seats[view.seat].owner_id
    may_pause = user_id and table.kind.has_clock and not table.is_paused
    may_close = user_id == table.host_id and table.has_message and not table.tournament_id
    others = [
        SelectOption(label=name, value=str(seat.owner_id))
        for seat, name in zip(table.seats, plain_seat_names(table), strict=True)
        if seat.owner_id not in (None, user_id)
    ]
    menu = ui.Select[Screen](
        custom_id=str(press_at(view, "more")), options=others, placeholder="Remove a player…"
    )
    may_remove = others and (moderator or len(others) > 1)
    return Screen(
        "### This table",
        row(
            button("Pause", press_at(view, "pause")) if may_pause else None,
            close_button(table) if may_close else None,
        ),
        row(menu) if may_remove else None,
        row(button("End the game…", press_at(view, "more", "end")) if moderator else None),
        small(
            "The game pauses once everyone has pressed Pause." if may_pause else None,
            "A player is removed once all the others ask."
            if may_remove and not moderator
            else None,
        ),
        accent=BLURPLE,
    )


def _name(table: Table, user_id: int) -> str:
    return seat_names(table)[table.seat_of(user_id) or 0]


def removal_question(view: TableView, user_id: int, moderator: bool) -> Screen:
    name, yes = _name(view.table, user_id), press_at(view, "remove", str(user_id))
    ask = "Remove" if moderator else "Ask to remove"
    seen = "" if moderator else " The whole table will see that you asked."
    return question(f"{ask} {name}? The house would play their seat for good.{seen}", ask, yes)


def removal_outcome(before: Table, after: Table, user_id: int) -> Screen:
    name = _name(before, user_id)
    if user_id in after.noted("kept_out"):
        return Screen(f"{name} has been removed, and can't join this table or its rematch.")
    return Screen(f"You have asked to remove {name}. It happens once all the others have too.")
