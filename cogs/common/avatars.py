"""People's avatars, for the table's picture. They are fetched in the background, into memory."""

import asyncio
import logging
import math
import time
from collections import OrderedDict
from typing import TypeVar

import discord

from cogs.common.art.avatar import AVATAR_SIDE, prepared_avatar
from cogs.common.art.portraits import forget_portraits
from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS, describe
from engine.table.table import Table
from services.live import LiveTable

log = logging.getLogger(__name__)

K = TypeVar("K")
V = TypeVar("V")
Key = tuple[int, str]  # a user's id, and their avatar's hash

FETCH_SECONDS = 5
FETCHES_AT_ONCE = 4
RETRY_SECONDS = 10 * 60
MOST_PICTURES = 4000  # a photo takes about 7 kB, and nothing over 17 kB
MOST_REMEMBERED = 20_000


class Avatars:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._assets = OrderedDict[tuple[int, int], discord.Asset]()  # by server and person
        self._pictures = OrderedDict[Key, bytes]()
        self._tried_at = OrderedDict[Key, float]()
        self._pending: set[Key] = set()
        self._fetching = asyncio.Semaphore(FETCHES_AT_ONCE)

    def of(self, table: Table) -> dict[int, bytes]:
        """By user id, those that are at hand. It never waits for one."""
        found = {}
        for key, _ in self._seated(table):
            if picture := self._pictures.get(key):
                self._pictures.move_to_end(key)
                found[key[0]] = picture
        return found

    def note(self, guild_id: int, user: discord.User | discord.Member) -> None:
        """Learn which avatar someone has. Discord tells the bot only with their interactions."""
        own = user.guild_avatar if isinstance(user, discord.Member) else None
        # Not `display_avatar`, which would fall back on one of Discord's defaults.
        if asset := own or user.avatar:
            _remember(self._assets, (guild_id, user.id), asset, MOST_REMEMBERED)
            for live in self._bot.tables.of_person(user.id, guild_id):
                self.fetch_missing(live)
        else:
            self._assets.pop((guild_id, user.id), None)

    def fetch_missing(self, live: LiveTable) -> None:
        if live.is_over or not live.table.has_message:
            return
        for key, asset in self._seated(live.table):
            if key in self._pictures or key in self._pending:
                continue
            # Successes count too, or a full cache would have every move fetch what it had dropped.
            if time.monotonic() >= self._tried_at.get(key, -math.inf) + RETRY_SECONDS:
                self._pending.add(key)
                self._bot.background.spawn(self._fetch(key, asset), "Fetching an avatar")

    def forget(self, user_id: int) -> None:
        """On every server. One that is on its way is dropped when it comes."""
        for place in [place for place in self._assets if place[1] == user_id]:
            del self._assets[place]
        for key in [key for key in (*self._pictures, *self._tried_at) if key[0] == user_id]:
            self._pictures.pop(key, None)
            self._tried_at.pop(key, None)
        self._pending -= {key for key in self._pending if key[0] == user_id}
        forget_portraits()  # pictures are drawn in this process while the worker's is down
        self._bot.background.spawn(self._bot.worker.run(forget_portraits), "Dropping portraits")

    def _seated(self, table: Table) -> list[tuple[Key, discord.Asset]]:
        assets = ((one, self._assets.get((table.guild_id, one))) for one in table.user_ids)
        return [((user_id, asset.key), asset) for user_id, asset in assets if asset]

    async def _fetch(self, key: Key, asset: discord.Asset) -> None:
        picture = None
        try:
            async with self._fetching:
                if key in self._pending and not self._bot.background.closing:
                    picture = await self._download(asset)
        finally:
            if key in self._pending:
                self._pending.remove(key)
                _remember(self._tried_at, key, time.monotonic(), MOST_REMEMBERED)
                if picture:
                    _remember(self._pictures, key, picture, MOST_PICTURES)

    async def _download(self, asset: discord.Asset) -> bytes | None:
        try:
            async with asyncio.timeout(FETCH_SECONDS):
                png = await asset.replace(size=AVATAR_SIDE, format="png").read()
        except REQUEST_ERRORS as error:
            log.debug("An avatar could not be fetched: %s", describe(error))
            return None
        return await self._bot.worker.run(prepared_avatar, png)


def _remember(recent: OrderedDict[K, V], key: K, value: V, most: int) -> None:
    recent[key] = value
    recent.move_to_end(key)
    if len(recent) > most:
        recent.popitem(last=False)
