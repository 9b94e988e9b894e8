"""Rate limits that last for minutes, through discord.py's real HTTP client."""

import discord
import pytest

from tests.club import EMOJIS
from tests.leaks import presses
from tests.wire import Limits, Mischief, until, wired_club


@pytest.fixture
async def club(settings, fixed_luck, monkeypatch):
    monkeypatch.setattr("bot.CLOSING_SECONDS", 0.1)
    async with wired_club(settings, monkeypatch) as club:
        yield club


async def open_in_threads(club, *people):
    for count, who in enumerate(people, 1):
        await club.slash(who, "start", thread=True)
        await until(lambda n=count: sum(len(club.tables(x)) for x in places(club)) == n)


def places(club):
    return [club.channel, *club.threads()]


async def test_every_table_gets_its_thread_while_a_long_limit_has_requests_left(club, monkeypatch):
    monkeypatch.setattr("cogs.threads.threads.TABLE_PATIENCE_SECONDS", 30)
    club.server.limits = Limits()
    await open_in_threads(club, club.ann, club.bob, club.cat)
    assert [len(club.tables(place)) for place in places(club)] == [0, 1, 1, 1]


async def test_no_thread_is_asked_for_while_an_earlier_one_is_waiting(club, monkeypatch):
    monkeypatch.setattr("cogs.threads.threads.TABLE_PATIENCE_SECONDS", 0.1)
    asked, create = [], discord.TextChannel.create_thread

    def counted(channel, **options):
        asked.append(options)
        return create(channel, **options)

    monkeypatch.setattr("discord.TextChannel.create_thread", counted)
    club.server.limits = Limits(slow=(1, 300))
    await open_in_threads(club, club.ann, club.bob, club.cat)
    assert len(club.tables()) == 3 and len(asked) == 1 and not club.server.limits.refused


async def test_a_long_refusal_of_a_thread_is_not_waited_out(club, monkeypatch):
    monkeypatch.setattr("cogs.threads.threads.TABLE_PATIENCE_SECONDS", 60)
    club.server.mischief.append(Mischief("POST", "*/threads", status=429, retry_after=300))
    await open_in_threads(club, club.ann, club.bob)
    assert [len(club.tables(place)) for place in places(club)] == [1, 1]


@pytest.mark.slow
async def test_a_table_is_edited_in_place_while_a_long_limit_has_requests_left(club):
    club.server.limits = Limits(usual=(50, 300))
    table = await club.game(club.ann, club.bob, rules="penalty")
    await until(lambda: table.attachments)
    club.revoke_tokens(table)
    for _ in range(3):
        await until(lambda: club.on_turn(club.ann, club.bob))
        await club.move(club.on_turn(club.ann, club.bob))
    await until(lambda: max(one.step for one in presses(table)) == club.steps())
    assert [one.id for one in club.tables()] == [table.id]


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "uploaded"), [((50, 300), 50), ((50, 1), EMOJIS)])
async def test_emojis_are_uploaded_as_far_as_their_limit_allows(club, limit, uploaded):
    emojis = club.env.backend.application_emojis
    club.server.limits = Limits(slow=limit)
    club.server.latency = 0.025  # which keeps them under 50 a second
    table = await club.game(club.ann, club.bob)
    await until(lambda: table.attachments and club.hand(club.ann))
    emojis.clear()
    club.server.mischief.append(Mischief("POST", "/interactions/*", status=400, code=50035))
    await club.press(club.ann, club.hand(club.ann), "refresh")
    await until(lambda: len(emojis) == uploaded)
    assert not club.server.limits.refused
