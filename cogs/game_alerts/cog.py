"""The Ping me button, and the ping when a lobby opens."""

import asyncio
import logging
from functools import partial

from discord.ext import commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.reply import Reply
from cogs.game_alerts.screens import OFF, alert_ping, subscribed_screen, unsubscribed_screen
from cogs.pings import Pings
from engine.table.timing import LOBBY_SECONDS
from services.live import LiveTable
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

SECONDS_BETWEEN_PINGS = 60 * 60  # for one person on one server
MOST_PINGED = 25  # in 14 languages, that still fits one message


class GameAlertsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._store = bot.store.game_alerts
        self._choosing = asyncio.Lock()  # or two lobbies at once would ping the same people

    @on_button("alerts")
    async def switch(self, reply: Reply, setting: str = "") -> None:
        guild_id = reply.require_guild()
        if setting == OFF:
            await self._store.unsubscribe(guild_id, reply.user_id)
            await reply.replace_or_tell(unsubscribed_screen())
            return
        await self._store.subscribe(guild_id, reply.person)
        is_pingable = bool(self.bot.store.preferences.pingable([reply.user_id]))
        await reply.tell(subscribed_screen(is_pingable=is_pingable))

    @commands.Cog.listener()
    async def on_lobby_open(self, live: LiveTable) -> None:
        try:
            user_ids = await self._choose(live)
        except StorageUnavailable as error:
            log.warning("Nobody was told about table %d: %s", live.table.id, error)
            return
        if user_ids and live.table.phase == "lobby":
            ping = partial(alert_ping, live.view())
            self.bot.shared(Pings).announce(live, user_ids, ping, LOBBY_SECONDS)

    async def _choose(self, live: LiveTable) -> list[int]:
        """They are noted before the ping is sent, so that a crash can't lead to a second."""
        store, guild_id, now = self.bot.store, live.guild_id, self.bot.now()
        async with self._choosing:
            due = await self._store.not_pinged_since(guild_id, now - SECONDS_BETWEEN_PINGS)
            chosen = [
                user_id
                for user_id in store.preferences.pingable(due)
                if not store.moderation.is_banned(guild_id, user_id)
                and not self.bot.tables.seated("people", live.channel_id, user_id)
            ][:MOST_PINGED]
            if chosen:
                await self._store.note_pinged(guild_id, chosen, now)
        return chosen


async def setup(bot: Bot) -> None:
    await bot.add_cog(GameAlertsCog(bot))
