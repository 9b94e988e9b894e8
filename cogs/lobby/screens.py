"""A lobby's public message, which shows only what a joiner needs."""

import asyncio

from discord import ButtonStyle, ui

from cogs.common.i18n import say
from cogs.common.ids import id_at
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.names import distinct_names, escaped_names, name_of_player, seat_names
from cogs.common.ui.parts import (
    BLURPLE,
    Button,
    Screen,
    button,
    dotted,
    lines,
    row,
    small,
)
from cogs.common.ui.teams import TEAM_MARKS, marked_team_name
from cogs.common.ui.words import (
    capital,
    channel_mention,
    duration,
    from_now,
    link_to,
    listed,
)
from cogs.lobby.seat import seat_screen
from cogs.play import ScreenMode, help_button, running_score_line, seat_title
from cogs.rules import PACE_WORDS, game_in_full, game_title, in_words
from engine.house.game_length import typical_turns
from engine.table.config import differences, likely_seconds
from engine.table.rematch import head_count, missing
from engine.table.state import TableView
from engine.table.table import Person, Table


class LobbyMode(ScreenMode):
    def __init__(self, *, offers_strangers: bool) -> None:
        self._offers_strangers = offers_strangers

    def applies_to(self, table: Table) -> bool:
        return table.phase == "lobby"

    async def public_screen(self, view: TableView) -> Screen:
        turns = await asyncio.to_thread(typical_turns, view.table.rules, view.table.seats_to_deal)
        return lobby_screen(view, turns)

    def private_screen(self, view: TableView, faces: CardFaces) -> Screen:
        return seat_screen(view, offers_strangers=self._offers_strangers)


def rules_with_changes(table: Table) -> str:
    seats = table.seats_to_deal
    changes = [f"- {in_words(table.config, option)}" for option in differences(table.config)]
    return lines(game_in_full(table.config, seats), *changes)


def _length(table: Table, turns: int) -> str:
    seats = table.seats_to_deal
    houses = sum(seat.level is not None for seat in table.seats)
    time = duration(likely_seconds(turns, table.pace, seats, houses))
    return say("About {time}", time=time)


def lobby_screen(view: TableView, turns: int) -> Screen:
    """`turns` is how many a game under these rules usually takes."""
    table, heading, waiting = view.table, say("### 🃏 Crazy Eights: who's in?"), None
    assert table.deadline is not None
    if count := head_count(table):
        heading = say("### 🔁 Rematch: {present} of {expected} ready", **count._asdict())
        absent = missing(table)
        names = escaped_names(*absent, *table.people)[: len(absent)]
        waiting = say("⏳ Waiting for {names}", names=listed(names))
    closes = say("Closes {when}", when=from_now(table.deadline))
    return Screen(
        lines(heading, running_score_line(view)),
        rules_with_changes(table),
        lines(*_who_is_in(table), waiting),
        row(*_join_buttons(view)),
        row(
            button(say("Start"), id_at(view, "start")),
            help_button(view),
            button(say("Options"), id_at(view, "options")),
        ),
        small(dotted(_length(table, turns), capital(PACE_WORDS[table.pace]()), closes)),
        accent=BLURPLE,
    ).cut_to_fit()


def _who_is_in(table: Table) -> list[str]:
    seats = [
        dotted(
            seat_title(table, seat, name) if seat.level else f"👤 {name}",
            say("host") if seat.owner_id == table.host_id else None,
        )
        for seat, name in zip(table.seats, seat_names(table), strict=True)
    ]
    if not table.rules.teams:
        return seats
    return [lines(f"**{marked_team_name(team)}**", *seats[team::2]) for team in (0, 1)]


def _join_buttons(view: TableView) -> list[Button]:
    if not view.table.rules.teams:
        return [button(say("Join"), id_at(view, "join"), ButtonStyle.success)]
    labels = say("Join Blue"), say("Join Orange")
    return [
        button(label, id_at(view, "join", str(team)), ButtonStyle.success, TEAM_MARKS[team])
        for team, label in enumerate(labels)
    ]


def other_lobby_screen(view: TableView) -> Screen:
    name = name_of_player(view.table, view.table.host_id or 0)
    return Screen(
        say("{name} has a lobby open here too. Want to play together?", name=name),
        row(button(say("Join"), id_at(view, "join"), ButtonStyle.success)),
    )


def thread_name(host: Person) -> str:
    return say("Crazy Eights with {name}", name=distinct_names([host])[0])


def in_a_thread(table: Table) -> Screen:
    return Screen(
        say(
            "{name} opened a table ({game}) in {thread}.",
            name=seat_names(table)[0],
            game=game_title(table.config),
            thread=channel_mention(table.channel_id),
        ),
        row(ui.Button(label=say("Go to the table"), url=link_to(table.guild_id, table.channel_id))),
    )


def no_thread(*, may_make_one: bool) -> str:
    if may_make_one:
        return say("Discord didn't make a thread in time, so the table is here.")
    return say(
        "I can only make threads in a text channel where I have **Create Public Threads**, so the "
        "table is here."
    )
