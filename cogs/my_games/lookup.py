"""Which games a command could mean."""

from cogs.common.bot import Bot
from cogs.common.reply import Reply
from cogs.daily import DailyRuns
from cogs.play import TableMessages
from services.live import LiveTable


async def games_here(bot: Bot, reply: Reply, *, even_finished: bool = False) -> list[LiveTable]:
    """A person's tables and challenges in this channel, and those that are played anywhere."""
    here = bot.tables.in_channel(reply.channel_id)
    games = [live for live in here if reply.user_id in live.table.user_ids]
    for live in games:
        reply.table_id = live.table.id
        bot.shared(TableMessages).apply_permissions(reply.interaction, live)
    if with_strangers := bot.matchmaker.table_of(reply.user_id):
        reply.table_id = with_strangers.table.id
        games.append(with_strangers)
    if bot.has_feature("daily") and (
        deal := await bot.shared(DailyRuns).latest_deal(reply, even_finished=even_finished)
    ):
        games.append(deal)
    return games
