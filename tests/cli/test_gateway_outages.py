"""The real process comes back by itself, whatever the gateway does."""

import os
import re
import signal

import pytest

from tests.club import EMOJIS
from tests.gateway import NO_PAUSES, hosted_club
from tests.wire import Mischief, until

pytestmark = pytest.mark.slow

STARTED_AGAIN = "starting again"
SKIP_THE_TIMEOUT_ON_SIGUSR1 = """
import asyncio, signal, time
def skip(*_):
    loop = asyncio.get_running_loop()
    loop.time = lambda: time.monotonic() + cli.connection.SHARD_TIMEOUT_SECONDS
    loop.call_soon_threadsafe(int)  # wakes the loop
signal.signal(signal.SIGUSR1, skip)
"""


@pytest.fixture
async def club(tmp_path):
    async with hosted_club(tmp_path) as club:
        club.prelude += NO_PAUSES
        club.upload_the_emojis(EMOJIS)
        yield club


async def comes_back(club):
    await until(lambda: club.server.connected or club.process.returncode is not None)
    assert club.server.connected, (await club.ended(), club.log)


async def test_a_game_goes_on_after_each_kind_of_outage(club):
    server, people = club.server, (club.ann, club.bob)
    await club.start()
    await club.game(*people, rules="penalty", target="1000")  # in which no move is made unasked
    await until(lambda: all(map(club.hand, people)))
    outages = [
        lambda: server.drop(503, 503),  # discord.py sees to this one
        lambda: server.drop(503, "close"),
        lambda: server.drop(*["close"] * 20),
        lambda: server.drop(code=4011),
        server.garble,
    ]
    for outage in outages:
        await outage()
        await comes_back(club)
        steps = club.steps()
        for who in people:
            await club.press(who, club.hand(who), "refresh")
        while club.steps() == steps:
            await until(lambda: club.on_turn(*people))
            await club.move(club.on_turn(*people))
    assert await club.stop() == 0 and club.endings() == [None]
    assert club.log.count(STARTED_AGAIN) == len(outages) - 1, club.log
    until_garbled, _ = club.log.split("(JSONDecodeError)")
    assert "Traceback" not in until_garbled and "ERROR" not in club.log
    assert club.log.count("Logged in as") == 1


async def test_it_keeps_trying_while_the_api_is_down_too(club):
    await club.start()
    down = [
        Mischief("GET", "/users/@me", status=503),
        Mischief("GET", "/users/@me", hang_up=True, times=2),
        Mischief("GET", "/gateway/bot", status=503),
    ]
    club.server.mischief += down
    await club.server.drop(503, "close")
    await comes_back(club)
    assert not any(one.times for one in down)
    assert (await club.slash(club.ann, "help")).response.ephemeral
    assert await club.stop() == 0 and "Traceback" not in club.log, club.log


@pytest.mark.skipif(os.name != "posix", reason="needs SIGUSR1")
async def test_a_gateway_that_never_says_hello_is_given_up_for_a_new_one(club):
    club.prelude += SKIP_THE_TIMEOUT_ON_SIGUSR1
    await club.start()
    await club.server.drop("silence")
    await until(lambda: not club.server.troubles)
    club.process.send_signal(signal.SIGUSR1)
    await comes_back(club)
    assert await club.stop() == 0 and f"(GatewayDown); {STARTED_AGAIN}" in club.log


async def test_sigterm_stops_it_while_it_reconnects(club):
    await club.start()
    await club.server.drop("silence")
    await until(lambda: not club.server.troubles)
    assert await club.stop() == 0 and "Traceback" not in club.log, club.log


async def test_sigterm_stops_it_between_two_starts(club):
    club.prelude += "cli.connection.FIRST_PAUSE_SECONDS = 600"
    await club.start()
    await club.server.drop(503, "close")
    await until(lambda: STARTED_AGAIN in club.log)
    assert await club.stop() == 0 and "Traceback" not in club.log, club.log


@pytest.mark.parametrize(
    ("code", "cause"), [(4004, "rejected the token"), (4012, "version"), (4014, "intents")]
)
async def test_a_close_that_no_retry_would_cure_is_named(club, code, cause):
    await club.start()
    await club.server.drop(code=code, for_good=True)
    assert await club.ended() == 1 and club.server.sessions == 1
    said = club.log.splitlines()[-1]
    assert cause in said and ("DISCORD_TOKEN" in said) == (code == 4004)
    assert "Traceback" not in club.log


async def test_a_restart_counts_a_session_for_each_shard(club):
    club.prelude += "cli.connection.BURST_SESSIONS, cli.connection.SECONDS_PER_SESSION = 1, 10**6"
    await club.start()
    await club.server.drop(503, "close")
    await until(lambda: STARTED_AGAIN in club.log)
    assert int(re.search(rf"{STARTED_AGAIN} in (\d+) s", club.log)[1]) > 900_000
