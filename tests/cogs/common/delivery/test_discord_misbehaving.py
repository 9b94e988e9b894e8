import logging
from pathlib import Path

import pytest

from tests.club import alt_text, buttons, cards_in, moves, privately, text
from tests.cogs.common.delivery.support import HEARTS, chat, deny


async def test_a_hand_open_for_twenty_minutes_still_works_and_the_table_carries_on(
    club, two_at_a_table
):
    table = await two_at_a_table("7H", HEARTS, pace="relaxed")
    await club.wait(20 * 60)
    mark = len(club.env.http_requests)
    await club.move(club.ann)
    assert "**bob**'s turn" in text(table)
    assert not club.requests_since(mark, under="/webhooks/")
    await club.press(club.bob, club.hand(club.bob), "refresh")
    assert moves(club.hand(club.bob))


@pytest.mark.slow
@pytest.mark.parametrize(("status", "code"), [(404, 10008), (404, 10015), (401, 50027)])
async def test_a_dismissed_hand_or_dead_token_is_tried_once(club, two_at_a_table, status, code):
    table = await two_at_a_table("7H", HEARTS)
    hand = club.edits_of(club.hand(club.bob), "token")
    club.env.inject_error("PATCH", hand, status=status, code=code, times=None)
    mark = len(club.env.http_requests)
    await club.move(club.ann)
    await club.wait(85)
    to_the_table = club.requests_since(mark, under=club.edits_of(table, "token"))
    others = [x for x in club.requests_since(mark, under="/webhooks/") if x not in to_the_table]
    assert [one.path for one in others] == [hand]
    assert moves((await club.press(club.bob, table, "hand")).response)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["move", "hand"])
@pytest.mark.parametrize("bulk", [False, True])
async def test_a_deleted_table_is_posted_again_at_the_next_move_or_hand(
    club, two_at_a_table, how, bulk
):
    table = await two_at_a_table("7H", HEARTS)
    if bulk:
        club.env.backend.bulk_delete_messages(club.channel.id, [table.id])
    else:
        club.env.backend.delete_message(club.channel.id, table.id)
    await club.env.settle()
    assert not club.tables()
    await (club.move(club.ann) if how == "move" else club.slash(club.ann, "hand"))
    [again] = club.tables()
    assert club.sql("SELECT message_id FROM tables") == [(again.id,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("status", "code"), [(404, 10008), (400, 50083), (429, 30046), (400, 30046)]
)
async def test_a_table_that_cannot_be_edited_is_posted_again(
    club, two_at_a_table, way, status, code
):
    table = await two_at_a_table("7H", HEARTS)
    club.env.inject_error("PATCH", club.only_way_to(table, way), status=status, code=code)
    await club.move(club.ann)
    assert club.table().id != table.id and "**bob**'s turn" in text(club.table())
    assert len(club.tables()) == 1 or code == 10008


@pytest.mark.slow
async def test_a_buried_table_moves_down_silently_and_leaves_no_twin(club, two_at_a_table):
    table = await two_at_a_table("7H", HEARTS)
    await chat(club, 10)
    await club.move(club.ann)
    assert club.table().id == table.id

    await chat(club, 1)
    await club.move(club.bob)
    [moved] = club.tables()
    assert moved.id == club.messages()[-1].id and moved.flags.silent

    await chat(club, 11)
    await club.move(club.ann)
    assert club.table().id == moved.id
    await club.wait(60)
    await club.move(club.bob)
    assert club.table().id != moved.id


async def test_a_game_against_the_house_never_moves_down(club):
    table = (await club.slash(club.ann, "challenge")).response
    await chat(club, 20)
    await club.play(club.ann, until=lambda: club.steps() > 6)
    assert [one.id for one in club.tables()] == [table.id]


async def test_a_press_on_a_superseded_table_retires_it(club, two_at_a_table):
    old = await two_at_a_table("7H", HEARTS)
    await chat(club, 11)
    club.env.inject_error("DELETE", club.edits_of(old, "token"), status=500)
    await club.move(club.ann)
    assert len(club.tables()) == 2
    assert moves((await club.press(club.bob, old, "hand")).response)
    assert old.id not in [one.id for one in club.tables()]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["start", "challenge"])
@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("send_messages", "Send Messages"),
        ("attach_files", "Attach Files"),
        ("view_channel", "View"),
    ],
)
async def test_a_missing_permission_is_named_before_a_table_opens(club, command, permission, name):
    deny(club, **{permission: True})
    assert f"**{name}" in privately(await club.slash(club.ann, command))
    assert not club.sql("SELECT * FROM tables")


async def test_a_thread_needs_its_own_permission(club):
    thread = club.thread()
    deny(club, send_messages_in_threads=True)
    assert "Send Messages in Threads" in privately(await club.slash(club.ann, "start", thread))


async def test_hands_work_on_without_permissions_and_the_table_catches_up_after(
    club, two_at_a_table
):
    table = await two_at_a_table("7H", HEARTS)
    club.revoke_tokens(table)
    deny(club, view_channel=True)
    mark = len(club.env.http_requests)
    await club.play(club.ann, club.bob, until=lambda: club.steps() == 4)
    await club.wait(60)
    assert club.steps() == 4 and len(club.requests_since(mark, under="/channels/")) == 1

    club.env.backend.delete_overwrite(club.channel.id, club.env.backend.bot_user.id)
    await club.move(club.ann)
    assert "ann has 4 cards" in alt_text(table)


async def test_without_attach_files_the_table_goes_on_as_text(club, two_at_a_table):
    table = await two_at_a_table("7H", HEARTS)
    deny(club, attach_files=True)
    await club.move(club.ann)
    assert "**bob**'s turn" in text(table) and not table.attachments


async def test_a_refused_edit_is_not_tried_again_and_again(club, two_at_a_table):
    club.revoke_tokens(await two_at_a_table("7H", HEARTS))
    club.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    mark = len(club.env.http_requests)
    await club.move(club.ann)
    await club.wait(2 * 24 * 3600)
    await club.restart()
    assert club.endings() == ["deserted"]
    assert len(club.requests_since(mark, under="/channels/")) == 1


async def test_a_table_in_a_locked_thread_waits_and_goes_on_when_it_is_unlocked(club):
    thread = club.thread()
    await club.game(club.ann, club.bob, channel=thread)
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    mark = len(club.env.http_requests)
    await club.wait(3600)
    assert club.steps() == 0 and not club.requests_since(mark)

    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": False})
    await club.wait(89)
    assert club.steps() == 0
    await club.wait(2)
    assert club.steps() > 0


async def test_a_thread_found_to_be_locked_stops_the_clock_and_the_requests(
    club, two_at_a_table, way
):
    edits = club.only_way_to(await two_at_a_table("7H", HEARTS), way)
    club.env.inject_error("PATCH", edits, status=400, code=50083, times=None)
    club.env.inject_error("POST", "/channels/*", status=403, code=160005, times=None)
    mark = len(club.env.http_requests)
    await club.move(club.ann)
    await club.wait(3600)
    tried = [x for x in club.requests_since(mark) if x.path == edits or "/channels/" in x.path]
    assert club.steps() == 1 and [one.method for one in tried] == ["PATCH", "POST"]


async def test_deleting_a_thread_or_its_channel_closes_its_table(club):
    first, second = club.thread(), club.thread()
    await club.game(club.ann, club.bob, channel=first)
    await club.game(club.ann, club.bob, channel=second)
    club.env.backend.delete_channel(first.id)
    await club.env.settle()
    assert club.endings() == ["channel_deleted", None]
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert club.endings() == ["channel_deleted"] * 2


@pytest.mark.slow
@pytest.mark.parametrize("status", [429, 500, 503])
async def test_the_table_catches_up_after_a_failed_edit(club, two_at_a_table, way, status):
    table = await two_at_a_table("7H", HEARTS)
    club.env.inject_error("PATCH", club.only_way_to(table, way), status=status, times=2)
    assert cards_in((await club.move(club.ann)).response) == 6
    assert "**ann**'s turn" in text(table)
    await club.wait(41)
    assert "**bob**'s turn" in text(table)


@pytest.mark.slow
@pytest.mark.parametrize(("status", "code"), [(500, 0), (404, 10062), (400, 40060)])
async def test_a_move_stands_when_its_answer_fails(club, two_at_a_table, allowed, status, code):
    table = await two_at_a_table("7H", HEARTS)
    club.env.inject_error("POST", "/interactions/*", status=status, code=code)
    allowed.unanswered = 1
    await club.move(club.ann)
    assert club.steps() == 1 and "**bob**'s turn" in text(table)
    assert cards_in(club.hand(club.ann)) == 6


async def test_a_table_whose_first_answer_fails_is_posted_anyway(club, allowed):
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    allowed.unanswered = 1
    await club.slash(club.ann, "challenge")
    assert moves((await club.press(club.ann, club.table(), "hand")).response)


async def test_an_unexpected_error_gives_an_apology_and_a_traceback_with_the_tables_id(
    club, two_at_a_table, allowed, monkeypatch, caplog
):
    await two_at_a_table("7H", HEARTS)
    allowed.errors = 1
    with monkeypatch.context() as patch:
        patch.setattr("engine.table.play.make_move", lambda *args: Path("no such file").read_text())
        assert privately(await club.move(club.ann)).startswith("Sorry")
    [logged] = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "table 1" in logged.getMessage() and logged.exc_info[0] is FileNotFoundError
    await club.move(club.ann)
    assert club.steps() == 1


async def test_a_locked_table_waits_through_reconnections_and_is_deserted_in_the_end(club):
    thread = club.thread()
    await club.game(club.ann, club.bob, channel=thread)
    club.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    for event in ("shard_disconnect", "shard_resumed") * 3:
        with club.env._bot_scope():
            club.env.bot.dispatch(event, 0)
        await club.wait(600)
    assert club.steps() == 0 and club.endings() == [None]
    await club.wait(24 * 3600)
    assert club.steps() == 0 and club.endings() == ["deserted"]


@pytest.mark.slow
async def test_a_press_repairs_a_table_that_could_not_be_edited_when_it_ended(club):
    table = await club.game(club.ann, club.bob, rules="casual")
    for way in ("token", "channel"):
        club.env.inject_error(
            "PATCH", club.edits_of(table, way), status=403, code=50013, times=None
        )
    await club.play(club.ann, club.bob)
    club.env.backend.faults.clear()
    assert "wins!" not in text(table)
    assert "has ended" in privately(await club.press(club.bob, table, "hand"))
    assert "wins!" in text(table)


async def test_a_refusal_is_still_told_when_the_question_it_would_replace_is_gone(club):
    await club.game(club.ann, club.bob)
    more = (await club.press(club.ann, club.hand(club.ann), "more")).response
    question = (await club.press(club.ann, more, "exit")).response
    await club.end_as_moderator()
    answer = club.send_press(club.ann, question, buttons(question, "quit")[0])
    club.env.backend.delete_message(club.channel.id, question.id)
    await club.env.settle()
    assert answer.response and "has just changed" in privately(answer)
