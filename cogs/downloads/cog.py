"""The Download button, and its two menus."""

import asyncio
from io import BytesIO

import discord

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.i18n import say
from cogs.common.ids import ButtonId
from cogs.common.panels import Panel, menu
from cogs.common.reply import Reply
from cogs.common.ui.parts import BLURPLE, Screen
from cogs.common.ui.words import full_date
from cogs.downloads.sheets import board_sheet, tournament_sheet
from cogs.leaderboards import BOARD_WORDS
from engine.periods import local_day
from engine.refusals import Refusal

BOARD, TOURNAMENT = "board", "tournament"
MOST_TOURNAMENTS = 25  # what one menu can hold
MOST_ROWS = 100_000


class DownloadsCog(Feature):
    @on_button("download", rate=Rate.LOOKUP)
    async def download(self, reply: Reply, what: str = "") -> None:
        permissions.require_a_moderator(reply.interaction)
        if not what:
            await reply.tell(await self._menus(reply))
            return
        await reply.replace_or_tell(await self._menus(reply))  # so the choice can be made again
        name, content = await self._file(reply, what, reply.chosen or "")
        sent = await reply.tell(say("⏳ Getting the file…"))
        try:
            await sent.edit(say("Here's your file."), discord.File(BytesIO(content), name))
        except REQUEST_ERRORS:
            await sent.edit(say("Discord didn't take the file. Try again later."))

    async def _menus(self, reply: Reply) -> Screen:
        store, panel = self.bot.store, Panel("", reply.interaction.id)
        zone = (await store.servers.settings(reply.guild_id)).time_zone
        played = await store.tournaments.latest_played(reply.guild_id, MOST_TOURNAMENTS)
        boards = {str(board): (words(), None) for board, words in BOARD_WORDS.items()}
        tournaments = {
            str(number): (name or say("Tournament"), full_date(local_day(moment, zone)))
            for number, name, moment in played
        }
        return Screen(
            say("### Download as CSV"),
            menu(panel, ButtonId("download", argument=BOARD), boards, prompt=say("A leaderboard…")),
            menu(
                panel,
                ButtonId("download", argument=TOURNAMENT),
                tournaments,
                prompt=say("A tournament's results…"),
            )
            if tournaments
            else None,
            accent=BLURPLE,
        )

    async def _file(self, reply: Reply, what: str, chosen: str) -> tuple[str, bytes]:
        bot = self.bot
        if what == BOARD and chosen in BOARD_WORDS:
            page = await bot.store.boards.page(
                reply.guild_id, 0, bot.now(), chosen, "all", page_size=MOST_ROWS
            )
            return f"crazy-eights-{chosen}.csv", await asyncio.to_thread(board_sheet, page)
        live = await bot.tournaments.find(int(chosen[:15])) if chosen.isdecimal() else None
        if what != TOURNAMENT or live is None or live.guild_id != reply.guild_id:
            raise Refusal("no_such_choice")
        return f"crazy-eights-tournament-{chosen}.csv", tournament_sheet(live.tournament)


async def setup(bot: Bot) -> None:
    await bot.add_cog(DownloadsCog(bot))
