"""The bot's way into channels, for all that does not go through an interaction's token."""

from contextlib import suppress

import discord

from cogs.delivery.budget import Budget
from cogs.delivery.failures import REQUEST_ERRORS


class Channels:
    def __init__(self, client: discord.Client, budget: Budget) -> None:
        self.get = client.get_partial_messageable
        self.budget = budget

    def remove(self, channel_id: int, message_id: int) -> None:
        """Delete a message that has had its day. If an old table stays, its next press retries."""

        async def delete() -> None:
            with suppress(*REQUEST_ERRORS):
                await self.get(channel_id).get_partial_message(message_id).delete()

        self.budget.table(channel_id, delete, "Removing an old message")
