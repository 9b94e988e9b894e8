"""What the bot needs in a channel, and the link that invites it with those permissions."""

import discord

from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify
from model.refusals import Refusal

ATTACH_FILES = "Attach Files"
NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def lacks_the_bot(interaction: discord.Interaction) -> bool:
    """Adding the app from its profile can give a server the commands alone."""
    return bool(interaction.guild_id and not interaction.client.get_guild(interaction.guild_id))


def missing(interaction: discord.Interaction) -> list[str]:
    """The names, as Discord's settings show them, of what the bot lacks in this channel."""
    has, channel = interaction.app_permissions, interaction.channel
    needs = {"View Channel": has.view_channel, ATTACH_FILES: has.attach_files}
    if isinstance(channel, discord.Thread):
        needs["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needs["Send Messages"] = has.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs["Connect"] = has.connect  # its chat is closed to whoever can't join it
    return [name for name, granted in needs.items() if not granted]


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


async def require_for_a_table(interaction: discord.Interaction) -> None:
    if refusal := await obstacle(interaction):
        raise refusal


def require_manage_server(interaction: discord.Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal("needs_manage_server")
