"""Which shard a table is on."""

from cogs.common.bot import Bot
from services.live import LiveTable


def shard_of(bot: Bot, guild_id: int) -> int:
    """Whatever belongs to no server comes by the first."""
    return (max(guild_id, 0) >> 22) % (bot.shard_count or 1)


def tables_on_shard(bot: Bot, shard_id: int) -> list[LiveTable]:
    return [live for live in bot.tables.open_tables() if shard_of(bot, live.guild_id) == shard_id]
