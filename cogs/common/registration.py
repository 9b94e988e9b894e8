"""Registers the slash commands, unless neither ours nor Discord's have changed since last time."""

import json
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Any

from discord.app_commands import AppCommand, AppCommandContext, AppInstallationType

from cogs.common.bot import Bot
from cogs.common.i18n.translator import CommandTranslator
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that Discord adds to an application with an Activity


async def register_commands(bot: Bot) -> None:
    tree, translator = bot.tree, CommandTranslator()
    await tree.set_translator(translator)
    # Discord refuses a command for an install that the application does not offer.
    if bot.application and bot.application.user_integration_config:
        bot.eights.allowed_installs = AppInstallationType(guild=True, user=True)
        bot.eights.allowed_contexts = AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        )
    ours = [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
    registered = await tree.fetch_commands()
    if _digest(ours, registered) == await bot.store.commands.digest():
        bot.command_links.learn(registered)
        log.info("The commands are unchanged")
        return
    theirs = [one for one in registered if one.type.value != ENTRY_POINT]
    if len(theirs) == len(registered):
        await tree.sync()
    else:
        await _register_one_by_one(bot, ours, theirs)
    registered = await tree.fetch_commands()
    bot.command_links.learn(registered)
    with suppress(StorageUnavailable):  # the next start registers them again
        await bot.store.commands.note(_digest(ours, registered))
    log.info("Registered the commands")


def _digest(ours: list[Any], registered: list[AppCommand]) -> str:
    """Discord's list is part of it, as another program with the same token may replace them."""
    theirs = [(one.to_dict(), repr(one.default_member_permissions)) for one in registered]
    return sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()


async def _register_one_by_one(bot: Bot, ours: list[Any], theirs: list[AppCommand]) -> None:
    """Leaves an Entry Point as it is. Discord refuses `sync`, which would remove it."""
    assert bot.application_id is not None
    for command in ours:
        await bot.http.upsert_global_command(bot.application_id, command)  # the tree has no way
    kept = {(command["name"], command["type"]) for command in ours}
    for old in theirs:
        if (old.name, old.type.value) not in kept:
            await old.delete()
