"""The answers to one interaction. Discord takes the first only within 3 seconds."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.i18n import Language, current_language, phrase, say, use_locale
from cogs.common.refusals import UserError
from cogs.common.ui.parts import Content, Screen, send_options
from engine.refusals import Refusal
from engine.settings import NO_SERVER
from engine.table.table import Person

# If no answer is on its way by then, the interaction is deferred.
# The rest of the 3 s is for a slow network.
DEFER_SECONDS = 0.5
TOKEN_SECONDS = 15 * 60
POSTED_BELOW = phrase("Here it is:")  # in place of a private placeholder, above a public answer


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name, user.name)


class Sent(NamedTuple):
    """A message that an interaction's token reaches, for 15 minutes."""

    id: int | None
    interaction: discord.Interaction[Bot]
    is_followup: bool
    expires_at: float
    language: Language

    @property
    def expired(self) -> bool:
        return time.monotonic() >= self.expires_at  # discord.py would ask the host's clock

    @property
    def seconds_since_the_press(self) -> float:
        return time.monotonic() - (self.expires_at - TOKEN_SECONDS)

    async def send_another(self, what: Content) -> "Sent":
        """A private message to the same person, at the bottom of the channel."""
        options = send_options(what, self.interaction.client.command_links)
        message = await self.interaction.followup.send(**options, ephemeral=True, wait=True)
        return self._replace(id=message.id, is_followup=True)

    async def edit(self, what: Content, *files: discord.File) -> None:
        options = send_options(what, self.interaction.client.command_links)
        if files:
            options["attachments"] = files
        if self.is_followup and self.id:
            await self.interaction.followup.edit_message(self.id, **options)
        else:
            await self.interaction.edit_original_response(**options)

    async def delete(self) -> None:
        if self.is_followup and self.id:
            await self.interaction.followup.delete_message(self.id)
        else:
            await self.interaction.delete_original_response()


class Reply:
    """No answer carries a file, as an upload may take longer than Discord waits: edit it in."""

    def __init__(self, interaction: discord.Interaction[Bot]) -> None:
        self.interaction = interaction
        self.languages = interaction.client.languages
        self._links = interaction.client.command_links
        self.person = person(interaction.user)
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or NO_SERVER
        self.channel_id = interaction.channel_id or 0
        self.table_id: int | None = None  # for the log, should this fail
        # Whether a refusal must replace the pressed message. Otherwise a menu would go on showing a
        # choice that was not saved, and a question would go on asking.
        self.must_redraw = self.chosen is not None
        self._expires_at = time.monotonic() + TOKEN_SECONDS
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._defer)
        self._deferring: asyncio.Task[object] | None = None
        self._is_thinking = False  # a command's placeholder is on show

    def require_guild(self) -> int:
        """The server's id, for what does not work in a direct message."""
        if self.guild_id == NO_SERVER:
            raise Refusal("needs_a_server")
        return self.guild_id

    @property
    def pressed_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def pressed_in_private(self) -> bool:
        message = self.interaction.message
        return bool(message and (message.flags.ephemeral or self.guild_id == NO_SERVER))

    @property
    def chosen(self) -> str | None:
        """The value picked, if a menu was used."""
        return next(iter(self.all_chosen), None)

    @property
    def all_chosen(self) -> list[str]:
        values = dict(self.interaction.data or {}).get("values")
        return list(map(str, values)) if isinstance(values, list) else []

    @property
    def typed(self) -> str | None:
        """The text in a form's one box, if this is the answer to a form."""
        fields = dict(self.interaction.data or {}).get("components")
        return str(fields[0]["component"]["value"]) if isinstance(fields, list) else None

    async def open_form(self, form: discord.ui.Modal) -> None:
        if await self._has_answered():  # a form can only be the first answer
            raise UserError(say("I was too slow to open the form. Press the button again."))
        await self.interaction.response.send_modal(form)

    async def tell(self, what: Content) -> Sent:
        """Send a message that only the person who asked can see."""
        return await self._send(send_options(what, self._links), ephemeral=True)

    async def tell_and_keep(self, what: Content) -> Sent:
        """As `tell`, but in a direct message it stays, since nobody else is there."""
        await self._has_answered()
        is_kept = self.guild_id == NO_SERVER and not self._is_thinking
        return await self._send(send_options(what, self._links), ephemeral=not is_kept)

    async def post(
        self,
        draw: Callable[[], Content],
        pinging: Iterable[int] = (),
        language: Language | None = None,
    ) -> Sent:
        """Send a message that everyone can see. It is drawn here, in the server's language."""
        language = language or self.languages.public(self.interaction)
        with use_locale(language):
            options = send_options(draw(), self._links, pinging)
        return (await self._send(options, ephemeral=False))._replace(language=language)

    async def replace(self, what: Content) -> Sent:
        """Redraw the pressed private message. It must come before any other answer."""
        assert self.pressed_in_private
        return await self._replace(what)

    async def replace_public(self, draw: Callable[[], Content]) -> Sent:
        with use_locale(self.languages.public(self.interaction)):
            return await self._replace(draw())

    async def replace_or_tell(self, screen: Screen) -> Sent:
        """In place of the pressed message if that is private, and otherwise below it."""
        return await (self.replace if self.pressed_in_private else self.tell)(screen)

    async def acknowledge(self) -> None:
        """Answer a press that will show on the pressed message by itself."""
        if not await self._has_answered():
            await self.interaction.response.defer()

    async def close(self) -> None:
        with suppress(*REQUEST_ERRORS):
            await self._has_answered()

    async def _replace(self, what: Content) -> Sent:
        self.must_redraw = False
        sent = self._sent(self.pressed_id)
        if await self._has_answered():
            await sent.edit(what)
        else:
            await self.interaction.response.edit_message(**send_options(what, self._links))
        return sent

    def _sent(self, message_id: int | None, *, is_followup: bool = False) -> Sent:
        return Sent(message_id, self.interaction, is_followup, self._expires_at, current_language())

    def _defer(self) -> None:
        # Always in private: whatever took a public placeholder's place would be public too.
        self._is_thinking = self.pressed_id is None
        deferral = self.interaction.response.defer(ephemeral=True, thinking=self._is_thinking)
        self._deferring = asyncio.create_task(deferral)

    async def _has_answered(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return self.interaction.response.is_done()

    async def _send(self, options: dict[str, Any], *, ephemeral: bool) -> Sent:
        interaction = self.interaction
        if not await self._has_answered():
            first = await interaction.response.send_message(**options, ephemeral=ephemeral)
            return self._sent(first.message_id)
        if self._is_thinking:
            original = await interaction.edit_original_response(
                **(options if ephemeral else send_options(POSTED_BELOW(), self._links))
            )
            self._is_thinking = False  # if that was refused, the next answer takes its place
            if ephemeral:
                return self._sent(original.id)
        later = await interaction.followup.send(**options, ephemeral=ephemeral, wait=True)
        return self._sent(later.id, is_followup=True)
