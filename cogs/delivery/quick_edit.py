"""The commonest request after a press's answer, made without reading Discord's reply.

`Interaction.edit_original_response` builds a whole `Message` from the reply, which nothing here
reads. This goes one layer below it, so discord.py is pinned to a minor version.
"""

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from cogs.screens.parts import Screen


async def edit_original(interaction: discord.Interaction, *, view: Screen) -> None:
    client = interaction.client
    message = handle_message_parameters(
        view=view, previous_allowed_mentions=client.allowed_mentions
    )
    await async_context.get().edit_original_interaction_response(
        interaction.application_id,
        interaction.token,
        session=interaction._session,
        proxy=client.http.proxy,
        proxy_auth=client.http.proxy_auth,
        payload=message.payload,
    )
