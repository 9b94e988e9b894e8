"""Registers the slash commands, if they differ from those that Discord has.

Discord is asked each time. A note of our own would be wrong after a change of token, or after
someone else had replaced the commands.
"""

import logging

from discord.ext import commands

log = logging.getLogger(__name__)

# What Discord adds to a command, and the deprecated fields that it derives from others.
_NOT_OURS = {
    *("id", "application_id", "version", "name_localized", "description_localized"),
    *("dm_permission", "default_permission"),
}


async def register_commands(bot: commands.AutoShardedBot) -> None:
    assert bot.application_id is not None
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    theirs = await bot.http.get_global_commands(bot.application_id)
    if _essence(ours) == _essence(theirs):
        log.info("The commands are unchanged")
    else:
        await bot.tree.sync()
        log.info("Registered the commands")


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
