"""The bot's way into channels, for all that does not go through an interaction's token."""

from contextlib import suppress

import discord

from cogs.delivery.budget import RequestLimiter
from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify


class Channels:
    def __init__(self, client: discord.Client, budget: RequestLimiter) -> None:
        self.get = client.get_partial_messageable
        self.budget = budget
        self._client = client

    async def is_deleted(self, channel_id: int) -> bool:
        """Discord is asked, since the cache can be behind."""
        try:
            await self._client.fetch_channel(channel_id)
        except REQUEST_ERRORS as error:
            return classify(error) is Failure.CHANNEL_GONE
        return False

    def remove(self, channel_id: int, message_id: int) -> None:
        """Delete a message that has had its day. If an old table stays, its next press retries."""

        async def delete() -> None:
            with suppress(*REQUEST_ERRORS):
                await self.get(channel_id).get_partial_message(message_id).delete()

        self.budget.table(channel_id, delete, "Removing an old message")
