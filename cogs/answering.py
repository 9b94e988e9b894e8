"""Makes sure that every interaction gets an answer, whatever goes wrong."""

import logging
from contextlib import suppress
from typing import cast

import discord

from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from cogs.in_flight import HasInFlight
from cogs.screens.parts import Screen
from model.table import Person
from storage.errors import WriteFailed
from tables.state import Refusal

log = logging.getLogger(__name__)

APOLOGY = "Sorry, something went wrong on my side; try again, or press My hand to see the game."
MESSAGE_GONE = "That message has been replaced; `/eights hand` shows the game as it is now."
UNKNOWN = "I don't know this table or button; start afresh with `/eights start`."
NOT_SAVED = "I couldn't save that just now, so nothing changed; try again in a moment."


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name)


def place(interaction: discord.Interaction) -> tuple[int, int]:
    """The server and channel of an interaction."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Tables live in servers; use this in a server's channel.")
    return interaction.guild_id, interaction.channel_id


def about_table(interaction: discord.Interaction, table_id: int) -> None:
    """Name the table in the log, should this interaction fail."""
    interaction.extras["table"] = table_id


async def tell(interaction: discord.Interaction, what: str | Screen) -> None:
    """Say something that only the person who asked can see."""
    done = interaction.response.is_done()
    send = interaction.followup.send if done else interaction.response.send_message
    if isinstance(what, str):
        await send(what, ephemeral=True)
    else:
        await send(view=what, ephemeral=True)


async def replace_or_tell(interaction: discord.Interaction, screen: Screen) -> None:
    """Put a screen in place of the pressed message if that is private, and otherwise below it."""
    if interaction.message and interaction.message.flags.ephemeral:
        await interaction.response.edit_message(view=screen)
    else:
        await tell(interaction, screen)


class Answering:
    """Around all the handling of an interaction. An error in there ends as a private message."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._answers = cast(HasInFlight, interaction.client).in_flight

    async def __aenter__(self) -> None:
        self._task = self._answers.begin()

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        try:
            if not isinstance(error, Exception):
                return False
            if reply := _reply_to(error, self._interaction.extras.get("table")):
                with suppress(*REQUEST_ERRORS):
                    await tell(self._interaction, reply)
            return True
        finally:
            self._answers.end(self._task)


def _reply_to(error: Exception, table_id: int | None) -> str | None:
    """Log what needs it, and say what to tell the player."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, WriteFailed):
        log.warning("Table %s could not be saved: %s", table_id, error)
        return NOT_SAVED
    failure = classify(error) if isinstance(error, REQUEST_ERRORS) else Failure.OUR_FAULT
    if failure is Failure.MESSAGE_GONE:
        return MESSAGE_GONE
    if failure is Failure.OUR_FAULT:
        log.error("An interaction at table %s failed", table_id, exc_info=error)
        return APOLOGY
    # What was stored stands, and the messages catch up by themselves.
    log.warning("An answer at table %s was lost: %s", table_id, describe(error))
    return None
