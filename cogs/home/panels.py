"""Which home panel someone gets."""

from cogs.common.bot import Bot
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.home.screens import home_screen
from cogs.tournaments import open_to, tournament_line
from engine.places import NO_SERVER, is_chat
from services.live import LiveTournament

MOST_TOURNAMENTS = 3


def private_panel(bot: Bot, reply: Reply) -> Screen:
    if reply.guild_id == NO_SERVER:
        return home_screen("direct", bot.has_feature)
    if is_chat(reply.guild_id):
        return home_screen("chat", bot.has_feature)
    is_an_admin = reply.interaction.permissions.manage_guild
    return home_screen(
        "admin" if is_an_admin else "member", bot.has_feature, _lines(bot, open_to(bot, reply))
    )


def public_panel(bot: Bot, channel_id: int | None = None) -> Screen:
    """With the tournaments of that channel, as its readers may not see the others."""
    here = bot.tournaments.running(lambda one: one.channel_id == channel_id)
    return home_screen("channel", bot.has_feature, _lines(bot, here))


def _lines(bot: Bot, found: list[LiveTournament]) -> list[str]:
    shown = found[:MOST_TOURNAMENTS] if bot.has_feature("tournaments") else []
    return [tournament_line(bot, live) for live in shown]
