"""An evening of games does not fill the channel."""

import json

import pytest
from simcord.components import walk_components

from cogs.play.table_message import FOLD_SECONDS
from engine.table.timing import LOBBY_SECONDS
from tests.club import alt_text, labels, text
from tests.cogs.rematch.support import again, holds_cards, party, play_out, win
from tests.cogs.support import forget


def is_folded(table):
    is_a_line = len(text(table).strip().splitlines()) == 1 and labels(table) == ["More"]
    return is_a_line and not alt_text(table) and not table.attachments


def is_unfolded(table):
    return "Review" in labels(table) and bool(alt_text(table))


async def delete(club, message):
    club.env.backend.delete_message(message.channel_id, message.id)
    await club.env.settle()


@pytest.fixture
async def finished(club):
    """It is played out, so that it replays after a restart."""
    table = await party(club, club.ann, club.bob)
    assert await play_out(club, club.ann, club.bob) == "ann"
    return table


async def test_a_result_folds_in_place_to_its_winner_after_ten_minutes(club, finished):
    await club.wait(FOLD_SECONDS - 1)
    assert is_unfolded(finished)
    await club.wait(2)
    assert is_folded(finished) and "ann wins" in text(finished)
    assert [one.id for one in club.public()] == [finished.id]


async def test_a_result_folds_when_its_rematch_is_dealt_and_not_before(club, finished):
    await again(club, club.ann)
    assert is_unfolded(finished)
    await again(club, club.bob)
    assert is_folded(finished)
    await club.restart()
    assert is_folded(finished)


async def test_a_result_folds_when_its_rematch_is_dealt_after_a_restart(club, finished):
    await again(club, club.ann)
    await club.restart()
    await again(club, club.bob)
    assert is_folded(finished)


async def test_a_game_against_the_bot_folds_at_its_rematch(club):
    table = (await club.slash(club.ann, "challenge", rules="party")).response
    await win(club, club.ann)
    await again(club, club.ann)
    assert is_folded(table)


async def test_a_restart_does_not_put_the_folding_off(club, finished):
    await club.wait(FOLD_SECONDS - 120)
    await club.restart(down_for=60)
    assert is_unfolded(finished)
    await club.wait(61)
    assert is_folded(finished)


async def test_a_result_that_fell_due_while_the_bot_was_down_folds_at_its_start(club, finished):
    await club.restart(down_for=FOLD_SECONDS + 1)
    assert is_folded(finished)


async def test_a_folded_table_is_never_touched_again(club, finished):
    await club.wait(FOLD_SECONDS + 1)
    mark = len(club.env.http_requests)
    await club.restart()
    await club.details(club.cat, finished)
    await again(club, club.ann, club.bob)
    await club.wait(5)
    assert is_folded(finished) and not club.requests_since(mark, under=f"/{finished.id}")


@pytest.mark.parametrize("then", ["time passes", "a restart", "a late restart", "a rematch"])
async def test_a_deleted_result_is_not_posted_again(club, finished, then):
    await delete(club, finished)
    if then == "a rematch":
        await again(club, club.ann, club.bob)
    elif then != "time passes":
        await club.restart(down_for=FOLD_SECONDS + 1 if then == "a late restart" else 0)
    if then != "a rematch":
        await club.wait(FOLD_SECONDS + 1)
    assert not [one for one in club.public() if "ann wins" in text(one)]
    assert club.sql("SELECT shown_revision = revision FROM tables WHERE id = 1") == [(1,)]


async def test_a_result_that_chat_has_buried_folds_where_it_is(club, finished):
    for number in range(15):
        await club.cat.send(club.channel, f"chat {number}")
    await club.wait(FOLD_SECONDS + 1)
    assert is_folded(finished) and [one.id for one in club.tables()] == [finished.id]


async def test_a_forgotten_winner_is_not_named_by_the_fold(club, finished):
    await forget(club, club.ann)
    await club.wait(FOLD_SECONDS + 1)
    assert is_folded(finished) and "ann" not in text(finished)


@pytest.mark.parametrize("ending", ["expired", "closed", "declined"])
async def test_a_table_that_was_never_dealt_ends_as_one_line(club, ending):
    if ending == "declined":
        table = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
        await club.press(club.bob, table, "decline")
    else:
        table = await club.lobby(club.ann)
        await (club.wait(LOBBY_SECONDS + 1) if ending == "expired" else club.leave(club.ann))
    [line] = text(table).strip().splitlines()
    assert club.endings() == [ending] and line.startswith("-# ") and ending in line
    assert not [part for part in walk_components(table.components) if "custom_id" in part]


async def test_more_on_a_folded_table_gives_the_result_the_record_and_a_rematch(club, finished):
    await club.restart(down_for=FOLD_SECONDS + 1)
    details = await club.details(club.ann, finished)
    assert details.ephemeral and is_folded(finished)
    assert all(words in text(details) for words in ("You win", "bob", "Fingerprint", "(new)"))
    [record] = (await club.press(club.ann, details, "record")).response.attachments
    assert json.loads(await record.read())["players"] == ["person", "person"]
    await club.press(club.ann, details, "rematch")
    await club.press(club.bob, await club.details(club.bob, finished), "rematch")
    assert holds_cards(club, club.ann) and holds_cards(club, club.bob)
