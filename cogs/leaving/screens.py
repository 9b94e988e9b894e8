"""The question before a game is left or ended, and what is said afterwards."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from cogs.common.i18n import say
from cogs.common.ids import ButtonId, id_at
from cogs.common.ui.names import escaped
from cogs.common.ui.parts import Screen, button, lines, row, rows
from cogs.common.ui.words import sentences
from cogs.play import MOST_TABLES_LISTED, avoid_button, numbered_if_alike, table_labels
from cogs.tournaments import tournament_label
from engine.table.state import TableView
from engine.table.table import Table
from engine.tournament.tournament import Tournament

# Each with the reader's own game in it, if they have one.
Tournaments = Sequence[tuple[Tournament, Table | None]]


class _Choice(NamedTuple):
    name: str
    press: ButtonId
    at_stake: Table | None  # the game that the reader could lose by it


def leave_question(
    user_id: int,
    views: Sequence[TableView],
    own_tournaments: Tournaments = (),
    *,
    has_daily: bool = False,
) -> Screen:
    """It also offers to close what the reader has opened for others."""
    views = views[: (MOST_TABLES_LISTED - len(own_tournaments)) // 2]
    choices = _table_choices("quit", views)
    hosted = [
        view
        for view in views
        if view.table.phase == "lobby" and view.table.host_id == user_id and view.table.user_ids[1:]
    ]
    closing = [
        one._replace(name=say("Close {game}", game=one.name))
        for one in (*_table_choices("end", hosted), *_tournament_choices(own_tournaments))
    ]
    if len(choices) > 1:
        text = lines(say("Which game do you want to leave?"), *_losses(choices, user_id))
    else:
        text = lines(
            say("Leave **{game}**?", game=escaped(choices[0].name)),
            _loss_warning(choices[0].at_stake, user_id),
        )
        choices = [choices[0]._replace(name=say("Leave"))]
    daily = say("No need to leave the daily: you can just stop.") if has_daily else None
    return _question(lines(text, *_losses(closing, user_id), daily), [*choices, *closing])


def end_question(user_id: int, views: Sequence[TableView], tournaments: Tournaments = ()) -> Screen:
    choices = [*_table_choices("end", views), *_tournament_choices(tournaments)]
    if len(choices) > 1:
        which = say("Which one should end for everyone? You can't undo this.")
        return _question(lines(which, *_losses(choices, user_id)), choices)
    [only] = choices
    text = lines(
        say("End **{game}** for everyone? You can't undo this.", game=escaped(only.name)),
        _loss_warning(only.at_stake, user_id),
    )
    return _question(text, [only._replace(name=say("End it"))])


def _table_choices(verb: str, views: Sequence[TableView]) -> list[_Choice]:
    names = table_labels([view.table for view in views])
    return [
        _Choice(name, id_at(view, verb, view.table.phase), view.table)
        for name, view in zip(names, views, strict=True)
    ]


def _tournament_choices(tournaments: Tournaments) -> list[_Choice]:
    names = numbered_if_alike(
        [tournament_label(one) for one, _ in tournaments], [one.id for one, _ in tournaments]
    )
    return [
        _Choice(name, ButtonId("calloff", one.id), own_game)
        for name, (one, own_game) in zip(names, tournaments, strict=True)
    ]


def _losses(choices: Sequence[_Choice], user_id: int) -> list[str]:
    return [
        say("⚠️ **{game}** would count as a loss for you.", game=escaped(one.name))
        for one in choices
        if one.at_stake and one.at_stake.counts_for(user_id)
    ]


def _question(text: str, choices: Sequence[_Choice]) -> Screen:
    buttons = [button(one.name, one.press, ButtonStyle.danger) for one in choices]
    return Screen(
        text,
        *rows(buttons, 1 if len(buttons) <= 5 else 2),
        row(button(say("Cancel"), ButtonId("cancel"))),
    )


def ended_screen(before: Table, user_id: int) -> Screen:
    closed = say("Closed: {table}.", table=table_labels([before], escaped)[0])
    return Screen(sentences(closed, _loss_warning(before, user_id)))


def ended_tournament_screen(own_game: Table | None, user_id: int) -> Screen:
    ended = say("You ended the tournament.")
    return Screen(sentences(ended, _loss_warning(own_game, user_id)))


def _loss_warning(table: Table | None, user_id: int) -> str | None:
    return say("That counts as a loss for you.") if table and table.counts_for(user_id) else None


def left_screen(view: TableView, user_id: int) -> Screen:
    if view.table.ending == "declined":
        return Screen(say("You declined the challenge."))
    if view.game is None or not view.table.counts_for(user_id):
        return Screen(say("You left the table."))
    # Their hand has no buttons now, and another player may be why they left.
    avoid = row(avoid_button(view.table) if view.table.kind.is_anonymous else None)
    if view.table.phase == "playing":
        return Screen(say("You left, which counts as a loss. A bot has your seat."), avoid)
    return Screen(say("You resigned, which counts as a loss."), avoid)
