"""The bot's way into channels, for all that does not go through an interaction's token."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import discord

from cogs.common.command_links import CommandLinks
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
        self._client = client

    async def send(
        self,
        channel_id: int,
        language: Language,
        draw: Callable[[], Content],
        pinging: Iterable[int] = (),
        *,
        silent: bool = False,
    ) -> discord.Message:
        """It is drawn here, so that it can't be in the language of whoever pressed last."""
        with use_locale(language):
            options = send_options(draw(), self._links, pinging)
        return await self.get(channel_id).send(**options, silent=silent)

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
                await self.get(channel_id).get_partial_message(message_id).delete()

        self.limiter.queue(channel_id, delete, "Removing an old message")
