"""Where a table can be opened, with only the permissions that the invite asks for."""

import discord
import pytest
from simcord.backend.models import Overwrite

from cogs.common.permissions import NEEDED
from cogs.play.hand_message import WATCHING_SECONDS
from engine.table.timing import DAY
from tests.club import buttons, moves, no_guilds, privately, text


def joinable_voice_channel(club):
    place, backend = club.guild.create_voice_channel("lounge"), club.env.backend
    backend.set_overwrite(
        place.id, Overwrite(club.guild.id, 0, discord.Permissions.connect.flag, 0)
    )
    return place


def locked_thread(club):
    place = club.thread()
    club.env.backend.edit_channel(place.id, {}, thread_metadata={"locked": True})
    return place


async def test_the_bot_under_test_has_exactly_what_the_invite_asks_for(club):
    backend = club.env.backend
    has = backend.compute_permissions(club.guild.id, backend.bot_user.id, club.channel.id)
    assert has == NEEDED.value


def test_the_invite_asks_to_create_events_and_to_manage_nothing():
    asked = [name for name, is_asked in NEEDED if is_asked]
    assert "create_events" in asked and not [name for name in asked if name.startswith("manage")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda club: club.thread(),
        lambda club: club.thread(club.guild.create_forum_channel("forum")),
        lambda club: club.thread(private=True, members=[club.bob, club.env.backend.bot_user]),
        joinable_voice_channel,
    ],
    ids=["public thread", "forum post", "private thread", "voice chat"],
)
async def test_a_game_is_played_and_shown_to_its_end(club, make):
    place = make(club)
    table = await club.lobby(club.ann, club.bob, channel=place, rules="casual")
    await club.wait(WATCHING_SECONDS + 1)  # so that the deal pings bob
    await club.press(club.ann, table, "start")
    assert table.attachments and club.pings(club.bob, place)
    while movers := [who for who in (club.ann, club.bob) if moves(club.hand(who, place))]:
        await club.move(movers[0], place)
    assert "wins!" in text(table)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["start", "challenge"])
@pytest.mark.parametrize(
    ("make", "cure"),
    [
        (lambda club: club.thread(private=True), "Mention <@"),
        (lambda club: club.guild.create_voice_channel("lounge"), "**Connect**"),
        (locked_thread, "unlocked"),
    ],
)
async def test_what_is_missing_is_said_before_a_table_opens(club, command, make, cure):
    assert cure in privately(await club.slash(club.ann, command, make(club)))
    assert not club.sql("SELECT * FROM tables")


@pytest.fixture
async def commands_only(club, monkeypatch):
    """The server has the commands, but the bot is no member and hears nothing of it."""
    backend, guild = club.env.backend, club.env.backend.guilds[club.guild.id]

    monkeypatch.setattr(discord.Client, "fetch_guilds", no_guilds)

    async def restart():
        await club.stop()
        del backend.guilds[guild.id]
        await club.restart()
        backend.guilds[guild.id] = guild
        guild.members.pop(backend.bot_user.id, None)

    return restart


@pytest.mark.slow
@pytest.mark.parametrize("command", ["start", "challenge", "settings"])
async def test_a_server_with_no_bot_user_is_told_so_with_the_invite_link(
    club, commands_only, command
):
    await commands_only()
    said = privately(await club.slash(club.mod, command))
    assert "has my commands, but not me" in said
    assert f"scope=bot+applications.commands&permissions={NEEDED.value}" in said


@pytest.mark.slow
async def test_a_server_with_no_bot_user_keeps_its_daily_until_a_year_unused(club, commands_only):
    await commands_only()
    await club.slash(club.ann, "daily")
    await commands_only()
    assert club.endings() == [None]
    await club.wait(360 * DAY)
    assert club.sql("SELECT dealt FROM daily_runs") == [(1,)]
    await club.wait(6 * DAY)
    assert not club.sql("SELECT * FROM players")


async def test_a_bot_put_out_of_a_private_thread_says_so_and_goes_on_when_it_is_back(club):
    backend = club.env.backend
    place = club.thread(private=True, members=[club.bob, backend.bot_user])
    table = await club.game(club.ann, club.bob, channel=place)
    club.revoke_tokens(table)
    backend.remove_thread_member(place.id, backend.bot_user.id)
    mark = len(club.env.http_requests)
    while club.steps() < 4:
        await club.move(next(x for x in (club.ann, club.bob) if moves(club.hand(x, place))), place)
    assert len(club.requests_since(mark, "PATCH", "/channels/")) == 1
    [warning] = (await club.slash(club.ann, "hand", place)).followups
    assert "out of date" in text(warning) and "Mention <@" in text(warning)

    backend.add_thread_member(place.id, backend.bot_user.id)
    await club.press(club.ann, table, "hand")
    assert buttons(table, "hand")[0].step == 4
