"""All of one person's games, with those that are waiting for them first."""

import math
from collections.abc import Sequence
from typing import Literal

from discord import ButtonStyle, ui

from cogs.common.i18n import say
from cogs.common.ids import QUESTION, ButtonId, id_at
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import BLURPLE, Part, Screen, button, dotted, lines, pager, rows
from cogs.common.ui.words import from_now, go_there, sentences, with_note
from cogs.play import MOST_TABLES_LISTED, my_hand_button, opponent_names, table_labels
from cogs.rules import game_title
from cogs.tournaments import tournament_stage
from engine.places import NO_SERVER, STRANGERS
from engine.table.state import TableView
from engine.tournament.tournament import Tournament

PAGE_SIZE = 8


def games_screen(
    tables: Sequence[tuple[TableView, str]],
    tournaments: Sequence[tuple[Tournament, str]],
    guild_id: int,
    page: int,
) -> Screen:
    """Each comes with the link to its message. `guild_id` is where this is read."""
    soonest = sorted(tables, key=lambda x: (not _needs_me(x[0]), x[0].table.deadline or math.inf))
    entries = [_table(view, link, guild_id) for view, link in soonest]
    tournament = say("Tournament")
    entries += [
        ui.TextDisplay(dotted(f"🏆 [{tournament}]({link})", tournament_stage(x)))
        for x, link in tournaments
    ]
    if not entries:
        return Screen(say("You're not in a game. Jump into one with `/eights play`!"))
    shown, buttons = pager(entries, page, PAGE_SIZE, ButtonId("games"))
    return Screen(say("### Your games"), *shown, buttons, accent=BLURPLE).cut_to_fit()


def _needs_me(view: TableView) -> bool:
    table, game = view.table, view.game
    if game is None or view.seat is None:
        return table.phase == "challenge" and bool(view.seat)
    return not table.is_paused and (game.turn == view.seat or not table.seats[view.seat].attended)


def _table(view: TableView, link: str, guild_id: int) -> Part:
    table = view.table
    title = say("Today's daily") if table.daily else game_title(table.config)
    title = with_note(title, say("practice")) if table.kind.has_hints else title
    players = say("**{game}** with {others}", game=title, others=opponent_names(table, view.seat))
    marker = "▶️" if _needs_me(view) else "▫️"
    there = go_there(link) if table.guild_id >= NO_SERVER else None
    text = lines(sentences(marker, players), dotted(_state(view), there))
    if table.guild_id not in (guild_id, STRANGERS):  # a button works only in its own place
        return ui.TextDisplay(text)
    daily = table.daily and button(say("Play"), id_at(view, "daily"))
    return ui.Section(text, accessory=daily or my_hand_button(view))


def _state(view: TableView) -> str:
    table, game = view.table, view.game
    when = from_now(table.deadline) if table.deadline else None
    if game is None or game.turn is None or view.seat is None:
        if table.phase != "challenge":
            return say("Lobby · closes {when}", when=when)
        if view.seat:
            return say("**You're challenged!** Expires {when}", when=when)
        return say("Waiting for an answer · expires {when}", when=when)
    if table.is_paused:
        return say("Paused")
    if not table.seats[view.seat].attended:
        return say("**A bot is playing for you**")
    if game.turn == view.seat:
        whose = say("**Your turn**")
    else:
        whose = say("**{name}**'s turn", name=seat_names(table)[game.turn])
    if not when:
        return whose
    if table.kind.has_clock:
        return dotted(whose, say("Ends {when}", when=when))
    return dotted(whose, say("Expires {when}", when=when))


def which_table(verb: Literal["hand", "help"], views: Sequence[TableView]) -> Screen:
    """Asks which game a command meant."""
    views = views[:MOST_TABLES_LISTED]
    buttons = []
    for view, label in zip(views, table_labels([view.table for view in views]), strict=True):
        opens_the_daily = verb == "hand" and view.table.daily
        press = id_at(view, "daily") if opens_the_daily else id_at(view, verb, QUESTION)
        buttons.append(button(label, press, ButtonStyle.primary))
    return Screen(
        say("Which game do you want to see?")
        if verb == "hand"
        else say("Which game's rules do you want?"),
        *rows(buttons, 1 if len(buttons) <= 5 else 2),
    )
