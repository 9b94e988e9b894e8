"""The tournaments that are open on a server, as far as one person may see them."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, ui

from cogs.common.bot import Bot
from cogs.common.i18n import say
from cogs.common.ids import PING, ButtonId
from cogs.common.public_message import PublicMessages
from cogs.common.reply import Reply
from cogs.common.ui.names import escaped
from cogs.common.ui.parts import BLURPLE, Screen, button, dotted, lines, row
from cogs.common.ui.words import go_there
from cogs.tournaments.notices import enter_label, tournament_label
from cogs.tournaments.screens import tournament_stage
from services.live import LiveTournament

MOST_LISTED = 8


def open_to(bot: Bot, reply: Reply) -> list[LiveTournament]:
    """Those with a round still to seat, soonest first. They must be able to see its channel."""
    member = reply.interaction.user

    def is_visible(channel_id: int) -> bool:
        if channel_id == reply.channel_id or not isinstance(member, discord.Member):
            return channel_id == reply.channel_id
        channel = member.guild.get_channel_or_thread(channel_id)
        is_private = isinstance(channel, discord.Thread) and channel.is_private()
        return bool(channel and not is_private and channel.permissions_for(member).view_channel)

    found = bot.tournaments.running(
        lambda one: (
            one.guild_id == reply.guild_id and one.round < one.rounds and is_visible(one.channel_id)
        )
    )
    return sorted(found, key=lambda live: live.tournament.starts_at or 0)[:MOST_LISTED]


def tournament_line(bot: Bot, live: LiveTournament) -> str:
    name, link = escaped(tournament_label(live.tournament)), bot.shared(PublicMessages).link(live)
    return dotted(f"🏆 **{name}**", tournament_stage(live.tournament), go_there(link))


def open_tournaments_screen(
    bot: Bot, found: Sequence[LiveTournament], *, before_a_rival: bool = False
) -> Screen:
    if not found:
        return Screen(say("No tournament is open. Start one with `/eights tournament`!"))
    entries = [
        ui.Section[Screen](
            tournament_line(bot, live),
            accessory=button(
                enter_label(), ButtonId("enter", live.tournament.id, 0, PING), ButtonStyle.primary
            ),
        )
        for live in found
    ]
    return Screen(
        lines(
            say("### Open tournaments"),
            say("Join one of these, or open your own as well.") if before_a_rival else None,
        ),
        *entries,
        row(button(say("Open mine anyway"), ButtonId("rival")) if before_a_rival else None),
        accent=BLURPLE,
    )
