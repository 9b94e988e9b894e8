"""More of its tournaments' tables than a channel can keep up to date without tokens."""

import pytest

from cogs.play.table_messages import MOST_WITHOUT_A_TOKEN
from tests.club import buttons, moves, text
from tests.game_night import Night

TABLES = MOST_WITHOUT_A_TOKEN + 2


def shown(club):
    """The public messages, by table id."""
    messages = {buttons(one, "help", "details")[0].id: one for one in club.tables()}
    assert len(messages) == len(club.tables())
    return messages


def players(night, table_id):
    names = night.club.sql(
        "SELECT name FROM seats JOIN players ON key = player_key WHERE table_id = ?", table_id
    )
    return [who for who in night.people if (who.name,) in names]


async def begin(club, tables, first=0):
    night = Night(club, 0)
    night.people = [club.member(f"p{first + number:02}") for number in range(2 * tables)]
    await night.begin(rules="casual", table_size=2, rounds=1, threads=False)
    return night


@pytest.fixture
async def night(club):
    night = await begin(club, TABLES)
    assert list(shown(club)) == list(range(1, MOST_WITHOUT_A_TOKEN + 1))
    return night


async def test_two_tournaments_post_eight_tables_between_them_and_my_hand_posts_the_rest(club):
    nights = [await begin(club, 5), await begin(club, 5, first=10)]
    assert len(club.sql("SELECT * FROM tables")) == 10 and len(shown(club)) == 8
    for night in nights:
        await night.hands(night.people)
    assert len(shown(club)) == 10 and all(table.attachments for table in club.tables())


async def test_a_table_that_my_hand_posted_is_edited_by_its_token_to_the_end(club, night):
    mark = len(club.env.http_requests)
    hands = await night.hands(players(night, TABLES))
    table = shown(club)[TABLES]
    assert all(hand.ephemeral and hand.id > table.id for hand in hands.values())
    assert not moves(table) and not table._message.ping_user_ids
    await night.play(hands)
    assert "wins!" in text(table) and len(shown(club)) == MOST_WITHOUT_A_TOKEN + 1
    assert not club.requests_since(mark, under=club.edits_of(table, "channel"))


async def test_two_players_who_press_at_once_get_one_table_and_a_hand_each(club, night):
    pair = players(night, TABLES)
    for who in pair:
        ping = night.pings(who)[-1]
        club.send_press(who, ping, buttons(ping, "mine")[0])
    await club.env.settle()
    assert TABLES in shown(club) and all(map(club.hand, pair))


async def test_a_hand_opened_in_another_channel_posts_no_table_there(club, night):
    elsewhere, [who, _] = club.guild.create_text_channel("elsewhere"), players(night, TABLES)
    assert (await club.slash(who, "hand", elsewhere)).response.ephemeral
    assert not club.public(elsewhere) and TABLES not in shown(club)


async def test_a_table_that_was_never_shown_is_not_posted_by_a_restart(club, night):
    await club.restart()
    assert len(shown(club)) == MOST_WITHOUT_A_TOKEN
    await night.hands(players(night, TABLES))
    assert TABLES in shown(club)


async def test_at_a_restart_the_tables_that_lose_their_tokens_take_the_room_first(club, night):
    await night.hands(players(night, TABLES))
    await night.play_round(players(night, 1))
    await club.restart()
    assert TABLES - 1 not in shown(club)


async def test_a_table_that_ends_unshown_is_never_posted(club, night):
    await club.press(club.mod, await club.ask_to_end(club.mod, kind="tournament"), "calloff")
    assert club.endings() == ["moderator"] * TABLES
    mark = len(club.env.http_requests)
    await club.restart()
    await club.wait(3600)
    assert not club.requests_since(mark, "POST", "/channels/")
    assert len(club.sql("SELECT * FROM tables WHERE message_id")) == MOST_WITHOUT_A_TOKEN
    assert not club.sql("SELECT * FROM tables WHERE shown_revision IS NOT revision")
