"""Sends a game's record. docs/records.md has its format."""

import asyncio
from io import BytesIO

import discord

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.i18n import say
from cogs.common.reply import Reply
from cogs.common.ui.parts import lines
from cogs.play import AnyTable
from services.finished_games import record_file, require_day_over


class RecordsCog(Feature):
    @on_button("record", rate=Rate.LOOKUP)
    async def record(self, reply: Reply, live: AnyTable) -> None:
        require_day_over(live, self.bot.now())
        content = await asyncio.to_thread(record_file, live)
        game, name = live.view().game, f"crazy-eights-{live.table.id}.jsonl"
        assert game is not None
        command = " ".join(["crazy-eights", "verify", name, "--fingerprint", game.fingerprint])
        about = say(
            "Here's every deal and move, and the seed behind the fingerprint. To check it, run:"
        )
        sent = await reply.tell(say("⏳ Fetching the record…"))
        try:
            await sent.edit(lines(about, f"`{command}`"), discord.File(BytesIO(content), name))
        except REQUEST_ERRORS:
            await sent.edit(say("Discord didn't take the file. Press **Record** again later."))


async def setup(bot: Bot) -> None:
    await bot.add_cog(RecordsCog(bot))
