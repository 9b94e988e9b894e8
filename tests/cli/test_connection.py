"""Each of several shards is given its own time and tries."""

import asyncio
from contextlib import suppress
from unittest.mock import AsyncMock, Mock

import pytest

from cli.connection import MOST_FAILURES, Connection, GatewayDown

PATIENCE = 0.05


async def gives_up_after(*events):
    """Each event is a name and one of two shards."""
    listeners = {}

    async def connect():
        for name, shard_id in events:
            await listeners[f"on_shard_{name}"](shard_id)
        await asyncio.Event().wait()

    bot = Mock(shard_count=2, shards={}, connect=connect, close=AsyncMock())
    bot.add_listener = lambda listener, name: listeners.update({name: listener})
    try:
        with suppress(TimeoutError):
            await asyncio.wait_for(Connection(bot).hold(), 6 * PATIENCE)
    except GatewayDown:
        return True
    return False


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
async def test_one_shard_that_is_down_too_long_ends_the_connection(monkeypatch, events, gives_up):
    monkeypatch.setattr("cli.connection.PATIENCE_SECONDS", PATIENCE)
    assert await gives_up_after(*events) == gives_up


@pytest.mark.parametrize("tries", [MOST_FAILURES - 1, MOST_FAILURES])
async def test_a_shards_failures_are_counted_whatever_the_others_do(tries):
    events = [("disconnect", 1), *BLIP] * tries
    assert await gives_up_after(*BOTH, *events) == (tries == MOST_FAILURES)
