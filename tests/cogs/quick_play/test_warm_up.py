"""A game against bots while waiting, which counts for nothing and which anyone may drop in on."""

import pytest

from engine.table.timing import LOBBY_SECONDS
from tests.club import buttons, cards_in, labels, moves, privately, text
from tests.cogs.lobby.support import ban, kick, seated
from tests.cogs.support import forget
from tests.engine.support import position

COUNTED = ("results", "result_seats", "standings", "ratings", "rating_changes", "achievements")


@pytest.fixture
async def table(club):
    """Ann is warming up."""
    table = (await club.slash(club.ann, "play")).response
    await club.press(club.ann, club.hand(club.ann), "warmup")
    return table


def counted(club):
    return [name for name in COUNTED if club.sql(f"SELECT * FROM {name}")]


def players(club):
    """At each open table."""
    tables = [live.table for live in club.env.bot.tables.open_tables()]
    return [sorted(seat.person.name for seat in one.seats if seat.owner_id) for one in tables]


async def ann_wins(club):
    await club.rig(position("7H", ["7S", "KC 3C", "9C 4C", "5C 6C"], preset="party"))
    await club.move(club.ann)


async def test_someone_alone_holds_cards_after_two_presses(club, table):
    assert len(club.env.backend.interactions) == 2 and moves(club.hand(club.ann))
    assert "Warm-up (unranked)" in text(table) and "Join" in labels(table)


@pytest.mark.parametrize("with_a_guest", [False, True])
async def test_a_win_counts_for_nothing_anywhere(club, table, with_a_guest):
    if with_a_guest:
        await club.slash(club.bob, "play")
    await ann_wins(club)
    assert club.endings() == ["played_out"] and not counted(club)
    assert "No stats yet" in text((await club.slash(club.ann, "stats")).response)
    await club.press(club.ann, club.hand(club.ann), "rematch")
    assert not club.sql("SELECT * FROM table_notes WHERE what = 'wins'")


async def test_whoever_comes_next_has_cards_in_one_press_until_the_bots_are_gone(club, table):
    assert cards_in((await club.slash(club.bob, "play")).response)
    assert cards_in((await club.press(club.cat, table, "join")).response)
    assert cards_in((await club.slash(club.dan, "play")).response) and "Join" not in labels(table)
    await club.slash(club.mod, "play")
    assert players(club) == [["ann", "bob", "cat", "dan"], ["mod"]]


async def test_a_newcomer_takes_over_from_the_bot_with_the_fewest_cards(club, table):
    await club.rig(position("7H", ["7S 2C", "KC 3C 3D", "9C 9D", "5C 6C 6D"], preset="party"))
    assert cards_in((await club.slash(club.bob, "play")).response) == 2


async def test_a_join_that_was_pressed_on_the_lobby_a_moment_late_drops_in(club, table):
    assert cards_in((await club.press_anyway(club.bob, table, "c8:join:1:0")).response)


async def test_there_is_no_warm_up_once_someone_has_joined(club):
    table = (await club.slash(club.ann, "play")).response
    await club.slash(club.bob, "play")
    seat = club.hand(club.ann)
    assert buttons(seat, "start") and not buttons(seat, "warmup")
    await club.press_anyway(club.ann, seat, "c8:warmup:1:0")
    await club.press_anyway(club.bob, table, "c8:warmup:1:0")
    assert seated(table) == ["ann", "bob"] and "who's in" in text(table)


async def test_it_has_a_clock_only_once_someone_else_is_waiting(club, table):
    steps = club.steps()
    await club.wait(300)
    assert club.steps() == steps
    await club.slash(club.bob, "play")
    await club.wait(29)
    assert club.steps() == steps
    await club.wait(2)
    assert club.steps() > steps


async def test_leaving_alone_closes_it_with_no_word_of_a_loss(club, table):
    question = (await club.slash(club.ann, "leave")).response
    assert "loss" not in text(question)
    await club.press(club.ann, question, "quit")
    assert "You left the table" in text(question) and not club.public()
    assert club.endings() == ["closed"] and not counted(club)


@pytest.mark.parametrize(("goes", "stays"), [("ann", "bob"), ("bob", "ann")])
async def test_when_one_of_two_leaves_the_other_plays_on_and_others_can_come(
    club, table, goes, stays
):
    await club.slash(club.bob, "play")
    assert "loss" not in privately(await club.leave(getattr(club, goes)))
    await club.slash(club.cat, "play")
    assert players(club) == [[stays, "cat"]]
    for who in (getattr(club, stays), club.cat):
        await club.leave(who)
    assert not players(club) and not counted(club)


async def test_someone_who_left_cannot_come_back_to_see_a_second_hand(club, table):
    await club.slash(club.bob, "play")
    await club.leave(club.bob)
    assert not buttons((await club.press(club.bob, table, "join")).response, "refresh")
    await club.slash(club.bob, "play")
    assert players(club) == [["ann"], ["bob"]]


async def test_an_abandoned_one_closes_as_soon_as_a_lobby_would(club, table):
    await club.wait(LOBBY_SECONDS - 5)
    assert club.endings() == [None]
    await club.wait(10)
    assert club.endings() == ["closed"] and not counted(club) and not club.public()
    assert "who's in" in text((await club.slash(club.bob, "play")).response)


async def test_nobody_is_dropped_in_on_one_whose_people_have_all_gone_quiet(club, table):
    await club.slash(club.bob, "play")
    await club.rig(position("7H", ["KC QC JC 9C 6C 5C"] * 2 + ["KS QS JS 9S 6S 5S"] * 2, packs=2))
    await club.wait(180)
    await club.slash(club.cat, "play")
    assert players(club) == [["ann", "bob"], ["cat"]]
    await club.wait(LOBBY_SECONDS)
    assert club.endings()[0] == "closed" and not counted(club)


async def test_it_goes_on_after_restarts_and_still_counts_for_nothing(club, table):
    await club.restart()
    await club.slash(club.bob, "play")
    await club.restart()
    assert players(club) == [["ann", "bob"]]
    for who in (club.ann, club.bob):
        assert cards_in((await club.slash(who, "play")).response)
    await club.play(club.ann, club.bob)
    assert club.endings() == ["played_out"] and not counted(club)


async def test_it_leaves_room_for_a_real_game_against_the_bot(club, table):
    await club.slash(club.ann, "challenge")
    assert club.sql("SELECT kind FROM tables") == [("warm_up",), ("house",)]


async def test_the_rematch_of_one_that_people_joined_is_a_real_game_without_the_bots(club, table):
    await club.slash(club.bob, "play")
    await ann_wins(club)
    for who in (club.bob, club.ann):
        await club.press(who, club.hand(who), "rematch")
    [live] = club.env.bot.tables.open_tables()
    assert live.table.kind.rated and len(live.table.seats) == 2 and live.table.phase == "playing"


async def test_the_rematch_of_one_played_alone_is_another_unless_someone_is_waiting(club, table):
    await ann_wins(club)
    await club.press(club.ann, club.hand(club.ann), "rematch")
    assert club.sql("SELECT kind FROM tables") == [("warm_up",)] * 2
    await ann_wins(club)
    await club.slash(club.bob, "play")
    await club.press(club.ann, club.hand(club.ann), "rematch")
    assert seated(club.table()) == ["bob", "ann"]


async def test_someone_who_was_removed_or_banned_cannot_drop_in(club):
    table = await club.lobby(club.ann, club.bob)
    await kick(club, club.ann, table, club.bob)
    await ban(club, club.cat)
    await club.press(club.ann, club.hand(club.ann), "warmup")
    assert "were removed" in privately(await club.press(club.bob, table, "join"))
    assert "banned you" in privately(await club.press(club.cat, table, "join"))
    assert players(club) == [["ann"]]


async def test_being_forgotten_closes_ones_own(club, table):
    await forget(club, club.ann)
    assert club.endings() == ["closed"] and not club.public() and not counted(club)


@pytest.mark.parametrize(("goes", "stays"), [("ann", "bob"), ("bob", "ann")])
async def test_when_one_of_two_is_forgotten_the_other_plays_on(club, table, goes, stays):
    await club.slash(club.bob, "play")
    await forget(club, getattr(club, goes))
    await club.restart()
    assert players(club) == [[stays]] and goes not in text(table)
    assert "Join" not in labels(table)  # they could come back unrecognised, knowing a hand
    await club.slash(club.cat, "play")
    assert players(club) == [[stays], ["cat"]]


async def test_a_drop_in_is_announced_to_the_others_for_one_round(club, table):
    await club.slash(club.bob, "play")
    assert "👋 bob dropped in!" in text(club.hand(club.ann))
    assert "dropped in" not in text(club.hand(club.bob))
    steps = club.steps()
    await club.play(club.ann, club.bob, until=lambda: club.steps() >= steps + 4)
    assert club.endings() == [None] and "dropped in" not in text(club.hand(club.ann))
