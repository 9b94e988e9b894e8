"""Which home panel someone gets."""

from cogs.common.bot import Bot
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.home.screens import home_screen
from engine.places import NO_SERVER, is_chat


def private_panel(bot: Bot, reply: Reply) -> Screen:
    if reply.guild_id == NO_SERVER:
        return home_screen("direct", bot.has_feature)
    if is_chat(reply.guild_id):
        return home_screen("chat", bot.has_feature)
    is_an_admin = reply.interaction.permissions.manage_guild
    return home_screen("admin" if is_an_admin else "member", bot.has_feature)


def public_panel(bot: Bot) -> Screen:
    return home_screen("channel", bot.has_feature)
