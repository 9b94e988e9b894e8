"""Where a leaderboard or a player's stats are shown."""

from collections.abc import Callable

from cogs.common.bot import Bot
from cogs.common.delivery.tokens import Sent
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen


async def show_lookup(bot: Bot, reply: Reply, draw: Callable[[], Screen]) -> Sent:
    """In public, unless the server has chosen otherwise."""
    settings = await bot.store.servers.settings(reply.guild_id)
    return await (reply.tell(draw()) if settings.private_lookups else reply.post(draw))
