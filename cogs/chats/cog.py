"""Stops a table's clock when no token reaches its players. In a chat, a press brings it back."""

import asyncio
from functools import partial

from discord.ext import commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.delivery.chats import SPARE_SECONDS
from cogs.common.delivery.tokens import TOKEN_SECONDS
from cogs.play import TableMessages
from engine.places import STRANGERS, is_chat
from services.live import LiveTable


class ChatsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._timers: dict[int, asyncio.TimerHandle] = {}  # by table

    async def cog_load(self) -> None:
        """A restart loses every token."""
        tables = self.bot.tables
        tables.suspend([x for x in tables.open_tables() if is_chat(x.guild_id)], "unreachable")
        tables.listen(self._stop_timing_if_over)

    @commands.Cog.listener()
    async def on_table_reached(self, live: LiveTable, user_id: int) -> None:
        if live.guild_id == STRANGERS:  # only an outage keeps them all from pressing for so long
            self._start_timing(live)
        if not is_chat(live.guild_id):
            return
        if message := self.bot.shared(TableMessages).of(live):
            message.blocked = False
            if message.token is None and not live.is_over:
                message.redraw()  # so that it is in reach before its clock runs again
            message.wake()
        if not live.is_over:
            self._start_timing(live)
            await self.bot.tables.resume([live], "unreachable")

    def _start_timing(self, live: LiveTable) -> None:
        if live.is_over:
            return
        if timer := self._timers.get(live.table.id):
            timer.cancel()
        self._timers[live.table.id] = self.bot.background.later(
            TOKEN_SECONDS - SPARE_SECONDS, partial(self._fall_silent, live), f"Suspending {live}"
        )

    async def _fall_silent(self, live: LiveTable) -> None:
        # A chat's server may have added the bot since.
        if live.guild_id == STRANGERS or live.channel_id in self.bot.channels.chats:
            self.bot.tables.suspend([live], "unreachable")

    def _stop_timing_if_over(self, live: LiveTable) -> None:
        if live.is_over and (timer := self._timers.pop(live.table.id, None)):
            timer.cancel()


async def setup(bot: Bot) -> None:
    await bot.add_cog(ChatsCog(bot))
