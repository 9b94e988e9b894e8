"""Short messages: pings, and questions that need a button to answer."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle, ui

from cogs.screens import rules_text
from cogs.screens.card_words import PRESET_TITLES
from cogs.screens.ids import PING, QUESTION, Press
from cogs.screens.names import distinct_names, escaped, seat_names
from cogs.screens.parts import (
    Button,
    Ping,
    Screen,
    button,
    lines,
    my_hand_button,
    press_at,
    row,
    rows,
)
from cogs.screens.tournament_notices import table_name
from cogs.screens.words import link_to, listed
from model.state import TableView
from model.table import FORGOTTEN, Person, Table

MOST_TABLES_LISTED = 20
LONGEST_LABEL = 80


def turn_ping(view: TableView, seat: int) -> Ping:
    table = view.table
    return Ping(
        f"<@{table.seats[seat].owner_id}>, it's your turn in Crazy Eights "
        f"({rules_text.title(table.terms)}) with {others(table, seat)}.",
        my_hand_button(view, PING),
    )


def deal_ping(view: TableView, dealer_seat: int, guest_ids: Sequence[int]) -> Ping:
    table, guests = view.table, " ".join(f"<@{user_id}>" for user_id in guest_ids)
    return Ping(
        f"{guests} The cards are dealt! Your game of Crazy Eights "
        f"({rules_text.title(table.terms)}) with {seat_names(table)[dealer_seat]} has begun.",
        my_hand_button(view, PING),
    )


def rematch_ping(view: TableView, user_ids: Sequence[int]) -> Ping:
    guests = " ".join(f"<@{user_id}>" for user_id in user_ids)
    return Ping(
        f"{guests} The Crazy Eights rematch that you asked about is open.",
        button("Join", press_at(view, "join", PING), ButtonStyle.primary),
    )


def thread_name(host: Person) -> str:
    return f"Crazy Eights with {distinct_names([host])[0]}"


def in_a_thread(table: Table) -> Screen:
    return Screen(
        f"{seat_names(table)[0]} has opened a table ({rules_text.title(table.terms)}) "
        f"in <#{table.channel_id}>.",
        row(ui.Button(label="Go to the table", url=link_to(table.guild_id, table.channel_id))),
    )


def no_thread(*, may_make_one: bool) -> str:
    why = (
        "Discord did not make a thread in time"
        if may_make_one
        else "I can make threads only in a text channel where I have **Create Public Threads**"
    )
    return f"{why}, so the table is here."


def others(table: Table, own_seat: int | None) -> str:
    seats = enumerate(zip(table.seats, seat_names(table), strict=True))
    names = [name for number, (seat, name) in seats if number != own_seat and not seat.left]
    few = names if len(names) <= 2 else [names[0], f"{len(names) - 1} others"]
    return listed(few) if few else "nobody else yet"


def resume_or_resign(view: TableView, next_game: str) -> Screen:
    """`next_game` is the Resign button's argument: the game to deal afterwards, if any."""
    return Screen(
        f"You already have a game against the house in <#{view.table.channel_id}>. "
        + ("Resigning it counts as a loss." if view.table.kind.board else "It is practice."),
        row(
            button("Resume", press_at(view, "hand", QUESTION), ButtonStyle.primary),
            button(
                "Resign and deal again" if next_game else "Resign",
                press_at(view, "resign", next_game),
                ButtonStyle.danger,
            ),
        ),
    )


def labels(tables: Sequence[Table], spell: Callable[[str], str] = str) -> list[str]:
    """What sets each table apart."""
    hosts = [table.seats[table.seat_of(table.host_id or 0) or 0].person for table in tables]
    labels = []
    for table, host in zip(
        tables, distinct_names([one or FORGOTTEN for one in hosts]), strict=True
    ):
        game = "game against the house" if table.kind.solo else "game"
        what = game if table.phase == "playing" else table.phase
        labels.append(
            "Today's daily"
            if table.daily_day
            else f"Tournament {table_name(table.table_number or 0).lower()}"
            if table.tournament_id
            else f"{spell(host)}'s {PRESET_TITLES[table.preset].lower()} {what}"
        )
    return labels


def _counts_for(table: Table, user_id: int | None) -> bool:
    return bool(table.kind.board and user_id and table.seat_dealt_to(user_id) is not None)


def which_table(
    verb: str, views: Sequence[TableView], *, has_daily: bool = False, more: Sequence[Button] = ()
) -> Screen:
    """Asks which table a command meant. `has_daily` if they have one that it can't act on."""
    views = views[: MOST_TABLES_LISTED - len(more)]
    costs = any(
        _counts_for(view.table, view.table.seats[view.seat].owner_id)
        for view in views
        if view.game and view.seat is not None
    )
    question, warning = {
        "hand": ("Which game do you want to see?", None),
        "help": ("Which game's rules do you want?", None),
        "quit": (
            "Which table will you leave?" if views[1:] else "Leave this game?",
            "Leaving a game counts as a loss.",
        ),
        "end": (
            "Which should end?"
            if len(views) + len(more) > 1
            else "End this for everyone in it? That can't be undone.",
            "Ending a game that you are in counts as a loss.",
        ),
    }[verb]
    buttons = [
        button(
            label[:LONGEST_LABEL],
            press_at(view, "daily")
            if verb == "hand" and view.table.daily_day
            else press_at(view, verb, view.table.phase if warning else QUESTION),
            ButtonStyle.danger if warning else ButtonStyle.primary,
        )
        for view, label in zip(views, labels([view.table for view in views]), strict=True)
    ] + list(more)
    return Screen(
        lines(
            question,
            warning if costs else None,
            "There is no need to leave the daily: you can just stop." if has_daily else None,
        ),
        *rows(buttons, 1 if len(buttons) <= 5 else 2),
        row(button("Cancel", Press("cancel"))) if warning else None,
    )


def ended(before: TableView, after: Table, user_id: int) -> Screen:
    cost = " That counts as a loss for you." if before.game and _counts_for(after, user_id) else ""
    return Screen(f"You have closed {labels([before.table], escaped)[0]}.{cost}")


def left(view: TableView, user_id: int) -> Screen:
    if view.table.ending == "declined":
        return Screen("You have declined the challenge.")
    if view.game is None or not _counts_for(view.table, user_id):
        return Screen("You have left the table.")
    if view.table.phase == "playing":
        return Screen("You have left, which is a loss; the house has your seat.")
    return Screen("You have resigned, which counts as a loss.")


def new_season_question(season: int) -> Screen:
    return Screen(
        f"### End season {season}?\n"
        "Every board but the daily's is emptied, and ratings start afresh. Results are kept, and "
        "still count in `/eights stats`. This can't be undone.",
        row(
            button(f"Start season {season + 1}", Press("season", step=season), ButtonStyle.danger),
            button("Back", Press("options")),
        ),
    )


def new_season(ended_season: int, *, just_now: bool) -> Screen:
    return Screen(
        f"Season {ended_season + 1} has begun. Its boards are empty, and the history is kept."
        if just_now
        else f"Season {ended_season} was over already, so nothing changed."
    )
