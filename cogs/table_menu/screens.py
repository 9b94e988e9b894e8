"""The More panel, and the questions before someone is removed."""

from discord import SelectOption, ui

from cogs.common.i18n import say
from cogs.common.ids import QUESTION, ButtonId, id_at
from cogs.common.ui.names import escaped, name_of_player, plain_seat_names
from cogs.common.ui.parts import BLURPLE, Screen, button, question, row, small
from cogs.play import avoid_button, table_labels
from cogs.sit_in import close_button
from engine.table.state import TableView
from engine.table.table import Table


def more_screen(view: TableView, *, moderator: bool) -> Screen:
    table = view.table
    user_id = None if view.seat is None else table.seats[view.seat].owner_id
    is_anonymous = table.kind.is_anonymous
    may_pause = user_id and table.kind.has_clock and not (table.is_paused or is_anonymous)
    may_close = user_id == table.host_id and table.can_admit_onlookers
    others = [
        SelectOption(label=name, value=str(seat.owner_id))
        for seat, name in zip(table.seats, plain_seat_names(table), strict=True)
        if seat.owner_id not in (None, user_id) and not is_anonymous  # a choice holds their id
    ]
    menu = ui.Select[Screen](
        custom_id=str(id_at(view, "more")), options=others, placeholder=say("Remove a player…")
    )
    may_remove = others and (moderator or len(others) > 1)
    return Screen(
        say("### This table"),
        row(
            button(say("Pause"), id_at(view, "pause")) if may_pause else None,
            button(say("Leave"), id_at(view, "exit", QUESTION)) if user_id else None,
            button(say("My games"), ButtonId("games")) if user_id else None,
        ),
        row(close_button(table) if may_close else None),
        row(avoid_button(table) if is_anonymous else None),
        row(menu) if may_remove else None,
        row(button(say("End the game…"), id_at(view, "more", "end")) if moderator else None),
        small(
            say("The game pauses once everyone presses **Pause**.") if may_pause else None,
            say("A player is removed once everyone else asks.")
            if may_remove and not moderator
            else None,
        ),
        accent=BLURPLE,
    )


def removal_question(view: TableView, user_id: int, moderator: bool) -> Screen:
    table, yes = view.table, id_at(view, "remove", str(user_id))
    name, [game] = name_of_player(table, user_id), table_labels([table], escaped)
    if moderator:
        text = say(
            "Remove {name} from **{game}**? A bot will play their cards from now on.",
            name=name,
            game=game,
        )
        return question(text, say("Remove"), yes)
    text = say(
        "Ask to remove {name} from **{game}**? A bot would play their cards from then on. The "
        "whole table will see that you asked.",
        name=name,
        game=game,
    )
    return question(text, say("Ask to remove"), yes)


def removal_outcome(before: Table, after: Table, user_id: int) -> Screen:
    name = name_of_player(before, user_id)
    if user_id in after.noted("kept_out"):
        text = say("{name} has been removed, and can't join this table or its rematch.", name=name)
    else:
        text = say(
            "You've asked to remove {name}. It happens once everyone else has too.", name=name
        )
    return Screen(text)
