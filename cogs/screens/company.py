"""Sitting in, pausing and removing someone: the panels, and what the table says of them."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption, ui

from cogs.screens.ids import AGREED, ButtonId
from cogs.screens.language import phrase, say
from cogs.screens.names import escaped, plain_seat_names, seat_names
from cogs.screens.notices import labels
from cogs.screens.parts import (
    BLURPLE,
    Button,
    Screen,
    button,
    dotted,
    id_at,
    lines,
    question,
    row,
    rows,
    small,
)
from cogs.screens.situation import score, seat_title
from cogs.screens.words import card_count, from_now, listed, sentences
from engine.table.state import TableView
from engine.table.table import Table

REMATCH = "rematch"
WILL_PING = phrase("I'll ping you if this table's players open a rematch.")
SITTING_IN = phrase("You are sitting in, so this game is not on the boards for you.")


def sit_button(view: TableView) -> Button | None:
    table = view.table
    is_shut = not table.may_be_opened or (table.kind.solo and table.is_closed)
    is_shut = is_shut or (table.is_challenge and not table.spare_seats)
    return None if is_shut else button(say("Sit in"), id_at(view, "sit"))


def which_seat(view: TableView, spare: Sequence[int]) -> Screen:
    table, game = view.table, view.game
    if not (spare and game):
        why = (
            say("This table is closed to newcomers, but you can join the next game.")
            if table.spare_seats
            else say("No seat is free, but you can join the next game.")
        )
        ping_me = button(say("Ping me for the rematch"), id_at(view, "sit", REMATCH))
        return Screen(why, row(ping_me))
    names = plain_seat_names(table)
    buttons = [
        button(
            dotted(
                seat_title(table.seats[seat], names[seat][:40]),
                card_count(game.counts[seat]),
                score(game, seat),
            ),
            id_at(view, "sit", str(seat)),
            ButtonStyle.primary,
        )
        for seat in spare
    ]
    return Screen(say("Whose cards and score will you take over?"), *rows(buttons, 1))


def requests(view: TableView) -> str:
    """What some of the people have asked for, which the rest have yet to."""
    table, names = view.table, seat_names(view.table)

    def askers(what: str, seat: int | None = None) -> list[int]:
        seats = [table.seat_of(user_id) for user_id in table.noted(what, seat)]
        return [one for one in seats if one is not None]

    asked = []
    if seats := askers("pause"):
        who = listed([names[one] for one in seats])
        request = (
            say("{names} ask to pause.", names=who)
            if seats[1:]
            else say("{name} asks to pause.", name=who)
        )
        asked.append((request, view.seat not in seats))
    for seat, name in enumerate(names):
        if seats := askers("remove", seat):
            who = listed([names[one] for one in seats])
            request = (
                say("{names} ask to remove {other}.", names=who, other=name)
                if seats[1:]
                else say("{name} asks to remove {other}.", name=who, other=name)
            )
            asked.append((request, view.seat not in (*seats, seat)))
    return lines(
        *(
            sentences("✋", request, say("To agree, press **More**.") if may_agree else None)
            for request, may_agree in asked
        )
    )


def paused(table: Table) -> str:
    assert table.deadline is not None
    if table.ends_at:
        return say("⏸️ **Paused.** Any player can resume, and the round's clock runs on.")
    return say(
        "⏸️ **Paused** until any player resumes, or at the latest {when}.",
        when=from_now(table.deadline),
    )


def resume_button(view: TableView) -> Button:
    return button(say("Resume"), id_at(view, "resume"), ButtonStyle.success)


def close_button(table: Table) -> Button:
    label = say("Let people sit in") if table.is_closed else say("Stop people sitting in")
    return button(label, ButtonId("close", table.id, argument="" if table.is_closed else AGREED))


def closed_or_open(table: Table) -> Screen:
    if table.is_closed:
        return Screen(say("Nobody can sit in at this table now."))
    return Screen(say("An onlooker can now take over a seat that the house plays."))


def more_screen(view: TableView, *, moderator: bool) -> Screen:
    table = view.table
    user_id = None if view.seat is None else table.seats[view.seat].owner_id
    may_pause = user_id and table.kind.has_clock and not table.is_paused
    may_close = user_id == table.host_id and table.may_be_opened
    others = [
        SelectOption(label=name, value=str(seat.owner_id))
        for seat, name in zip(table.seats, plain_seat_names(table), strict=True)
        if seat.owner_id not in (None, user_id)
    ]
    menu = ui.Select[Screen](
        custom_id=str(id_at(view, "more")), options=others, placeholder=say("Remove a player…")
    )
    may_remove = others and (moderator or len(others) > 1)
    return Screen(
        say("### This table"),
        row(
            button(say("Pause"), id_at(view, "pause")) if may_pause else None,
            close_button(table) if may_close else None,
        ),
        row(menu) if may_remove else None,
        row(button(say("End the game…"), id_at(view, "more", "end")) if moderator else None),
        small(
            say("The game pauses once everyone has pressed Pause.") if may_pause else None,
            say("A player is removed once all the others ask.")
            if may_remove and not moderator
            else None,
        ),
        accent=BLURPLE,
    )


def _name(table: Table, user_id: int) -> str:
    return seat_names(table)[table.seat_of(user_id) or 0]


def removal_question(view: TableView, user_id: int, moderator: bool) -> Screen:
    table, yes = view.table, id_at(view, "remove", str(user_id))
    name, [game] = _name(table, user_id), labels([table], escaped)
    if moderator:
        return question(
            say(
                "Remove {name} from **{game}**? The house would play their seat for good.",
                name=name,
                game=game,
            ),
            say("Remove"),
            yes,
        )
    asking = say(
        "Ask to remove {name} from **{game}**? The house would play their seat for good. The "
        "whole table will see that you asked.",
        name=name,
        game=game,
    )
    return question(asking, say("Ask to remove"), yes)


def kick_question(table: Table, user_id: int) -> Screen:
    text = say(
        "Remove {name} from **{game}**? They could not join it again, or its rematch.",
        name=_name(table, user_id),
        game=labels([table], escaped)[0],
    )
    return question(text, say("Remove"), ButtonId("kick", table.id, argument=str(user_id)))


def removal_outcome(before: Table, after: Table, user_id: int) -> Screen:
    name = _name(before, user_id)
    if user_id in after.noted("kept_out"):
        return Screen(
            say("{name} has been removed, and can't join this table or its rematch.", name=name)
        )
    return Screen(
        say("You have asked to remove {name}. It happens once all the others have too.", name=name)
    )
