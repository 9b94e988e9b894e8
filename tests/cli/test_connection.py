"""Each of several shards is given its own time and tries, and restarts stay in Discord's limit."""

import asyncio
from bisect import bisect_right
from itertools import cycle
from unittest.mock import AsyncMock, Mock

import pytest

from cli.connection import (
    MAX_FAILURES,
    SHARD_TIMEOUT_SECONDS,
    ConnectionMonitor,
    GatewayDown,
    RestartBackoff,
)

DAY = 24 * 60 * 60
SHARDS = 2


async def gives_up_after(*events, seconds=SHARDS * SHARD_TIMEOUT_SECONDS + 1):
    """Each event is a name and a shard. Then that many seconds pass, on a clock of our own."""
    listeners, loop = {}, asyncio.get_running_loop()

    async def connect():
        for name, shard_id in events:
            await listeners[f"on_shard_{name}"](shard_id)
        await asyncio.Event().wait()

    bot = Mock(shard_count=SHARDS, shards={}, connect=connect, close=AsyncMock())
    bot.add_listener = lambda listener, name: listeners.update({name: listener})
    with pytest.MonkeyPatch.context() as patch:
        monitoring = asyncio.create_task(ConnectionMonitor(bot).run())
        for now in (0, seconds):
            patch.setattr(loop, "time", lambda now=now: now)
            for _ in range(20):
                await asyncio.sleep(0)
        monitoring.cancel()
        [outcome] = await asyncio.gather(monitoring, return_exceptions=True)
    assert isinstance(outcome, GatewayDown | asyncio.CancelledError), outcome
    return isinstance(outcome, GatewayDown)


BOTH = [("connect", 0), ("connect", 1)]
BLIP = [("disconnect", 0), ("resumed", 0)]


@pytest.mark.parametrize(
    ("events", "gives_up"),
    [
        pytest.param([*BOTH, ("disconnect", 1), *BLIP], True, id="one stays down"),
        pytest.param([("connect", 0), *BLIP], True, id="one never connects"),
        pytest.param([*BOTH, *BLIP], False, id="it comes back"),
        pytest.param(BOTH[::-1], False, id="they connect out of order"),
    ],
)
async def test_one_shard_that_is_down_too_long_ends_the_connection(events, gives_up):
    assert await gives_up_after(*events) == gives_up


async def test_with_more_shards_one_that_is_down_is_given_longer():
    almost = SHARDS * SHARD_TIMEOUT_SECONDS - 1
    assert not await gives_up_after(*BOTH, ("disconnect", 1), seconds=almost)


@pytest.mark.parametrize("tries", [MAX_FAILURES - 1, MAX_FAILURES])
async def test_a_shards_failures_are_counted_whatever_the_others_do(tries):
    events = [("disconnect", 1), *BLIP] * tries
    assert await gives_up_after(*BOTH, *events, seconds=0) == (tries == MAX_FAILURES)


@pytest.mark.parametrize("shards", [1, 2, 4, 16, 64])
@pytest.mark.parametrize(
    "uptimes",
    [[0], [121], [SHARD_TIMEOUT_SECONDS], [121, 0, 0, 0, 0, 0], [DAY, *[0] * 1000]],
    ids=["at once", "just stable", "one shard down", "in bursts", "after a good day"],
)
def test_no_day_of_restarts_comes_near_discords_thousand_sessions(shards, uptimes):
    backoff, starts, runs = RestartBackoff(), [0], cycle(uptimes)
    while starts[-1] < 3 * DAY:
        uptime = next(runs)
        starts.append(starts[-1] + uptime + backoff.next_pause(uptime, shards))
    busiest_day = max(bisect_right(starts, at + DAY) - index for index, at in enumerate(starts))
    assert busiest_day * shards <= 820


@pytest.mark.parametrize("shards", [0, 1, 8])
def test_the_first_restarts_are_quick_and_a_stable_run_makes_them_so_again(shards):
    backoff = RestartBackoff()
    pauses = [backoff.next_pause(uptime, shards) for uptime in [0] * 9 + [DAY]]
    assert pauses == [1, 2, 4, 8, 16, 32, 64, 120, 120, 1]
