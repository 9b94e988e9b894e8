"""A short private game that teaches. It stands beside any other game that its player has."""

from collections import defaultdict

from cogs.common.bot import Bot
from cogs.common.reply import Reply
from cogs.play import Hands, ScreenMode
from cogs.tutorial.lessons import Lessons
from engine.rules import PRESETS
from engine.table import lobby, play
from engine.table.config import TableConfig
from engine.table.kinds import LESSON
from engine.table.state import TableView
from engine.table.table import Table
from services.live import LiveTable
from services.seeds import new_seed

PRESET = "party"  # what `/eights play` deals, so that the lesson leads into the game it taught
CONFIG = TableConfig(PRESET, PRESETS[PRESET].rules)


async def open_tutorial(bot: Bot, reply: Reply) -> None:
    tables, hands = bot.tables, bot.shared(Hands)
    live = tables.seated("lesson", reply.guild_id, reply.user_id)
    if live is None:
        blank = Table(reply.guild_id, reply.channel_id, CONFIG, kind=LESSON, is_private=True)
        live = await tables.open(blank, lobby.challenge_house, reply.person, ("easy",), new_seed)
    await hands.send_new(reply, live)
    if first := tables.seated("house", reply.guild_id, reply.user_id):
        with hands.pause_edits(first, reply.user_id):
            await tables.change_unless_over(first, play.drop_unplayed_first_game)
            if first.is_over and (hand := hands.current(first, reply.user_id)):
                await hand.delete()


class TutorialMode(ScreenMode):
    def __init__(self) -> None:
        self._lessons: defaultdict[int, Lessons] = defaultdict(Lessons)  # by table

    def applies_to(self, table: Table) -> bool:
        return table.kind.teaches

    def tips(self, view: TableView) -> list[str]:
        return self._lessons[view.table.id].for_now(view)

    def table_changed(self, live: LiveTable) -> None:
        if live.is_over:
            self._lessons.pop(live.table.id, None)
