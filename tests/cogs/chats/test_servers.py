"""A server without the bot may make its answers private, or add it."""

import pytest

from tests.club import privately, text
from tests.cogs.chats.support import is_current, long_game, missed, take_a_turn
from tests.cogs.rematch.support import again, holds_cards, party, score, win


@pytest.mark.parametrize("name", ["play", "start", "challenge"])
@pytest.mark.parametrize("how", ["by permissions", "by the answer", "by a late answer"])
async def test_where_answers_are_private_it_says_so_and_offers_the_bot(
    club, server, name, how, be_slow
):
    server.denied.add(club.ann.id)
    server.shows_denials = how == "by permissions"
    if how == "by a late answer":
        be_slow()
    options = {"opponent": club.bob} if name == "challenge" else {}
    answer = await club.slash(club.ann, name, **options)
    notice = [answer.response, *answer.followups][-1]
    assert "nobody else could see a table" in text(notice) and None not in club.endings()
    await club.press(club.ann, notice, "solo")
    assert holds_cards(club, club.ann) and not club.public()


@pytest.mark.parametrize("shows_denials", [True, False])
async def test_the_table_is_never_posted_for_one_persons_eyes(club, server, shows_denials):
    await long_game(club)
    server.denied.add(club.bob.id)
    server.shows_denials = shows_denials
    await club.restart()
    await club.press(club.bob, club.hand(club.bob), "refresh")
    await club.wait(600)
    assert not missed(club)
    await club.press(club.ann, club.hand(club.ann), "refresh")
    await club.move(club.on_turn(club.ann, club.bob))
    assert is_current(club, club.table())


async def test_a_ping_is_not_sent_by_a_token_that_would_hide_it(club, server):
    server.denied.add(club.bob.id)
    await long_game(club)
    await club.press(club.bob, club.hand(club.bob), "refresh")
    await club.wait(31)
    [ping] = club.pings(club.on_turn(club.ann, club.bob))
    assert not ping.is_ephemeral


async def test_someone_whose_answers_are_private_can_join_a_rematch_but_not_open_one(club, server):
    server.denied.add(club.bob.id)
    await party(club, club.ann, club.bob)
    await win(club, club.bob)
    refused = await club.press(club.bob, club.hand(club.bob), "rematch")
    assert "nobody else could see a table" in privately(refused)
    await again(club, club.ann, club.bob)
    assert holds_cards(club, club.bob)


async def add_the_bot(club, chats, server):
    chats.add_the_bot(server)
    await club.env.settle()


async def test_a_game_goes_on_when_its_server_adds_the_bot(club, chats, server):
    table = await long_game(club)
    await add_the_bot(club, chats, server)
    for restarts in (False, True):
        if restarts:
            await club.restart()
            for who in (club.ann, club.bob):
                await club.press(who, club.hand(who), "refresh")
        for _ in range(15):
            await club.wait(80)
            await take_a_turn(club)
    assert [one.id for one in club.tables()] == [table.id] and is_current(club, table)
    assert club.requests_since(0, "PATCH", "/channels/") and not missed(club)


async def test_the_rematch_then_belongs_to_the_server(club, chats, server):
    await party(club, club.ann, club.bob)
    await add_the_bot(club, chats, server)
    await win(club, club.bob)
    await again(club, club.ann, club.bob)
    await win(club, club.bob)
    places = club.sql("SELECT guild_id FROM results ORDER BY sequence")
    assert places == [(-server.channel.id,), (server.guild.id,)]
    assert score(club.table()) == "bob 2"


async def test_its_settings_need_the_bot(club, server):
    panel = (await club.slash(club.ann, "help")).response
    refused = await club.press_anyway(club.ann, panel, "c8:server:0:0")
    assert "needs a server that has added me" in privately(refused)
