"""Discord is slow to make a thread, through discord.py's real HTTP client."""

import asyncio
import logging

import pytest

from tests.club import buttons, moves
from tests.game_night import Night
from tests.wire import Limits, Mischief, until, wired_club

pytestmark = pytest.mark.slow


@pytest.fixture
async def club(settings, fixed_luck, monkeypatch, caplog):
    async with wired_club(settings, monkeypatch) as club:
        yield club
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def slow(club):
    stalled = Mischief("POST", "/channels/*/threads", stall=asyncio.Event())
    club.server.mischief.append(stalled)
    return stalled


async def test_a_table_opens_in_the_channel_and_its_late_thread_is_archived(
    club, slow, monkeypatch
):
    monkeypatch.setattr("cogs.threads.threads.ARCHIVE_SECONDS", 0.1)
    await club.slash(club.ann, "start", thread=True)
    await until(club.tables)
    await club.press(club.bob, club.table(), "join")
    await club.press(club.ann, club.table(), "start")
    await until(lambda: buttons(club.table(), "hand"))
    assert not slow.times and not club.threads()

    slow.stall.set()
    await until(club.threads)
    [late] = club.threads()
    await until(lambda: club.env.backend.get_channel(late.id).thread_metadata.archived)
    assert not club.messages(late) and club.endings() == [None]


async def test_a_round_plays_in_the_channel_and_the_next_uses_its_late_thread(
    club, slow, monkeypatch
):
    monkeypatch.setattr("engine.tournament.rounds.BREAK_SECONDS", 0.1)
    night = Night(club, 3)
    await night.begin(rounds=2)
    await until(lambda: club.pings(night.people[0]) and club.tables())
    assert not slow.times and not club.threads()

    slow.stall.set()
    await until(lambda: club.sql("SELECT * FROM threads"))
    for who in night.people:
        await club.press(who, night.pings(who)[-1], "mine")
    while night.stage == ("round", 1):
        ready = [who for who in night.people if club.hand(who) and moves(club.hand(who))]
        await (club.move(ready[0]) if ready else asyncio.sleep(0.01))
    [late] = club.threads()
    await until(lambda: club.tables(late) and club.pings(night.people[0], late))
    assert club.server.count("POST", "/channels/*/threads") == 1


@pytest.mark.parametrize("threads", [True, False])
async def test_a_rounds_threads_and_pings_go_to_a_channel_one_at_a_time(club, monkeypatch, threads):
    """discord.py overruns a route's limit when its requests overlap."""
    monkeypatch.setattr("cogs.tournaments.notices.MOST_PINGED", 4)
    night, handle = Night(club, 16), club.server.handle
    under_way, overlapped = set(), set()

    async def watched(request, path):
        route = request.method, path
        if request.method == "POST" and route in under_way:
            overlapped.add(path)
        under_way.add(route)
        try:
            return await handle(request, path)
        finally:
            under_way.discard(route)

    await night.sign_up(threads=threads)
    club.server.limits, club.server.latency, club.server.handle = Limits(), 0.1, watched
    await night.press(night.people[0], "begin")
    await until(lambda: all(night.pings(who) for who in night.people))
    assert not overlapped and not club.server.limits.refused
