"""A public table is edited through a token while it has one, and otherwise through its channel."""

import pytest

from cogs.common.delivery.tokens import TOKEN_SECONDS
from cogs.common.public_message import BURIED_UNDER, RENEW_TOKEN_SECONDS
from tests.club import buttons, cards_in, moves, privately, text
from tests.cogs.common.delivery.support import HEARTS, chat, deny
from tests.engine.support import position


@pytest.fixture
async def table(two_at_a_table):
    return await two_at_a_table("7H", HEARTS, pace="relaxed")


async def way_of_the_next_move(club, table):
    """How it reached the table."""
    mark = len(club.env.http_requests)
    await club.move(club.on_turn(club.ann, club.bob))
    assert buttons(table, "hand")[0].step == club.steps()
    ways = {club.edits_of(table, way): way for way in ("token", "channel")}
    return [ways[one.path] for one in club.requests_since(mark, "PATCH") if one.path in ways]


@pytest.mark.parametrize("opened_by", ["start", "challenge", "solo"])
async def test_a_whole_game_on_a_live_token_makes_no_edit_through_the_channel(club, opened_by):
    ann, bob = club.ann, club.bob
    if opened_by == "start":
        table = await club.game(ann, bob, rules="casual")
    elif opened_by == "challenge":
        table = (await club.slash(ann, "challenge", opponent=bob, rules="casual")).response
        await club.press(bob, table, "accept")
    else:
        table = (await club.slash(ann, "challenge", rules="casual")).response
    await club.play(ann, bob)
    assert "wins!" in text(table) and table.attachments
    assert not club.requests_since(0, "PATCH", "/channels/")


async def test_after_fifteen_minutes_the_channel_is_used_and_the_token_is_not_tried(club, table):
    await club.wait(TOKEN_SECONDS - 5)
    assert await way_of_the_next_move(club, table) == ["token"]
    await club.wait(5)
    assert await way_of_the_next_move(club, table) == ["channel"]


async def test_after_a_restart_the_channel_is_used_until_the_table_is_pressed(club):
    table = await club.game(club.ann, club.bob, rules="penalty")
    await club.restart()
    for who in (club.ann, club.bob):
        await club.slash(who, "hand")
    assert await way_of_the_next_move(club, table) == ["channel"]
    await club.press(club.bob, table, "hand")
    assert await way_of_the_next_move(club, table) == ["token"]


@pytest.mark.parametrize(
    ("status", "code"), [(404, 10015), (401, 50027), (403, 50001), (403, 50013)]
)
async def test_a_refused_token_is_tried_once_and_the_channel_takes_over(club, table, status, code):
    edits = club.edits_of(table, "token")
    club.env.inject_error("PATCH", edits, status=status, code=code, times=None)
    assert await way_of_the_next_move(club, table) == ["token", "channel"]
    assert await way_of_the_next_move(club, table) == ["channel"]


async def test_a_press_on_a_table_with_a_fresh_token_is_answered_in_one_request(club, table):
    await club.wait(RENEW_TOKEN_SECONDS - 1)
    answer = await club.press(club.bob, table, "hand")
    assert cards_in(answer.response) == 7 and not answer.deferred and not answer.followups


@pytest.mark.parametrize(
    ("name", "verb", "said"),
    [
        ("bob", "hand", "7 cards"),
        ("bob", "more", ""),
        ("cat", "help", "Fingerprint"),
        ("cat", "hand", "seat"),
    ],
    ids=["hand", "panel", "onlooker", "refusal"],
)
async def test_a_press_renews_an_old_token_and_its_one_answer_is_private(
    club, table, name, verb, said
):
    await club.wait(TOKEN_SECONDS - 60)
    shown, before = text(table), {one.id for one in club.messages()}
    mark = len(club.env.http_requests)
    answer = await club.press(getattr(club, name), table, verb)
    assert said in privately(answer)
    assert {one.id for one in club.messages()} - before == {answer.response.id}
    assert text(table) == shown and not club.requests_since(mark, "PATCH")
    await club.wait(TOKEN_SECONDS - 60)
    assert await way_of_the_next_move(club, table) == ["token"]
    assert not club.requests_since(0, "PATCH", "/channels/")


async def test_a_hand_that_came_with_a_new_token_is_edited_and_removed_apart_from_the_table(
    club, table
):
    await club.wait(RENEW_TOKEN_SECONDS + 1)
    hand = (await club.press(club.bob, table, "hand")).response
    await club.move(club.ann)
    assert moves(hand) and not moves(table) and "**bob**'s turn" in text(table)
    await club.press(club.bob, table, "hand")
    assert hand.id not in [one.id for one in club.messages()]
    assert [one.id for one in club.tables()] == [table.id]


async def test_a_press_whose_follow_up_fails_leaves_the_table_as_it_is(club, table):
    await club.wait(RENEW_TOKEN_SECONDS + 1)
    shown = text(table)
    club.env.inject_error("POST", "/webhooks/*", status=500)
    await club.press(club.bob, table, "hand")
    assert text(table) == shown
    assert await way_of_the_next_move(club, table) == ["token"]


async def test_a_deletion_that_only_the_token_finds_brings_the_table_back(club, table):
    del club.env.backend.messages[club.channel.id][table.id]  # with no event
    await club.move(club.ann)
    [again] = club.tables()
    assert again.id != table.id and "**bob**'s turn" in text(again)
    assert await way_of_the_next_move(club, again) == ["channel"]


async def test_a_buried_table_moves_down_and_a_press_gives_the_new_one_a_token(club, table):
    await chat(club, BURIED_UNDER + 1)
    await club.move(club.ann)
    [moved] = club.tables()
    assert moved.id != table.id and moved.flags.silent and moved.attachments
    assert await way_of_the_next_move(club, moved) == ["channel"]
    await club.press(club.bob, moved, "hand")
    assert await way_of_the_next_move(club, moved) == ["token"]


async def test_a_table_goes_on_without_permissions_while_its_token_lasts(club, table):
    deny(club, view_channel=True, send_messages=True)
    assert await way_of_the_next_move(club, table) == ["token"]
    await club.wait(TOKEN_SECONDS)
    mark = len(club.env.http_requests)
    for who in (club.bob, club.ann):
        await club.press(who, club.hand(who), "refresh")
        await club.move(who)
    assert club.steps() == 3 and len(club.requests_since(mark, "PATCH", "/channels/")) == 1
    assert buttons(table, "hand")[0].step == 1


@pytest.fixture
async def thread(club):
    """With a table whose token is live, and ann to move."""
    thread = club.thread()
    await club.game(club.ann, club.bob, channel=thread)
    await club.rig(position("7H", HEARTS))
    return thread


async def test_a_live_token_is_not_used_in_a_locked_thread_and_is_again_once_unlocked(club, thread):
    table, backend = club.table(thread), club.env.backend
    backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await club.env.settle()
    mark = len(club.env.http_requests)
    await club.press_anyway(club.ann, club.hand(club.ann, thread), "c8:play:1:0:2H")
    await club.wait(120)
    assert club.steps() == 1 and "**ann**'s turn" in text(table)

    backend.edit_channel(thread.id, {}, thread_metadata={"locked": False})
    await club.env.settle()
    assert "**bob**'s turn" in text(table)
    assert not club.requests_since(mark, "PATCH", "/channels/")


async def test_a_token_that_finds_its_thread_locked_stops_the_clock(club, thread):
    table = club.table(thread)
    for way in ("token", "channel"):
        club.env.inject_error("*", club.edits_of(table, way), status=403, code=160005, times=None)
    mark = len(club.env.http_requests)
    await club.move(club.ann, thread)
    await club.wait(3600)
    assert club.steps() == 1
    for way in ("token", "channel"):
        assert len(club.requests_since(mark, under=club.edits_of(table, way))) == 1


async def test_a_token_that_finds_its_thread_archived_has_the_table_posted_anew(club, thread):
    old = club.table(thread)
    club.env.inject_error("PATCH", club.edits_of(old, "token"), status=400, code=50083, times=None)
    await club.move(club.ann, thread)
    [new] = club.tables(thread)
    assert new.id != old.id and "**bob**'s turn" in text(new)


async def test_a_deleted_channel_closes_its_table_and_its_token_is_not_tried(club, table):
    edits, mark = club.edits_of(table, "token"), len(club.env.http_requests)
    await club.unheard_if(False, club.env.backend.delete_channel, club.channel.id)
    await club.wait(3600)
    assert club.endings() == ["channel_deleted"] and not club.requests_since(mark, under=edits)


async def test_a_token_that_finds_its_channel_gone_closes_the_table(club, table):
    for way in ("token", "channel"):
        club.env.inject_error("*", club.edits_of(table, way), status=404, code=10003, times=None)
    await club.move(club.ann)
    assert club.endings() == ["channel_deleted"]


async def test_a_resigned_solo_game_is_removed_even_if_its_token_has_died(club):
    table = (await club.slash(club.ann, "challenge")).response
    club.env.inject_error("*", club.edits_of(table, "token"), status=401, code=50027, times=None)
    await club.leave(club.ann)
    assert club.endings() == ["resigned"] and not club.public()
