"""Which roles may be a prize. Anyone can win one, so it must give no power over others."""

import discord

from cogs.common.i18n import say
from cogs.common.refusals import UserError

MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    pin_messages=True,
)


def can_moderate(role: discord.Role) -> bool:
    """On the server, or in any one channel."""
    granted = [
        role.permissions,
        *(one.overwrites_for(role).pair()[0] for one in role.guild.channels),
    ]
    return any(one.value & MODERATING.value for one in granted)


def require_may_choose(member: discord.Member, role: discord.Role | None) -> None:
    """With no role, they are clearing the choice."""
    is_high_enough = role is None or member.id == member.guild.owner_id or role < member.top_role
    if not (member.guild_permissions.manage_roles and is_high_enough):
        raise UserError(say("Only someone who could give that role themselves can choose it."))
    if role and (role.managed or role.is_default()):
        raise UserError(say("That role can't be given to anyone. Pick another."))
    if role and can_moderate(role):
        raise UserError(say("That role has moderator permissions, so it can't be a prize."))


def champion_role_warning(role: discord.Role) -> str | None:
    """Why the bot won't give it, if it has Manage Roles."""
    if can_moderate(role):
        return say("That role has moderator permissions, so it can't be a prize.")
    if not role.is_assignable():
        return say("Move my role above that one in the server's settings, so that I can give it.")
    return None
