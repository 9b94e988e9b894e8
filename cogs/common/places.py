"""Which place an interaction comes from. `engine.places` has the kinds."""

import discord

from engine.places import NO_SERVER, chat_id


def place_of(interaction: discord.Interaction) -> int:
    # discord.py has no id for a kind of channel that it doesn't know, and 0 would mean private.
    chat = chat_id(interaction.channel_id or interaction.id)
    if interaction.guild_id is None:
        # Only Discord's own word makes a DM private, as a hand is drawn over what is.
        is_with_the_bot = interaction.context.dm_channel
        return NO_SERVER if is_with_the_bot else chat
    # `is_user_integration` would not do: it is false for a friend who only presses a button.
    if interaction.is_guild_integration() or interaction.client.get_guild(interaction.guild_id):
        return interaction.guild_id
    return chat


def may_post_in_public(interaction: discord.Interaction) -> bool:
    """A server that the bot is not on can make all of its answers private."""
    is_a_guest = interaction.guild_id not in (None, place_of(interaction))
    return not is_a_guest or interaction.permissions.use_external_apps
