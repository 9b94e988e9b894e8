import pytest

from bot import create_bot
from tests.club import only_virtual_time


@pytest.fixture
def simcord_bot(settings, fixed_luck):
    with only_virtual_time():
        yield create_bot(settings, shard_count=2)


async def test_an_outage_of_one_shard_stops_only_its_own_clocks(club):
    for shard_id in (0, 1):
        guild = club.env.create_guild(f"on {shard_id}", shard_id=shard_id)
        people = [guild.add_member(club.env.create_user(name)) for name in ("eve", "fay")]
        await club.game(*people, channel=guild.create_text_channel("cards"))
    with club.env._bot_scope():
        await club.env.bot.get_shard(0).disconnect()
    await club.wait(91)
    assert club.sql("SELECT DISTINCT table_id FROM moves") == [(2,)]


async def test_strangers_clocks_stop_while_any_shard_is_down(club):
    async def tell_bot(event, shard_id):
        with club.env._bot_scope():
            club.env.bot.dispatch(event, shard_id)
        await club.env.settle()

    for who in (club.ann, club.bob):
        await club.slash(who, "play", anywhere=True)
    await club.wait(6)
    for shard_id in (1, 0):
        await tell_bot("shard_disconnect", shard_id)
        await club.wait(91)
    await tell_bot("shard_resumed", 0)
    await club.wait(91)
    assert "house" not in club.movers()
    await tell_bot("shard_resumed", 1)
    await club.wait(31)
    assert "house" in club.movers()
