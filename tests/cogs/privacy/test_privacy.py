import sqlite3
from itertools import chain, repeat
from unittest.mock import patch

import pytest
from simcord.components import walk_components

from engine.table.timing import DAY
from storage.backup import back_up
from storage.errors import StorageUnavailable
from storage.restore import restore_backup
from tests.club import labels, privately, text
from tests.cogs.support import forget


async def boards(club):
    asked = [await club.slash(club.dan, "leaderboard", board=one) for one in ("rating", "wins")]
    return [line for result in asked for line in text(result.response).splitlines()]


def row_counts(club):
    tables = club.sql(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    return {name: club.sql(f"SELECT COUNT(*) FROM {name}")[0][0] for (name,) in tables}


async def test_it_asks_first_and_cancel_deletes_nothing(club, beats):
    await beats(club.ann, club.bob)
    question = (await club.slash(club.ann, "forget-me")).response
    assert labels(question) == ["Forget me", "Cancel", "Privacy"]
    await club.ann.click(question, label="Cancel")
    assert "ann" in "".join(await boards(club))


async def test_the_forgotten_vanish_and_other_peoples_figures_stay(club, beats):
    await beats(club.ann, club.bob)
    await beats(club.bob, club.cat)
    before = await boards(club)
    await forget(club, club.ann)
    after = await boards(club)

    def figures(lines):
        return [line.split(name)[1] for line in lines for name in ("bob", "cat") if name in line]

    assert "ann" not in "".join(after) and figures(after) == figures(before) != []
    assert "🥇 bob" in "".join(after)
    assert "No stats yet" in text((await club.slash(club.ann, "stats")).response)


async def test_seats_are_given_up_on_every_server_and_no_trace_is_left_in_the_file(club):
    user = club.env.create_user("unmistakable")
    here, other = club.guild.add_member(user), club.env.create_guild("other")
    there, far = other.add_member(user), other.create_text_channel("far")
    den, hall = map(club.guild.create_text_channel, ("den", "hall"))
    table = await club.game(here, club.ann, club.bob)
    lobby = await club.lobby(here, club.cat, channel=den)
    await club.slash(club.dan, "challenge", hall, opponent=here)
    await club.slash(there, "challenge", far)
    await club.slash(there, "daily", far)

    await forget(club, here)

    assert club.endings() == [None, None, "declined", "resigned", "resigned"]
    assert "Former player (left)" in text(table) and "cat · host" in text(lobby)
    path = club.settings.database_path
    stored = path.read_bytes() + path.with_name(f"{path.name}-wal").read_bytes()
    await club.restart()
    await club.leave(club.ann)
    assert "unmistakable" not in text(table) and not club.public(far)
    assert b"unmistakable" not in stored and user.id.to_bytes(8, "big") not in stored
    assert club.ann.id.to_bytes(8, "big") in stored


async def test_the_forgotten_cannot_reach_their_old_games_and_start_afresh(club, beats):
    table = await beats(club.ann, club.bob)
    await forget(club, club.ann)
    assert "only for this game's players" in privately(await club.press(club.ann, table, "review"))
    await beats(club.bob, club.ann)
    assert "Won 0 of 1 game" in text((await club.slash(club.ann, "stats")).response)


@pytest.fixture
def busy_server(club, beats):
    async def fill():
        await club.choose(
            club.mod, (await club.slash(club.mod, "settings")).response, "pace", "fast"
        )
        await beats(club.ann, club.bob)
        await club.press_anyway(club.mod, club.table(), "c8:season:0:1")
        await club.slash(club.ann, "daily")

    return fill


@pytest.mark.slow
@pytest.mark.parametrize("while_down", [False, True])
async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(
    club, busy_server, while_down, monkeypatch
):
    monkeypatch.setattr("storage.retention.BATCH", 1)
    other = club.env.create_guild("other")
    eve, far = other.add_member(club.env.create_user("eve")), other.create_text_channel("far")
    await club.slash(eve, "start", far)
    await club.leave(eve, far)
    others = row_counts(club)
    await busy_server()
    await club.wait(3600)
    await club.unheard_if(while_down, club.env.backend.remove_guild, club.guild.id)

    await club.wait(30 * DAY - 60)
    assert all(
        row_counts(club)[table] for table in ("results", "seasons", "daily_seeds", "ratings")
    )
    await club.wait(120)
    assert row_counts(club) == others


async def test_a_server_that_brings_the_bot_back_keeps_its_data(club, busy_server):
    await busy_server()
    guild = club.env.bot.get_guild(club.guild.id)
    for event in ("guild_remove", "guild_join"):
        with club.env._bot_scope():
            club.env.bot.dispatch(event, guild)
        await club.env.settle()
        assert row_counts(club)["departures"] == (event == "guild_remove")
    await club.wait(31 * DAY)
    assert row_counts(club)["results"]


async def test_a_removal_during_an_outage_is_noticed_though_the_cache_keeps_the_server(club):
    await club.slash(club.ann, "challenge")
    with patch.object(club.env.backend, "subscribers", []):
        club.env.backend.remove_guild(club.guild.id)
    with club.env._bot_scope():
        club.env.bot.dispatch("shard_ready", 0)
    await club.env.settle()
    assert club.env.bot.get_guild(club.guild.id) and club.endings() == ["bot_removed"]
    await club.wait(30 * DAY + 1)
    assert not club.sql("SELECT * FROM players")


async def test_sweeps_go_on_after_one_fails_unexpectedly(club, busy_server, allowed):
    allowed.errors = 1
    await busy_server()
    await club.unheard_if(False, club.env.backend.remove_guild, club.guild.id)
    store = club.env.bot.store.retention
    with patch.object(store, "servers", side_effect=chain([OSError], repeat({club.guild.id}))):
        await club.wait(31 * DAY)
    assert not club.sql("SELECT * FROM players")


@pytest.mark.slow
async def test_tables_go_on_or_close_when_a_backup_from_before_a_forget_is_restored(club, tmp_path):
    path, copy = club.settings.database_path, tmp_path / "copy.db"
    lobby = await club.lobby(club.ann, club.cat, channel=club.guild.create_text_channel("other"))
    await club.game(club.ann, club.bob, rules="casual")
    back_up(path, copy)
    await forget(club, club.ann)
    await club.env.bot.close()
    club.leaks.close()
    restore_backup(copy, path, keep_as=tmp_path / "old.db")
    club.leaks._database = sqlite3.connect(path)
    await club.restart()

    await club.slash(club.bob, "hand")
    await club.play(club.bob)
    assert club.endings() == ["closed", "played_out"] and not labels(lobby)
    assert "ann" not in text(club.table())


async def test_a_forget_that_fails_says_so_and_can_be_asked_for_again(club, beats):
    await beats(club.ann, club.bob)
    question = (await club.slash(club.ann, "forget-me")).response
    with patch("storage.retention.mark_tries", side_effect=StorageUnavailable("full")):
        await club.ann.click(question, label="Forget me")
    assert "couldn't finish" in text(question)
    await forget(club, club.ann)
    assert "ann" not in "".join(await boards(club))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["help", "forget-me", "settings"])
@pytest.mark.parametrize("url", [None, "https://example.com/privacy"])
async def test_the_privacy_button_says_what_is_stored_and_links_the_hosts_policy(
    club, command, url
):
    club.env.bot.application.privacy_policy_url = url
    screen = (await club.slash(club.mod, command)).response
    if command == "help":
        screen = (await club.press(club.mod, screen, "help")).response
    page = (await club.press(club.mod, screen, "privacy")).response
    assert page.ephemeral and "/eights forget-me" in text(page)
    links = [part["url"] for part in walk_components(page.components) if "url" in part]
    assert links == ([url] if url else [])


async def test_forgetting_drops_the_username_too(club):
    await club.slash(club.ann, "challenge")
    assert club.sql("SELECT username FROM players") == [("ann",)]
    await forget(club, club.ann)
    assert club.sql("SELECT user_id, name, username FROM players") == [(None, None, "")]


async def test_a_reconnection_just_before_midnight_brings_one_sweep_and_midnight_another(club):
    await club.wait(DAY - 600)
    mark = len(club.env.http_requests)
    with club.env._bot_scope():
        club.env.bot.dispatch("shard_ready", 0)
    await club.wait(1200)
    assert len(club.requests_since(mark, "GET", "/@me/guilds")) == 2
