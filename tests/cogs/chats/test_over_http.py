"""A game in a chat, through discord.py's real HTTP client."""

import logging

import pytest

from tests.chats import Chats
from tests.club import moves
from tests.cogs.chats.support import go_to, is_current, long_game
from tests.wire import Mischief, until, wired_club


@pytest.fixture
async def club(settings, fixed_luck, monkeypatch, caplog):
    async with wired_club(settings, monkeypatch) as club:
        yield club
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.mark.slow
async def test_a_deleted_table_comes_back_as_a_follow_up_with_its_picture(club):
    chats = Chats(club.env)
    go_to(club, chats, "group")
    first = await long_game(club)
    await until(lambda: first._message.attachments)
    club.env.backend.delete_message(first.channel_id, first.id)
    club.server.mischief.append(Mischief("POST", "/webhooks/*", status=429, retry_after=0.1))
    for _ in range(4):
        await until(lambda: any(moves(club.hand(who)) for who in (club.ann, club.bob)))
        await club.move(club.on_turn(club.ann, club.bob))
    await until(lambda: club.tables() and is_current(club, club.table()))
    assert club.table()._message.attachments
    assert not chats.refused
    assert not [one for one in club.server.requests if one[1].startswith("/channels/")]
