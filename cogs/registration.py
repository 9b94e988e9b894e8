"""Registers the slash commands, if they differ from those that Discord has.

Discord is asked each time. A note of our own would be wrong after a change of token, or after
someone else had replaced the commands.
"""

import logging

from discord.app_commands import AppCommand
from discord.ext import commands

log = logging.getLogger(__name__)

# What Discord adds to a command, and the deprecated field that it derives from others.
_NOT_OURS = ("id", "application_id", "dm_permission")


async def register_commands(bot: commands.AutoShardedBot) -> None:
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    for command in ours:
        for key in ("contexts", "integration_types"):
            # As discord.py reads them back: it drops 0, which is servers, and shifts the rest.
            command[key] = [one - 1 for one in command[key] if one]
    theirs = list(map(_as_registered, await bot.tree.fetch_commands()))
    if _essence(ours) == _essence(theirs):
        log.info("The commands are unchanged")
    else:
        await bot.tree.sync()
        log.info("Registered the commands")


def _as_registered(command: AppCommand) -> dict[str, object]:
    needs = command.default_member_permissions
    return {
        **command.to_dict(),
        "nsfw": command.nsfw,
        "default_member_permissions": needs and needs.value,
    }


def _essence(value: object) -> object:
    """Discord leaves out some fields that are false or empty, and fills in others."""
    if isinstance(value, list):
        return [_essence(item) for item in value]
    if isinstance(value, dict):
        return {
            key: _essence(item)
            for key, item in value.items()
            if key not in _NOT_OURS and item is not False and item not in (None, [], {})
        }
    return value
