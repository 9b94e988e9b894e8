"""Makes the public message ready to send, doing the slow parts off the event loop."""

import asyncio
from typing import NamedTuple

import discord

from cogs.screens.art.table import table_png
from cogs.screens.faces import Faces
from cogs.screens.lobby import lobby_screen
from cogs.screens.parts import Screen, picture
from cogs.screens.picture import PICTURE_NAME, alt_text, scene_of
from cogs.screens.table import table_screen
from engine.length import typical_turns
from engine.rules import MIN_SEATS
from tables.state import TableView
from tables.worker import Worker


class Drawn(NamedTuple):
    revision: int
    screen: Screen
    files: list[discord.File]


async def draw_table(view: TableView, faces: Faces, worker: Worker, *, with_picture: bool) -> Drawn:
    table = view.table
    if table.phase == "lobby":
        turns = await asyncio.to_thread(
            typical_turns, table.rules, max(len(table.seats), MIN_SEATS)
        )
        return Drawn(table.revision, lobby_screen(view, turns), [])
    if view.game is None or not with_picture:
        return Drawn(table.revision, table_screen(view, faces), [])
    scene = scene_of(view)
    png = await worker.run(table_png, scene)
    gallery, file = picture(png, PICTURE_NAME, alt_text(scene))
    return Drawn(table.revision, table_screen(view, faces, gallery), [file])
