"""Registers the slash commands, if they differ from those that Discord has.

Discord is asked each time, as someone else may have replaced them. But its list leaves out the
translations, so for those a digest of what was last sent is stored.
"""

import json
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Any

from discord.app_commands import AppCommand
from discord.ext import commands

from cogs.translation import CommandTranslator
from storage.application import CommandStore
from storage.errors import WriteFailed

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that Discord adds to an application with an Activity

# What Discord adds to a command, the deprecated field that it derives, and what it does not list.
_NOT_COMPARED = (
    "id",
    "application_id",
    "dm_permission",
    "name_localizations",
    "description_localizations",
)


async def register_commands(bot: commands.AutoShardedBot, store: CommandStore) -> None:
    tree, translator = bot.tree, CommandTranslator()
    await tree.set_translator(translator)
    ours = [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
    digest = sha256(json.dumps([bot.application_id, ours]).encode()).hexdigest()
    registered = await tree.fetch_commands()
    theirs = [one for one in registered if one.type.value != ENTRY_POINT]
    is_same = _essence(list(map(_as_read_back, ours))) == _essence(
        list(map(_as_registered, theirs))
    )
    if is_same and digest == await store.digest():
        log.info("The commands are unchanged")
        return
    if len(theirs) == len(registered):
        await tree.sync()
    else:
        await _register_one_by_one(bot, ours, theirs)
    with suppress(WriteFailed):  # the next start registers them again
        await store.note(digest)
    log.info("Registered the commands")


async def _register_one_by_one(
    bot: commands.AutoShardedBot, ours: list[Any], theirs: list[AppCommand]
) -> None:
    """Leaves an Entry Point as it is. Discord refuses `sync`, which would remove it."""
    assert bot.application_id is not None
    for command in ours:
        await bot.http.upsert_global_command(bot.application_id, command)  # the tree has no way
    kept = {(command["name"], command["type"]) for command in ours}
    for old in theirs:
        if (old.name, old.type.value) not in kept:
            await old.delete()


def _as_read_back(command: dict[str, Any]) -> dict[str, object]:
    """discord.py drops 0, which is servers, from these lists, and shifts the rest."""
    lists = ("contexts", "integration_types")
    return command | {key: [one - 1 for one in command[key] if one] for key in lists}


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
            if key not in _NOT_COMPARED and item is not False and item not in (None, [], {})
        }
    return value
