"""The answers to one interaction. Discord takes the first only within 3 seconds."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import Any

import discord
from discord import InteractionResponseType

from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS
from cogs.common.delivery.tokens import FORCED_PRIVATE, TOKEN_SECONDS, Sent
from cogs.common.i18n import Language, current_language, phrase, say, use_locale
from cogs.common.places import place_of
from cogs.common.refusals import UserError
from cogs.common.ui.parts import Content, Screen, send_options
from engine.places import NO_SERVER, is_server
from engine.refusals import Refusal
from engine.table.table import Person

# If no answer is on its way by then, the interaction is deferred.
# The rest of the 3 s is for a slow network.
DEFER_SECONDS = 0.5
POSTED_BELOW = phrase("Here it is:")  # in place of a private placeholder, above a public answer


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name, user.name)


class Reply:
    """No answer carries a file, as an upload may take longer than Discord waits: edit it in."""

    def __init__(self, interaction: discord.Interaction[Bot]) -> None:
        self.interaction = interaction
        self.languages = interaction.client.languages
        self._links = interaction.client.command_links
        self.person = person(interaction.user)
        self.user_id = interaction.user.id
        self.guild_id = place_of(interaction)  # a server's id, or that of another place
        self.channel_id = interaction.channel_id or 0
        self.table_id: int | None = None  # for the log, should this fail
        # Whether a refusal must replace the pressed message. Otherwise a menu would go on showing a
        # choice that was not saved, and a question would go on asking.
        self.must_redraw = self.chosen is not None
        # Whether to leave the pressed public message to this token, by answering in a follow-up.
        self.keeps_the_token = False
        self.until_answered = ExitStack()  # closed once other messages can use its token
        self._expires_at = time.monotonic() + TOKEN_SECONDS
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self._defer)
        self._deferring: asyncio.Task[object] | None = None
        self._is_thinking = False  # a command's placeholder is on show

    def require_guild(self) -> int:
        """The server's id, for what works only on a server that has added the app."""
        if not is_server(self.guild_id):
            raise Refusal("needs_a_server")
        return self.guild_id

    def require_shared_place(self) -> int:
        """Its id, for what does not work in the bot's own direct messages."""
        if self.guild_id == NO_SERVER:
            raise Refusal("needs_company")
        return self.guild_id

    @property
    def was_forced_private(self) -> bool:
        """Whether a public answer was shown to them alone."""
        return self._sent(None).is_forced_private

    @property
    def token(self) -> Sent | None:
        """For follow-ups. While a placeholder is on show, the first would only replace that."""
        is_usable = self.interaction.response.is_done() and not self._is_thinking
        return self._sent(None) if is_usable else None

    @property
    def token_for_the_pressed(self) -> Sent | None:
        """If the first answer was about the pressed message, the token goes on reaching that."""
        reaches_it = self.interaction.response.type in (
            InteractionResponseType.deferred_message_update,
            InteractionResponseType.message_update,
        )
        return self._sent(self.pressed_id) if reaches_it else None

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
        """As `tell`, but in the bot's direct messages it stays, since nobody else is there."""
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

    def _sent(self, message_id: int | None) -> Sent:
        language = current_language()
        return Sent(message_id, self.interaction, False, self._expires_at, language, self._links)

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
        if self.keeps_the_token:
            await self.acknowledge()
        if not await self._has_answered():
            first = await interaction.response.send_message(**options, ephemeral=ephemeral)
            if first.is_ephemeral() and not ephemeral:
                interaction.extras[FORCED_PRIVATE] = True
            return self._sent(first.message_id)
        if self._is_thinking:
            original = await interaction.edit_original_response(
                **(options if ephemeral else send_options(POSTED_BELOW(), self._links))
            )
            self._is_thinking = False  # if that was refused, the next answer takes its place
            if ephemeral:
                return self._sent(original.id)
        return await self._sent(None).follow_up(**options, ephemeral=ephemeral)
