"""The only times that the bot speaks first: when it is added, and when it is mentioned."""

from unittest.mock import patch

import discord
import pytest
from simcord.backend.serializers import guild_create_payload
from simcord.builders import UserHandle

from tests.club import buttons, labels
from tests.cogs.lobby.support import ban
from tests.cogs.support import server_panel

SEEN_BY_ALL = discord.PermissionOverwrite(view_channel=True)
SILENCED = discord.PermissionOverwrite(send_messages=False)


def the_bot(club):
    return UserHandle(club.env, club.env.backend.bot_user)


def panels(club, channel=None):
    return [message for message in club.public(channel) if buttons(message, "quick")]


def welcomed(club, server):
    """The name of the channel of each panel."""
    return [name for name, channel in server.channels.items() for _ in panels(club, channel)]


def new_server(club, *names, hidden=(), silenced=(), system=None):
    """One that the bot has not been told of yet."""
    backend = club.env.backend
    with patch.object(backend, "subscribers", []):
        server = club.env.create_guild("new")
        for name in names:
            overwrites = {} if name in hidden else {server.default_role: SEEN_BY_ALL}
            overwrites |= {the_bot(club): SILENCED} if name in silenced else {}
            server.create_text_channel(name, overwrites=overwrites)
        if system:
            backend.edit_guild(server.id, {"system_channel_id": server.channels[system].id})
    return server


async def add_the_bot(club, server):
    backend = club.env.backend
    payload = guild_create_payload(backend, backend.guilds[server.id])
    payload.pop("unavailable", None)
    backend.emit("GUILD_CREATE", payload)
    await club.env.settle()


async def kick_the_bot(club, server):
    club.env.backend.emit("GUILD_DELETE", {"id": str(server.id)})
    await club.env.settle()


async def test_a_new_server_gets_one_welcome_that_pings_nobody_and_opens_a_game(club):
    server = new_server(club, "general", "memes")
    await add_the_bot(club, server)
    assert welcomed(club, server) == ["general"]
    [panel] = club.public(server.channels["general"])
    assert {"Play", "Play the bot", "Daily", "Puzzle", "Learn", "Set up"} <= set(labels(panel))
    assert not club.messages(server.channels["general"])[0].ping_user_ids

    await club.press(server.add_member(club.ann.user), panel, "quick")
    assert len(club.tables(server.channels["general"])) == 1


@pytest.mark.parametrize(
    ("setup", "chosen"),
    [
        ({"system": "c"}, ["c"]),
        ({"system": "c", "silenced": "ac"}, ["b"]),
        ({"system": "a", "hidden": "ab"}, ["c"]),
        ({"hidden": "a", "silenced": "bc"}, ["a"]),
        ({"silenced": "abc"}, []),
    ],
)
async def test_the_welcome_goes_where_the_bot_may_post_and_people_can_read(club, setup, chosen):
    server, mark = new_server(club, "a", "b", "c", **setup), len(club.env.http_requests)
    await add_the_bot(club, server)
    assert welcomed(club, server) == chosen
    assert len(club.requests_since(mark, "POST", "/messages")) == len(chosen)


async def test_there_is_no_second_welcome_after_a_restart_or_on_being_added_again(club):
    server = new_server(club, "general")
    await add_the_bot(club, server)
    await club.restart()
    await kick_the_bot(club, server)
    await add_the_bot(club, server)
    assert welcomed(club, server) == ["general"]


async def test_a_server_that_has_the_bot_at_its_start_gets_no_welcome(club):
    server = new_server(club, "general")
    await club.restart()
    await club.wait(60)
    assert club.env.bot.get_guild(server.id) and not welcomed(club, server)


async def test_an_old_server_that_is_only_late_to_load_gets_no_welcome(club):
    server = new_server(club, "general")
    await club.wait(3600)
    await add_the_bot(club, server)
    assert club.env.bot.get_guild(server.id) and not welcomed(club, server)


async def test_a_welcome_that_discord_refuses_is_not_tried_again(club):
    server, mark = new_server(club, "general"), len(club.env.http_requests)
    club.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    await add_the_bot(club, server)
    await club.wait(600)
    assert len(club.requests_since(mark, "POST", "/messages")) == 1 and not welcomed(club, server)


async def test_a_mention_gets_the_panel_once_a_minute_in_each_channel(club):
    den, call = club.guild.create_text_channel("den"), f"hey {the_bot(club).mention}!"
    for who in (club.ann, club.ann, club.bob):
        await who.send(club.channel, call)
    await club.cat.send(den, call)
    await club.wait(59)
    await club.dan.send(club.channel, call)
    assert len(panels(club)) == len(panels(club, den)) == 1
    await club.wait(2)
    await club.dan.send(club.channel, call)
    assert len(panels(club)) == 2


async def test_a_mention_in_a_thread_is_answered_there(club):
    thread = club.thread()
    await club.ann.send(thread, the_bot(club).mention)
    assert len(panels(club, thread)) == 1 and not panels(club)


async def test_a_reply_to_the_bot_other_mentions_and_other_bots_get_no_panel(club):
    table = await club.lobby(club.ann)

    def as_a_reply_that_pings(event, payload):
        if event == "MESSAGE_CREATE" and payload["content"] == "count me in":
            payload["mentions"] = [{**payload["author"], "id": str(the_bot(club).id)}]

    club.env.backend.subscribers.insert(0, as_a_reply_that_pings)
    await club.bob.send(club.channel, "count me in", reply_to=table.message)
    await club.bob.send(club.channel, f"@everyone {club.ann.mention} has a table")
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    await robot.send(club.channel, the_bot(club).mention)
    assert not panels(club)


async def test_a_mention_where_the_bot_may_not_post_makes_no_request(club):
    quiet = club.guild.create_text_channel("quiet", overwrites={the_bot(club): SILENCED})
    mark = len(club.env.http_requests)
    await club.ann.send(quiet, the_bot(club).mention)
    assert not club.requests_since(mark, "POST", "/messages")


async def test_a_mention_outside_the_allowed_channels_gets_nothing(club):
    den = club.guild.create_text_channel("den")
    await club.mod.select(await server_panel(club), [den], custom_id="c8:server:0:0:channels")
    for channel in (club.channel, den):
        await club.ann.send(channel, the_bot(club).mention)
    assert len(club.public()) == 1 and not panels(club) and len(panels(club, den)) == 1


async def test_a_banned_persons_mention_gets_nothing_and_holds_nobody_else_up(club):
    await ban(club, club.bob)
    await club.bob.send(club.channel, the_bot(club).mention)
    assert len(club.public()) == 1 and not panels(club)
    await club.ann.send(club.channel, the_bot(club).mention)
    assert len(panels(club)) == 1
