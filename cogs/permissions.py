"""What the bot needs in a channel, and the link that invites it with those permissions."""

from typing import Any

import discord
from discord import ChannelType

from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify
from engine.refusals import Refusal
from engine.settings import ServerSettings

ATTACH_FILES = "attach_files"
NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
)
PLACES = {
    kind.value
    for kind in (
        ChannelType.text,
        ChannelType.news,
        ChannelType.voice,
        ChannelType.stage_voice,
        ChannelType.forum,
        ChannelType.media,
    )
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def lacks_the_bot(interaction: discord.Interaction) -> bool:
    """Adding the app from its profile can give a server the commands alone."""
    return bool(interaction.guild_id and not interaction.client.get_guild(interaction.guild_id))


def missing(interaction: discord.Interaction) -> list[str]:
    """The permissions that the bot lacks in this channel."""
    channel = interaction.channel
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    needs = ["view_channel", ATTACH_FILES, sending]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs.append("connect")  # its chat is closed to whoever can't join it
    return [name for name in needs if not getattr(interaction.app_permissions, name)]


def is_locked(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.locked


def is_private(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


async def obstacle(interaction: discord.Interaction) -> Refusal | None:
    """What would keep a table here from working."""
    client = interaction.client
    if lacks_the_bot(interaction):
        return Refusal("no_bot_user", link=invite_link(interaction.application_id))
    if lacking := missing(interaction):
        return Refusal("lacks_permissions", names=lacking)
    if is_locked(interaction):
        return Refusal("thread_locked")
    if is_private(interaction) and client.user and interaction.channel_id:
        try:
            await client.fetch_channel(interaction.channel_id)  # no permission shows who is in it
        except REQUEST_ERRORS as error:
            if classify(error) is Failure.FORBIDDEN:
                return Refusal("not_in_the_thread", bot_id=client.user.id)
    return None


async def require_for_a_table(interaction: discord.Interaction, settings: ServerSettings) -> None:
    guild, channel = interaction.guild, interaction.channel
    if guild is None:
        return  # a game in a direct message needs nothing but its tokens
    allowed = [one for one in settings.channel_ids if guild.get_channel(one)]
    here = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    if allowed and here not in allowed:
        raise Refusal("wrong_channel", channel_ids=allowed)
    if refusal := await obstacle(interaction):
        raise refusal


def require_places(interaction: discord.Interaction) -> None:
    """Of the channels picked in a menu, each must be one that games can be kept to."""
    data: dict[str, Any] = dict(interaction.data or {})
    if any(
        one["type"] not in PLACES for one in data.get("resolved", {}).get("channels", {}).values()
    ):
        raise Refusal("not_a_place")


def moderates(interaction: discord.Interaction, channel_id: int | None = None) -> bool:
    """On the whole server, or in that channel if they are in it."""
    if channel_id == interaction.channel_id and interaction.permissions.manage_messages:
        return True
    member = interaction.user
    anywhere = isinstance(member, discord.Member) and member.guild_permissions.manage_messages
    return anywhere or interaction.permissions.manage_guild


def require_manage_server(interaction: discord.Interaction) -> None:
    if interaction.guild_id is None:
        raise Refusal("needs_a_server")
    if not interaction.permissions.manage_guild:
        raise Refusal("needs_manage_server")
