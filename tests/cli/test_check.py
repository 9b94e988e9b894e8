"""`crazy-eights check`, as a process of its own against the loopback server."""

import pytest

from tests.gateway import hosted_club
from tests.wire import Limits, Mischief

pytestmark = pytest.mark.slow

KINDS = 7
SKIP_A_MINUTE_OF_A_LONG_SLEEP = """
import asyncio
sleep = asyncio.sleep
async def skip(seconds):
    loop = asyncio.get_running_loop()
    if seconds > 60:
        loop.time = lambda now=loop.time: now() + 60
    await sleep(seconds)
asyncio.sleep = skip
"""


@pytest.fixture
async def club(tmp_path):
    async with hosted_club(tmp_path) as club:
        yield club


async def test_each_kind_of_message_is_posted_edited_and_deleted(club, tmp_path):
    link = f"https://discord.com/channels/{club.guild.id}/{club.channel.id}"
    status, output = await club.command("check", "--channel", link)
    assert status == 0 and output.count(": posted, edited, deleted\n") == KINDS, output
    assert "Emojis: 57 of 57" in output and output.endswith("accepted everything.\n")
    assert not club.messages() and not list(tmp_path.glob("*-lock"))
    hand, *_, emojis = club.requests_since(0, "POST", "/messages")
    assert str(hand.json).count("c8:play:") == 16 and str(emojis.json).count("<:") == 57


async def test_what_discord_refuses_is_named_and_the_rest_is_still_tried(club):
    club.server.mischief += [
        Mischief("POST", "/applications/*/emojis", status=429, retry_after=600),
        Mischief("PATCH", "/channels/*", status=400),
        Mischief("DELETE", "/channels/*", status=403),
    ]
    status, output = await club.command("check", "--channel", str(club.channel.id))
    assert status == 1 and output.count(": posted, edited, deleted\n") == KINDS - 1, output
    assert "Emojis: 0 of 57 uploaded; Discord limits uploads" in output
    assert "hand: posted, REFUSED to edit (No, code 0), REFUSED to delete" in output


@pytest.mark.parametrize(
    ("channel", "code", "said"), [("cards", 2, "id or its link"), ("5", 1, "can't see channel 5")]
)
async def test_a_wrong_channel_is_one_sentence(club, channel, code, said):
    status, output = await club.command("check", "--channel", channel)
    assert status == code and said in output and output.count("\n") == 1


async def test_emojis_are_uploaded_until_a_long_limit_is_used_up(club):
    club.prelude = SKIP_A_MINUTE_OF_A_LONG_SLEEP
    club.server.limits, club.server.latency = Limits(usual=(50, 300), slow=(5, 300)), 0.025
    status, output = await club.command("check", "--channel", str(club.channel.id))
    assert status == 0 and "Emojis: 5 of 57 uploaded; Discord limits uploads" in output, output
