"""What gives way when there is more to send than Discord allows, and the limits on tables."""

import pytest

from cogs.common.delivery import limiter
from tests.club import cards_in, moves, privately, text
from tests.engine.support import position
from tests.leaks import presses

HEARTS = ["2H 3H 4H 5H 2S 3S", "9H 10H JH QH 2C 3C"]


@pytest.fixture
def four_tables(club):
    """Ann is to move at each, and the bot has no tokens and one request a second."""

    async def deal():
        channels = [club.guild.create_text_channel(f"room-{number}") for number in range(4)]
        tables = []
        for channel in channels:
            tables.append(await club.game(club.ann, club.bob, channel=channel))
            club.revoke_tokens(tables[-1])
            await club.rig(position("7H", HEARTS))
        await club.wait(2)
        limiter.REQUESTS_A_SECOND = 1  # the club's own patch puts it back
        return channels, tables

    return deal


def steps_shown(tables):
    return [presses(table)[0].step for table in tables]


async def test_tables_wait_oldest_first_and_skip_to_the_newest_state_while_hands_do_not_wait(
    club, four_tables
):
    channels, tables = await four_tables()
    for number in (3, 1, 0, 2):
        await club.move(club.ann, channels[number])
        assert moves(club.hand(club.bob, channels[number]))
    await club.move(club.bob, channels[0])

    assert steps_shown(tables) == [0, 0, 0, 1]
    for expected in ([0, 1, 0, 1], [2, 1, 0, 1], [2, 1, 1, 1]):
        await club.wait(1.01)
        assert steps_shown(tables) == expected


async def test_after_a_few_at_once_tables_go_at_an_even_pace(club, four_tables, monkeypatch):
    channels, tables = await four_tables()
    limiter.REQUESTS_A_SECOND = 4
    monkeypatch.setattr(limiter, "TABLES_AT_ONCE", 2)
    for channel in channels:
        await club.move(club.ann, channel)
    for expected in ([1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 1]):
        assert steps_shown(tables) == expected
        await club.wait(0.26)


async def test_a_ping_goes_ahead_of_tables_that_have_waited_longer(club, four_tables):
    channels, tables = await four_tables()
    await club.wait(27.5)
    for channel in channels[:3]:
        await club.move(club.ann, channel)
    await club.wait(1.01)
    assert "your turn" in text(club.pings(club.ann, channels[3])[0])
    assert steps_shown(tables) == [1, 0, 0, 0]


async def test_a_person_can_sit_at_only_so_many_tables(club, monkeypatch):
    monkeypatch.setattr("services.seat_claims.MOST_SEATS_A_PERSON", 2)
    den, hall = map(club.guild.create_text_channel, ("den", "hall"))
    alone = await club.lobby(club.ann, houses=1)
    await club.lobby(club.ann, channel=den)
    await club.restart()
    assert "limit of 2 games" in privately(await club.slash(club.ann, "start", hall))
    assert "limit of 2 games" in privately(
        await club.press(club.ann, await club.lobby(club.bob, channel=hall), "join")
    )
    hand = (await club.press(club.ann, alone, "start")).response
    [(drawn_unasked,)] = club.sql("SELECT COUNT(*) FROM moves WHERE mover = 'table'")
    assert cards_in(hand) == 7 + drawn_unasked

    await club.leave(club.ann, den)
    assert not (await club.lobby(club.ann, channel=hall)).ephemeral


async def test_a_server_can_have_only_so_many_tables(club, monkeypatch):
    monkeypatch.setattr("services.seat_claims.MOST_TABLES_A_SERVER", 2)
    await club.lobby(club.ann)
    await club.slash(club.bob, "challenge")
    await club.restart()
    assert "limit of 2 open games" in privately(await club.slash(club.cat, "start"))
    await club.leave(club.bob)
    assert not (await club.lobby(club.cat)).ephemeral


async def test_games_in_direct_messages_do_not_share_a_servers_limit(club, monkeypatch):
    monkeypatch.setattr("services.seat_claims.MOST_TABLES_A_SERVER", 2)
    for who in (club.ann, club.bob, club.cat):
        await who.user.slash("eights challenge")
    assert club.endings() == [None] * 3
