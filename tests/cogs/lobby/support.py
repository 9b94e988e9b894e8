"""Reading a lobby, and the ways into one."""

import re

from tests.club import text

_SEAT = re.compile(r"^(?:👤|🤖) (\w+)", re.MULTILINE)


def seated(lobby):
    """The names in a lobby's public message, from the top."""
    return _SEAT.findall(text(lobby))


def teams(lobby):
    """Blue's names and Orange's, with each bot as "bot"."""
    _, blue, orange = re.split(r"\*\*.*(?:Blue|Orange).*\*\*", text(lobby))
    return [_SEAT.findall(re.sub(r"🤖 \w+", "🤖 bot", side)) for side in (blue, orange)]


def registered(club):
    return {command["name"]: command for command in club.env.backend.commands[None].values()}


def show_command(club, name, who):
    """As an admin can, in the server's Integrations settings."""
    club.guild.set_command_permissions(int(registered(club)[name]["id"]), {who: True})


async def home(club, who, channel=None):
    return (await club.slash(who, "help", channel)).response


async def how_to_play(club, who):
    return await club.press(who, await home(club, who), "help")


async def kick(club, host, lobby, guest):
    panel = (await club.press(host, lobby, "options")).response
    await club.press(host, panel, "options", "seats")
    await club.choose(host, panel, str(guest.id), "remove")
    await club.press(host, panel, "kick")


async def ban(club, who):
    panel = (await club.slash(club.mod, "moderate", player=who)).response
    await club.press(club.mod, panel, "moderate", f"bar.{who.id}")
    if "for good?" in text(panel):
        await club.press(club.mod, panel, "moderate")
