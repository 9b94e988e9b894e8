"""All of one person's games, with those that are waiting for them first."""

import math
from collections.abc import Sequence

from discord import ui

from cogs.screens import rules_text
from cogs.screens.ids import Press
from cogs.screens.names import seat_names
from cogs.screens.notices import others
from cogs.screens.parts import BLURPLE, Part, Screen, button, lines, my_hand_button, pager, press_at
from cogs.screens.tournament import stage
from cogs.screens.words import from_now
from model.state import TableView
from model.tournament import Tournament

HEADING = "### Your games"
NONE_HERE = "You have no seat in this channel. Your games are:"
A_PAGE = 8


def games_screen(
    heading: str,
    tables: Sequence[tuple[TableView, str]],
    tournaments: Sequence[tuple[Tournament, str]],
    guild_id: int,
    page: int,
) -> Screen:
    """Each comes with the link to its message. `guild_id` is where this is read."""
    soonest = sorted(tables, key=lambda x: (not _awaits(x[0]), x[0].table.deadline or math.inf))
    entries = [_table(view, link, guild_id) for view, link in soonest]
    entries += [ui.TextDisplay(f"🏆 [Tournament]({link}): {stage(x)}") for x, link in tournaments]
    if not entries:
        return Screen("You aren't in a game. `/eights challenge` deals one against the house.")
    shown, buttons = pager(entries, page, A_PAGE, Press("games"))
    return Screen(heading, *shown, buttons, accent=BLURPLE)


def _awaits(view: TableView) -> bool:
    table, game = view.table, view.game
    if game is None or view.seat is None:
        return table.phase == "challenge" and bool(view.seat)
    return not table.is_paused and (game.turn == view.seat or not table.seats[view.seat].attended)


def _table(view: TableView, link: str, guild_id: int) -> Part:
    table = view.table
    title = "Today's daily" if table.daily_day else rules_text.title(table.terms)
    text = lines(
        f"{'▶️' if _awaits(view) else '▫️'} **{title}** with {others(table, view.seat)}",
        f"{_state(view)} · [Go there]({link})",
    )
    if table.guild_id != guild_id:  # a button works only on its own server
        return ui.TextDisplay(text)
    daily = table.daily_day and button("Play", press_at(view, "daily"))
    return ui.Section(text, accessory=daily or my_hand_button(view))


def _state(view: TableView) -> str:
    table, game = view.table, view.game
    when = from_now(table.deadline) if table.deadline else None
    if game is None or game.turn is None or view.seat is None:
        asked = "**You are challenged**" if view.seat else "Waiting for an answer"
        return f"{asked}; expires {when}" if table.phase == "challenge" else f"Lobby; closes {when}"
    if table.is_paused:
        return "Paused"
    if not table.seats[view.seat].attended:
        return "**The house is playing your seat**"
    whose = "**Your turn**" if game.turn == view.seat else f"{seat_names(table)[game.turn]} to play"
    limit = "time is up" if table.kind.has_clock else "expires"
    return f"{whose}; {limit} {when}" if when else whose
