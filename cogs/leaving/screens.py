"""The question before a game is left or ended, and what is said afterwards."""

from collections.abc import Sequence
from typing import Literal

from discord import ButtonStyle

from cogs.common.i18n import say
from cogs.common.ids import ButtonId, id_at
from cogs.common.ui.names import escaped
from cogs.common.ui.parts import Screen, button, lines, row, rows
from cogs.common.ui.words import sentences
from cogs.play import MOST_TABLES_LISTED, numbered_if_alike, table_labels
from cogs.tournaments import tournament_label
from engine.table.state import TableView
from engine.table.table import Table
from engine.tournament.tournament import Tournament


def leave_or_end_question(
    verb: Literal["quit", "end"],
    user_id: int,
    views: Sequence[TableView],
    tournaments: Sequence[tuple[Tournament, Table | None]] = (),
    *,
    has_daily: bool = False,
) -> Screen:
    """Names each game, and its cost. A tournament comes with the reader's game in it, if any."""
    views = views[: MOST_TABLES_LISTED - len(tournaments)]
    tables, events = [view.table for view in views], [one for one, _ in tournaments]
    names = [
        *table_labels(tables),
        *numbered_if_alike(list(map(tournament_label, events)), [one.id for one in events]),
    ]
    presses = [
        *(id_at(view, verb, view.table.phase) for view in views),
        *(ButtonId("calloff", one.id) for one in events),
    ]
    at_stake = [*tables, *(table for _, table in tournaments)]
    if len(names) > 1:
        text = lines(
            say("Which table will you leave?")
            if verb == "quit"
            else say("Which should end for everyone in it? That can't be undone."),
            *(
                say("⚠️ **{game}** would count as a loss for you.", game=escaped(name))
                for name, table in zip(names, at_stake, strict=True)
                if table and table.counts_for(user_id)
            ),
        )
    else:
        game = escaped(names[0])
        text = lines(
            say("Leave **{game}**?", game=game)
            if verb == "quit"
            else say("End **{game}** for everyone in it? That can't be undone.", game=game),
            _loss_warning(at_stake[0], user_id),
        )
        names = [say("Leave") if verb == "quit" else say("End it")]
    buttons = [
        button(name, press, ButtonStyle.danger) for name, press in zip(names, presses, strict=True)
    ]
    if has_daily:
        text = lines(text, say("There is no need to leave the daily: you can just stop."))
    return Screen(
        text,
        *rows(buttons, 1 if len(buttons) <= 5 else 2),
        row(button(say("Cancel"), ButtonId("cancel"))),
    )


def ended_screen(before: Table, user_id: int) -> Screen:
    closed = say("You have closed it: {table}.", table=table_labels([before], escaped)[0])
    return Screen(sentences(closed, _loss_warning(before, user_id)))


def ended_tournament_screen(own_game: Table | None, user_id: int) -> Screen:
    ended = say("You have ended the tournament.")
    return Screen(sentences(ended, _loss_warning(own_game, user_id)))


def _loss_warning(table: Table | None, user_id: int) -> str | None:
    return say("That counts as a loss for you.") if table and table.counts_for(user_id) else None


def left_screen(view: TableView, user_id: int) -> Screen:
    if view.table.ending == "declined":
        return Screen(say("You have declined the challenge."))
    if view.game is None or not view.table.counts_for(user_id):
        return Screen(say("You have left the table."))
    if view.table.phase == "playing":
        return Screen(say("You have left, which is a loss; the house has your seat."))
    return Screen(say("You have resigned, which counts as a loss."))
