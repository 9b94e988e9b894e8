"""Clocks stop while people can't be heard, and get back only the time that was lost."""

import asyncio
from datetime import timedelta

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from bot import create_bot
from engine.moves import parse_move
from engine.table import play
from engine.table.timing import DAY
from tests.club import moves, no_guilds, text
from tests.game_night import Night

YEAR = 365 * DAY
HEARTS = ["2H 3H 4H 5H 2S 3S", "9H 10H JH QH 2C 3C"]


async def tell_bot(club, event, *values):
    with club.env._bot_scope():
        club.env.bot.dispatch(event, *values)
    await club.env.settle()


async def reconnect(club, after):
    await tell_bot(club, "shard_disconnect", 0)
    await club.wait(after)
    await tell_bot(club, "shard_resumed", 0)


async def restart(club, after):
    await club.restart(down_for=after)


async def lose_the_server(club, after, meanwhile=None, says=False):
    backend = club.env.backend
    backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(after)
    if meanwhile:
        await meanwhile(club, 0)
        await club.wait(after)
    payload = guild_create_payload(backend, backend.guilds[club.guild.id])
    backend.emit("GUILD_CREATE", payload | {"unavailable": says})
    await club.env.settle()


async def assert_time_left(club, seconds):
    await club.wait(seconds - 0.5)
    assert club.steps() == 0
    await club.wait(1)
    assert club.steps() > 0


@pytest.mark.slow
@pytest.mark.parametrize("outage", [reconnect, restart, lose_the_server])
@pytest.mark.parametrize(("used", "lost", "left"), [(80, 2, 10), (40, 300, 50), (89, 300, 15)])
async def test_a_turn_gets_back_the_time_lost_and_at_least_a_moment(club, outage, used, lost, left):
    await club.game(club.ann, club.bob)
    await club.wait(used)
    await outage(club, lost)
    await assert_time_left(club, left)


async def test_a_reconnection_does_not_start_the_clocks_of_a_server_that_is_still_down(club):
    await club.game(club.ann, club.bob)
    await club.wait(40)
    await lose_the_server(club, 300, meanwhile=reconnect)
    await assert_time_left(club, 50)


async def test_a_server_that_is_down_has_not_removed_the_bot(club, monkeypatch):
    await club.game(club.ann, club.bob)
    monkeypatch.setattr(discord.Client, "fetch_guilds", no_guilds)
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(2 * DAY)
    assert club.endings() == [None] and not club.sql("SELECT * FROM departures")


@pytest.mark.slow
@pytest.mark.parametrize("outage", [reconnect, restart])
async def test_reconnecting_every_six_hours_keeps_no_wait_alive(club, outage):
    await club.game(club.ann, club.bob, pace="relaxed")
    await club.slash(club.cat, "challenge")
    for hours in range(6, 7 * 24 + 7, 6):
        await club.wait(6 * 3600 - 60)
        await outage(club, 2)
        timed_out = bool(club.sql("SELECT 1 FROM moves WHERE table_id = 1"))
        assert timed_out == (hours > 24)
    assert club.endings()[1] == "expired"


async def test_a_short_reconnection_redraws_no_long_wait(club):
    await club.game(club.ann, club.bob, pace="relaxed")
    await club.slash(club.cat, "challenge")
    mark = len(club.env.http_requests)
    await reconnect(club, 3)
    assert not club.requests_since(mark)


async def test_no_turn_runs_out_while_the_gateway_does_not_answer(club, monkeypatch):
    async def silence(guild, **query):
        raise TimeoutError

    await club.game(club.ann, club.bob, pace="fast")
    with monkeypatch.context() as dead:
        dead.setattr(discord.Guild, "query_members", silence)
        await club.wait(55)
    assert club.steps() == 0
    await assert_time_left(club, 5 + 30)  # it asks every 10 s, and then the turn starts afresh


@pytest.mark.slow
@pytest.mark.parametrize("silence", [20, 70])
async def test_the_silence_before_a_dead_connection_is_noticed_is_given_back(club, silence):
    await club.game(club.ann, club.bob)
    await club.wait(10)
    await tell_bot(club, "socket_raw_receive", "{}")
    await club.wait(silence)
    await reconnect(club, 2)
    await assert_time_left(club, 80)


async def test_after_a_crash_the_time_since_the_last_heartbeat_is_given_back(club, monkeypatch):
    await club.game(club.ann, club.bob)
    await club.wait(41)
    await tell_bot(club, "socket_raw_receive", "{}")
    await club.wait(5)
    monkeypatch.setattr(club.env.bot, "is_ready", lambda: False)  # so it notes nothing as it stops
    await restart(club, 600)
    await assert_time_left(club, 49)


def seconds_until(club, column, table):
    [(moment,)] = club.sql(f"SELECT {column} FROM {table}")
    return moment - club.env.now().timestamp()


async def restart_with(club, *changes):
    await club.stop()
    for change in changes:
        club.sql(change)
    await club.env.restart_bot(create_bot(club.settings))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("changes", "lost"),
    [
        ([], 20),
        (["UPDATE uptime SET alive_at = 0"], 0),
        ([f"UPDATE uptime SET alive_at = alive_at - {YEAR}"], 0),
        ([f"UPDATE uptime SET alive_at = alive_at + {YEAR}"], 20),
        ([f"UPDATE tables SET ends_at = ends_at + {YEAR}"], 0),
    ],
    ids=["right", "never noted", "stale", "in the future", "pushed back before"],
)
async def test_a_restart_leaves_at_most_a_whole_round_whatever_time_was_noted(club, changes, lost):
    await Night(club, 4).begin(rounds=1, threads=False)
    whole = seconds_until(club, "ends_at", "tables")
    await club.wait(20)
    await restart_with(club, *changes)
    assert seconds_until(club, "ends_at", "tables") == pytest.approx(whole - lost, abs=1)
    assert seconds_until(club, "deadline", "tournaments") == pytest.approx(whole - lost, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize(("error", "left"), [(-YEAR, DAY), (YEAR, DAY - 3600)])
async def test_a_wrong_noted_time_neither_stretches_a_turn_nor_cuts_it_short(club, error, left):
    await club.game(club.ann, club.bob, pace="relaxed")
    await club.wait(3600)
    await restart_with(club, f"UPDATE uptime SET alive_at = alive_at + {error}")
    await assert_time_left(club, left)


@pytest.fixture
def set_the_hosts_clock(monkeypatch):
    true_time = discord.utils.utcnow

    def set_it(seconds):
        monkeypatch.setattr(discord.utils, "utcnow", lambda: true_time() + timedelta(0, seconds))

    return set_it


@pytest.mark.slow
@pytest.mark.parametrize("by", [-3600, DAY])
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_turn_keeps_its_pace_when_the_hosts_clock_is_set(
    club, set_the_hosts_clock, by, restarts
):
    await club.game(club.ann, club.bob)
    await club.wait(10)
    set_the_hosts_clock(by)
    if restarts:
        await club.restart()
    await assert_time_left(club, 80)


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_clock_set_back_past_midnight_keeps_the_open_daily(
    club, set_the_hosts_clock, restarts
):
    await club.slash(club.ann, "daily")
    set_the_hosts_clock(-3600)
    if restarts:
        await club.restart()
    assert moves((await club.slash(club.ann, "daily")).response) and club.endings() == [None]


async def test_a_start_with_the_clock_ahead_deletes_no_standings(club, beats, set_the_hosts_clock):
    await beats(club.ann, club.bob)
    for by in (40 * DAY, 0):
        set_the_hosts_clock(by)
        await club.restart()
    for period in ("week", "month"):
        board = await club.slash(club.ann, "leaderboard", board="wins", period=period)
        assert "1 win" in text(board.response)


@pytest.mark.slow
@pytest.mark.parametrize("turns_of_the_loop", range(1, 8))
async def test_a_cancelled_change_leaves_memory_and_the_database_in_step(
    club, two_at_a_table, turns_of_the_loop
):
    await two_at_a_table("7H", HEARTS)
    tables = club.env.bot.tables
    [live] = tables.open_tables()
    with club.env._bot_scope():
        move = tables.change(live, play.make_move, club.ann.id, 0, parse_move("2H"))
        caller = asyncio.create_task(move)
    for _ in range(turns_of_the_loop):
        await asyncio.sleep(0)
    caller.cancel()
    await club.env.settle()
    assert club.steps() == live.state.game.step == 1
    await club.move(club.bob)
    assert club.steps() == 2


@pytest.mark.slow
async def test_games_and_reviews_outlive_a_new_version_of_the_engine(club, monkeypatch):
    finished = await club.game(club.ann, club.bob, rules="casual")
    await club.play(club.ann, club.bob)
    await club.game(club.cat, club.dan, rules="casual")
    monkeypatch.setattr("engine.game.ENGINE_VERSION", 2)
    await club.restart()

    assert "real choice" in text((await club.press(club.ann, finished, "review")).response)
    await club.slash(club.cat, "hand")
    await club.slash(club.dan, "hand")
    await club.play(club.cat, club.dan)
    await club.slash(club.ann, "challenge")
    assert club.endings() == ["played_out", "played_out", None]
    assert club.sql("SELECT engine_version FROM tables ORDER BY id") == [(1,), (1,), (2,)]


async def test_a_server_that_comes_back_without_saying_so_has_its_clocks_started(club):
    await club.game(club.ann, club.bob)
    await lose_the_server(club, 300, says=None)
    await assert_time_left(club, 90)


async def test_a_request_that_is_never_answered_does_not_stop_the_clocks_for_good(
    club, monkeypatch
):
    async def silence(guild, **query):
        raise TimeoutError

    monkeypatch.setattr(discord.Guild, "query_members", silence)
    await club.game(club.ann, club.bob, pace="fast")
    await assert_time_left(club, 30 + 110 + 30)


async def test_a_connection_that_dies_at_a_long_turns_end_does_not_start_it_afresh(
    club, monkeypatch
):
    async def silence(guild, **query):
        raise TimeoutError

    await club.game(club.ann, club.bob, pace="relaxed")
    with monkeypatch.context() as dead:
        dead.setattr(discord.Guild, "query_members", silence)
        await club.wait(DAY + 25)
        await reconnect(club, 2)
    await assert_time_left(club, 105)


async def test_a_restart_while_the_server_is_down_loses_none_of_that_time(club):
    await club.game(club.ann, club.bob, pace="relaxed")
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(23 * 3600)
    await club.restart()
    await assert_time_left(club, DAY)


async def test_a_locked_threads_clock_stays_stopped_after_a_restart(club):
    thread = club.thread()
    await club.game(club.ann, club.bob, channel=thread)
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await club.wait(10)
    await club.restart()
    await club.wait(600)
    assert club.steps() == 0
