"""Messages that an interaction's token reaches. Discord's global limit does not count those."""

import time
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from cogs.common.command_links import CommandLinks
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.i18n import Language
from cogs.common.ui.parts import Content, send_options

TOKEN_SECONDS = 15 * 60
MOST_FOLLOW_UPS = 5  # to one interaction, where the bot is not a member
FORCED_PRIVATE = "forced_private"  # in an interaction's extras


class Sent(NamedTuple):
    """A message that an interaction's token reaches, for 15 minutes."""

    id: int | None
    interaction: discord.Interaction[Any]
    is_followup: bool
    expires_at: float
    language: Language
    links: CommandLinks

    @property
    def seconds_left(self) -> float:
        return self.expires_at - time.monotonic()  # discord.py would ask the host's clock

    @property
    def expired(self) -> bool:
        return self.seconds_left <= 0

    @property
    def seconds_since_the_press(self) -> float:
        return TOKEN_SECONDS - self.seconds_left

    @property
    def follow_ups(self) -> int:
        """How many its token has sent."""
        return int(self.interaction.extras.get("follow_ups", 0))

    @property
    def is_forced_private(self) -> bool:
        """Whether Discord has shown a public message of its token to one person alone."""
        return FORCED_PRIVATE in self.interaction.extras

    async def follow_up(self, **options: Any) -> "Sent":
        """Another message by the same token, at the bottom of the channel."""
        self.interaction.extras["follow_ups"] = self.follow_ups + 1
        message = await self.interaction.followup.send(**options, wait=True)
        if message.flags.ephemeral and not options.get("ephemeral"):
            self.interaction.extras[FORCED_PRIVATE] = True
        return self._replace(id=message.id, is_followup=True)

    async def send_another(self, what: Content) -> "Sent":
        """A private message to the same person."""
        return await self.follow_up(**send_options(what, self.links), ephemeral=True)

    async def edit(self, what: Content, *files: discord.File) -> None:
        options = send_options(what, self.links)
        if files:
            options["attachments"] = files
        await self.edit_with(**options)

    async def edit_with(self, **options: Any) -> None:
        if self.is_followup and self.id:
            await self.interaction.followup.edit_message(self.id, **options)
        else:
            await self.interaction.edit_original_response(**options)

    async def delete(self) -> None:
        if self.is_followup and self.id:
            await self.interaction.followup.delete_message(self.id)
        else:
            await self.interaction.delete_original_response()

    async def delete_if_possible(self) -> None:
        with suppress(*REQUEST_ERRORS):
            await self.delete()
