"""One of each kind of message that the bot sends, drawn by the real screens from made-up cards."""

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

import discord

from cogs.challenge.screens import challenge_ping
from cogs.common.art.table import table_png
from cogs.common.panels import Panel
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import Ping, Screen, picture
from cogs.lobby.panel import rules_and_seats_screen
from cogs.pings.screens import turn_ping
from cogs.play.screens.hand import hand_screen
from cogs.play.screens.picture import PICTURE_NAME, alt_text, scene_of
from cogs.play.screens.table import table_screen
from engine.cards import PACK, Suit, in_order, parse_card
from engine.deal import choices
from engine.game import new_game
from engine.rules import MAX_SEATS, PRESETS
from engine.shuffle import SEED_BYTES
from engine.table.config import TableConfig
from engine.table.state import TableState
from engine.table.table import Person, Seat, Table

Message = tuple[str | Ping | Screen, list[discord.File]]


class Sample(NamedTuple):
    name: str
    build: Callable[[], Message]  # called for each request, as a file can be sent only once
    build_edit: Callable[[], Message] | None = None  # if the edit should change it


def samples(faces: CardFaces, user_id: int) -> list[Sample]:
    state = fullest_table(user_id)
    public, pair = state.view(None), state.with_table(seats=state.table.seats[1::-1]).view(None)

    def table() -> Message:
        scene = scene_of(public)
        gallery, file = picture(table_png(scene), PICTURE_NAME, alt_text(scene))
        return table_screen(public, faces, gallery), [file]

    return [
        Sample("The fullest hand", lambda: (hand_screen(state.view(user_id), faces), [])),
        Sample("A table with its picture", table),
        Sample("A file", lambda: ("A sample.", [discord.File(BytesIO(b"{}\n"), "sample.jsonl")])),
        Sample("A ping", lambda: (turn_ping(public, 0), [])),
        Sample("A challenge that becomes a table", lambda: (challenge_ping(pair), []), table),
        Sample("Menus", lambda: (rules_and_seats_screen(state.table, Panel("ending", 0)), [])),
        Sample(
            "The emojis", lambda: (Screen(" ".join(map(str, faces.emojis.values())) or "None"), [])
        ),
    ]


def fullest_table(user_id: int) -> TableState:
    """Every seat is taken. The first is this user's, has the most buttons, and is to play."""
    rules = PRESETS["action"].rules.changed({"free_draw": True})
    game = new_game(rules, MAX_SEATS, bytes(SEED_BYTES))
    hands = (
        in_order(2 * [card for card in PACK if card.suit is Suit.HEARTS or card.rank == 8]),
        *game.deal.hands[1:],
    )
    deal = game.deal._replace(hands=hands, pile=(parse_card("7H"),), turn=0)
    others = (Seat(Person(number, f"Sample player {number}")) for number in range(2, MAX_SEATS + 1))
    seats = (Seat(Person(user_id, "Sample player 1")), *others)
    table = Table(0, 0, TableConfig("action", rules), seats, phase="playing", deadline=0)
    return TableState(table, game._replace(deal=deal, choices=choices(deal)))
