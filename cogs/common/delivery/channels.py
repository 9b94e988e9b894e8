"""The bot's way into channels, for messages that answer no press."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import discord

from cogs.common.command_links import CommandLinks
from cogs.common.delivery.chats import Chats
from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify
from cogs.common.delivery.limiter import RequestLimiter
from cogs.common.i18n import Language, use_locale
from cogs.common.ui.parts import Content, send_options


class Channels:
    def __init__(
        self, client: discord.Client, limiter: RequestLimiter, links: CommandLinks
    ) -> None:
        self._links = links
        self.get = client.get_partial_messageable
        self.limiter = limiter
        self.chats = Chats()
        self._client = client

    async def send(
        self,
        channel_id: int,
        language: Language,
        draw: Callable[[], Content],
        pinging: Iterable[int] = (),
        *,
        silent: bool = False,
    ) -> int:
        """Returns its id. It is drawn here, so as not to be in the last presser's language."""
        with use_locale(language):
            options = send_options(draw(), self._links, pinging)
        if channel_id in self.chats:
            return (await self.chats.send(channel_id, leaving=1, **options, silent=silent)).id or 0
        return (await self.get(channel_id).send(**options, silent=silent)).id

    def can_ping(self, channel_id: int) -> bool:
        """In a chat, the last follow-up is kept for the table itself."""
        return channel_id not in self.chats or bool(self.chats.token(channel_id, leaving=1))

    async def delete(self, channel_id: int, message_id: int) -> None:
        if channel_id in self.chats:
            await self.chats.delete(message_id)
        else:
            await self.get(channel_id).get_partial_message(message_id).delete()

    async def is_deleted(self, channel_id: int) -> bool:
        """Discord is asked, since the cache can be behind."""
        try:
            await self._client.fetch_channel(channel_id)
        except REQUEST_ERRORS as error:
            return classify(error) is Failure.CHANNEL_GONE
        return False

    def remove(self, channel_id: int, message_id: int) -> None:
        """Best effort: if an old table stays, the next press on it tries again."""

        async def delete() -> None:
            with suppress(*REQUEST_ERRORS):
                await self.delete(channel_id, message_id)

        self.limiter.queue(channel_id, delete, "Removing an old message")
