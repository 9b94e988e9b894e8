"""Each shard is heard from by itself."""

import math

import discord
import pytest

from bot import create_bot
from tests.club import only_virtual_time


@pytest.fixture
def simcord_bot(settings, fixed_luck):
    with only_virtual_time():
        yield create_bot(settings, shard_count=2)


async def tell_bot(club, event, value):
    with club.env._bot_scope():
        club.env.bot.dispatch(event, value)
    await club.env.settle()


async def reconnect(club):
    await tell_bot(club, "shard_disconnect", 0)
    await tell_bot(club, "shard_resumed", 0)


async def crash(club):
    club.env.bot.is_ready = lambda: False  # so it notes nothing as it stops
    await club.stop()
    await club.env.restart_bot(create_bot(club.settings, shard_count=2))


@pytest.mark.slow
@pytest.mark.parametrize("outage", [reconnect, crash])
async def test_a_silent_shard_gets_its_time_back_though_another_was_heard(
    club, monkeypatch, outage
):
    latencies = {0: 0.031, 1: 0.032}
    shown = property(lambda _: list(latencies.items()))
    monkeypatch.setattr(discord.AutoShardedClient, "latencies", shown)
    guild = club.env.create_guild("on 0", shard_id=0)
    people = [guild.add_member(club.env.create_user(name)) for name in ("eve", "fay")]
    await club.game(*people, channel=guild.create_text_channel("cards"))
    await club.wait(10)
    await tell_bot(club, "socket_raw_receive", "{}")
    await club.wait(60)
    latencies |= {0: math.inf, 1: 0.033}  # as discord.py has it once a socket has closed
    await tell_bot(club, "socket_raw_receive", "{}")

    await outage(club)

    await club.wait(79)
    assert club.steps() == 0
    await club.wait(2)
    assert club.steps() > 0
