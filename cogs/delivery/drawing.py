"""Makes the public message ready to send, doing the slow parts off the event loop."""

import asyncio
import logging
from typing import NamedTuple

import discord

from cogs.delivery.emojis import CardEmojis
from cogs.languages import Languages
from cogs.screens.art.podium import podium_png
from cogs.screens.art.table import table_png
from cogs.screens.language import use_locale
from cogs.screens.lobby import challenge_ping, lobby_screen
from cogs.screens.parts import Ping, Screen, picture
from cogs.screens.picture import PICTURE_NAME, alt_text, scene_of
from cogs.screens.table import table_screen
from cogs.screens.tournament import PODIUM_NAME, podium, podium_alt_text, tournament_screen
from engine.house.game_length import typical_turns
from engine.table.state import TableView
from engine.tournament.tournament import Tournament
from services.worker import Worker

log = logging.getLogger(__name__)


class Drawn(NamedTuple):
    screen: Screen | Ping
    files: list[discord.File]


class Drawing:
    def __init__(self, emojis: CardEmojis, worker: Worker, languages: Languages) -> None:
        self._languages = languages
        self._emojis = emojis
        self._worker = worker

    async def table(self, view: TableView, *, with_picture: bool) -> Drawn:
        table = view.table
        language = self._languages.of_server(table.guild_id)
        if table.phase == "challenge":  # which is a ping
            language = self._languages.of_person(table.user_ids[1], unless_known=language)
        with use_locale(language):
            return await self._table(view, with_picture=with_picture)

    async def tournament(self, tournament: Tournament, *, with_picture: bool) -> Drawn:
        with use_locale(self._languages.of_server(tournament.guild_id)):
            return await self._tournament(tournament, with_picture=with_picture)

    async def _table(self, view: TableView, *, with_picture: bool) -> Drawn:
        table = view.table
        if table.phase == "lobby":
            turns = await asyncio.to_thread(typical_turns, table.rules, table.seats_to_deal)
            return Drawn(lobby_screen(view, turns), [])
        if table.phase == "challenge":
            return Drawn(challenge_ping(view), [])
        if view.game is None or not with_picture:
            return Drawn(table_screen(view, self._emojis.faces), [])
        scene = scene_of(view)
        try:
            png = await self._worker.run(table_png, scene)
        except Exception:  # or the table would freeze
            log.exception("Table %d is shown without its picture", table.id)
            return await self._table(view, with_picture=False)
        gallery, file = picture(png, PICTURE_NAME, alt_text(scene))
        return Drawn(table_screen(view, self._emojis.faces, gallery), [file])

    async def _tournament(self, tournament: Tournament, *, with_picture: bool) -> Drawn:
        if not (with_picture and tournament.champion):
            return Drawn(tournament_screen(tournament), [])
        png = await self._worker.run(podium_png, podium(tournament))
        gallery, file = picture(png, PODIUM_NAME, podium_alt_text(tournament))
        return Drawn(tournament_screen(tournament, gallery), [file])
