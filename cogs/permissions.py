"""What the bot needs in a channel, and the link that invites it with those permissions."""

import discord

from cogs.screens.words import listed
from tables.state import Refusal

ATTACH_FILES = "Attach Files"
NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED)


def missing(interaction: discord.Interaction) -> list[str]:
    """The names, as Discord's settings show them, of what the bot lacks in this channel."""
    has = interaction.app_permissions
    needs = {"View Channel": has.view_channel, ATTACH_FILES: has.attach_files}
    if isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = has.send_messages_in_threads
    else:
        needs["Send Messages"] = has.send_messages
    return [name for name, granted in needs.items() if not granted]


def require_for_a_table(interaction: discord.Interaction) -> None:
    if lacking := missing(interaction):
        names = listed([f"**{name}**" for name in lacking])
        raise Refusal(f"I can't run a table here without {names}; ask an admin, or try elsewhere.")


def require_manage_server(interaction: discord.Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise Refusal("That takes Manage Server; a lobby's host can set its own House rules.")
