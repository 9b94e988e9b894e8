"""How people find the commands: the list that they see, the status, and links to tap."""

import re

import discord
import pytest

from tests.club import raw_text
from tests.cogs.lobby.support import home, registered

FOR_MEMBERS = {
    *("play", "start", "challenge", "hand", "leave", "help", "daily", "puzzle", "tournament"),
    *("leaderboard", "stats", "preferences", "forget-me"),
}


def links(message):
    return dict(re.findall(r"</([a-z -]+):(\d+)>", raw_text(message)))


async def test_a_member_sees_thirteen_commands(club):
    seen = club.ann.available_commands(club.channel)
    assert set(seen) == {f"eights {name}" for name in FOR_MEMBERS} and len(seen) == 13


@pytest.mark.parametrize(
    ("command", "permission"),
    [("eights-settings", "manage_guild"), ("eights-moderate", "manage_messages")],
)
async def test_an_admin_command_is_shown_with_its_permission_and_only_on_a_server(
    club, command, permission
):
    role = club.guild.create_role("staff", permissions=discord.Permissions(**{permission: True}))
    seen = club.member("eve", roles=[role]).available_commands(club.channel)
    assert set(seen) - set(club.ann.available_commands(club.channel)) == {command}
    assert command not in club.mod.user.available_commands()


async def test_the_status_names_the_command(club):
    assert "/eights play" in club.env.bot.activity.name


async def test_a_named_command_links_to_its_own_id_also_when_a_start_registers_nothing(club):
    for _ in range(2):
        ids = {name: str(command["id"]) for name, command in registered(club).items()}
        moderate = (await club.slash(club.mod, "moderate")).response
        assert links(await home(club, club.ann)) == {"eights play": ids["eights"]}
        assert links(moderate) == {"eights-moderate": ids["eights-moderate"]}
        mark = len(club.env.http_requests)
        await club.restart()
        assert not club.requests_since(mark, "PUT", "/commands")


async def test_links_follow_commands_that_were_registered_again(club):
    before = links(await home(club, club.ann))
    club.env.backend.commands[None].clear()
    await club.restart()
    after = links(await home(club, club.ann))
    assert before != after == {"eights play": str(registered(club)["eights"]["id"])}
