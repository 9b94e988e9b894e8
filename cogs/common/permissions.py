"""What the bot needs in a channel, and the link that invites it with those permissions."""

from typing import Any

import discord
from discord import ChannelType

from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify
from cogs.common.i18n import bold, phrase_as, say
from cogs.common.places import place_of
from cogs.common.refusals import UserError
from cogs.common.ui.words import channel_mention, listed
from engine.places import STRANGERS, is_chat, is_server
from engine.refusals import Refusal
from engine.settings import ServerSettings
from services.live import Live

ATTACH_FILES = "attach_files"
NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    create_events=True,
)
GAME_CHANNEL_TYPES = {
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
_NAMES = {
    "view_channel": phrase_as("Discord permission", "View Channel"),
    "attach_files": phrase_as("Discord permission", "Attach Files"),
    "send_messages": phrase_as("Discord permission", "Send Messages"),
    "send_messages_in_threads": phrase_as("Discord permission", "Send Messages in Threads"),
    "connect": phrase_as("Discord permission", "Connect"),
    "create_events": phrase_as("Discord permission", "Create Events"),
    "manage_roles": phrase_as("Discord permission", "Manage Roles"),
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def ask_for(name: str, guild: discord.Guild | None, application_id: int) -> str | None:
    """If the bot lacks this permission there, a line with a link that grants it."""
    if guild is None or guild.me is None or getattr(guild.me.guild_permissions, name):
        return None
    # Adding the bot again replaces its role's permissions, so the link keeps those that it has.
    kept = guild.self_role.permissions if guild.self_role else NEEDED
    wanted = NEEDED | kept | discord.Permissions(**{name: True})
    link = discord.utils.oauth_url(
        application_id, permissions=wanted, guild=guild, disable_guild_select=True
    )
    return say(
        "I need {name} for that. [Grant it](<{link}>).", name=bold(_NAMES[name]()), link=link
    )


def require_a_moderator(interaction: discord.Interaction) -> None:
    """Of the whole server."""
    if not is_server(place_of(interaction)):
        raise Refusal("needs_a_server")
    if not moderates(interaction):
        raise UserError(
            say("You need the Manage Messages permission on the whole server for that.")
        )


def has_only_the_commands(interaction: discord.Interaction) -> bool:
    """Adding the app from its profile can give a server the commands alone."""
    place_id = place_of(interaction)
    return is_server(place_id) and not interaction.client.get_guild(place_id)


def missing(interaction: discord.Interaction) -> list[str]:
    """The permissions that the bot lacks in this channel."""
    if is_chat(place_of(interaction)):  # a token needs no other
        return [] if interaction.app_permissions.attach_files else [ATTACH_FILES]
    channel = interaction.channel
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    needs = ["view_channel", ATTACH_FILES, sending]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needs.append("connect")  # its chat is closed to whoever can't join it
    return [name for name in needs if not getattr(interaction.app_permissions, name)]


def is_locked_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.locked


def is_private_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


async def find_obstacle(interaction: discord.Interaction) -> UserError | None:
    """What would keep a table here from working."""
    client = interaction.client
    if is_chat(place_of(interaction)):
        return None
    if has_only_the_commands(interaction):
        return UserError(
            say(
                "This server has my commands, but not me! Someone with Manage Server can [add me "
                "here](<{link}>).",
                link=invite_link(interaction.application_id),
            )
        )
    if lacking := missing(interaction):
        return UserError(
            say(
                "I need {names} to run a game here. Ask an admin, or try another channel.",
                names=listed([bold(_NAMES[name]()) for name in lacking]),
            )
        )
    if is_locked_thread(interaction):
        return UserError(
            say("I can't post in a locked thread. Get it unlocked, or try somewhere else.")
        )
    if is_private_thread(interaction) and client.user and interaction.channel_id:
        try:
            await client.fetch_channel(interaction.channel_id)  # no permission shows who is in it
        except REQUEST_ERRORS as error:
            if classify(error) is Failure.FORBIDDEN:
                return UserError(
                    say(
                        "I'm not in this private thread yet. Mention <@{bot_id}> here to add me, "
                        "then try again.",
                        bot_id=client.user.id,
                    )
                )
    return None


def _game_channels(guild: discord.Guild, settings: ServerSettings) -> list[int]:
    return [one for one in settings.channel_ids if guild.get_channel(one)]


def is_a_game_channel(
    guild: discord.Guild, channel: discord.abc.Snowflake | None, settings: ServerSettings
) -> bool:
    allowed = _game_channels(guild, settings)
    here = channel.parent_id if isinstance(channel, discord.Thread) else channel and channel.id
    return not allowed or here in allowed


def require_a_game_channel(interaction: discord.Interaction, settings: ServerSettings) -> None:
    guild = interaction.guild
    if guild and not is_a_game_channel(guild, interaction.channel, settings):
        raise UserError(
            say(
                "This server plays in {channel_ids}. See you there!",
                channel_ids=listed([*map(channel_mention, _game_channels(guild, settings))]),
            )
        )


async def require_for_a_table(interaction: discord.Interaction, settings: ServerSettings) -> None:
    require_a_game_channel(interaction, settings)
    # A game in a direct message needs nothing but its tokens.
    if interaction.guild and (refusal := await find_obstacle(interaction)):
        raise refusal


def require_game_channels(interaction: discord.Interaction) -> None:
    """Of the channels picked in a menu, each must be one that games can be kept to."""
    data: dict[str, Any] = dict(interaction.data or {})
    if any(
        one["type"] not in GAME_CHANNEL_TYPES
        for one in data.get("resolved", {}).get("channels", {}).values()
    ):
        raise UserError(say("Pick channels, not categories or threads."))


def moderates(interaction: discord.Interaction, channel_id: int | None = None) -> bool:
    """On the whole server, or in that channel if they are in it."""
    if channel_id == interaction.channel_id and interaction.permissions.manage_messages:
        return True
    member = interaction.user
    anywhere = isinstance(member, discord.Member) and member.guild_permissions.manage_messages
    return anywhere or interaction.permissions.manage_guild


def moderates_at(interaction: discord.Interaction, live: Live) -> bool:
    """No server's moderator has a say in a game with strangers."""
    return live.guild_id != STRANGERS and moderates(interaction, live.channel_id)


def require_manage_server(interaction: discord.Interaction) -> None:
    if not is_server(place_of(interaction)):
        raise Refusal("needs_a_server")
    if not interaction.permissions.manage_guild:
        raise UserError(say("You need the Manage Server permission for that."))


def can_post(guild: discord.Guild | None, channel_id: int) -> bool:
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if not (guild and guild.me and channel):
        return False
    has = channel.permissions_for(guild.me)
    is_a_thread = isinstance(channel, discord.Thread)
    return has.view_channel and (has.send_messages_in_threads if is_a_thread else has.send_messages)
