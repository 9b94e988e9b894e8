"""The short clock of someone who has missed a turn."""

import pytest

from engine.table.timing import DAY
from tests.club import text

HEARTS = ["2H 3H 4H 5H 2S 3S", "9H 10H JH QH 2C 3C"]
WARNING = "10 s turns until you press a button"


@pytest.fixture
async def table(club, two_at_a_table):
    """ann has missed a turn of 30 s, and bob is to move."""
    table = await two_at_a_table("7H", HEARTS, pace="fast")
    await club.wait(30.5)
    assert club.movers() == ["house"]
    return table


async def assert_the_turn_lasts(club, seconds):
    steps = club.steps()
    await club.wait(seconds - 1)
    assert club.steps() == steps
    await club.wait(2)
    assert club.movers()[steps:][:1] == ["house"]


async def test_the_next_turn_lasts_ten_seconds_with_a_warning_and_a_ping_at_once(club, table):
    assert WARNING in text(club.hand(club.ann)) and WARNING not in text(club.hand(club.bob))
    assert not club.pings(club.ann)
    await club.move(club.bob)
    assert "your turn" in club.pings(club.ann)[-1].content
    assert f"ends <t:{int(club.env.now().timestamp() + 10)}:R>" in text(table)
    await assert_the_turn_lasts(club, 10)
    assert "ann (away)" in text(table) and WARNING not in text(club.hand(club.ann))


async def test_the_others_keep_their_whole_turn(club, table):
    await assert_the_turn_lasts(club, 29.5)


@pytest.mark.parametrize("on_turn", [False, True])
@pytest.mark.parametrize("press", ["refresh", "react", "help", "more", "My hand", "/hand"])
async def test_any_press_brings_back_the_whole_turn(club, table, press, on_turn):
    if on_turn:
        await club.move(club.bob)
        await club.wait(8)
    if press == "/hand":
        await club.slash(club.ann, "hand")
    elif press == "My hand":
        await club.press(club.ann, table, "hand")
    else:
        await club.press(club.ann, club.hand(club.ann), press)
    assert WARNING not in text(club.hand(club.ann))
    if not on_turn:
        await club.move(club.bob)
    await assert_the_turn_lasts(club, 30)


async def test_only_the_first_press_restarts_the_clock(club, table):
    await club.move(club.bob)
    for _ in range(2):
        await club.press(club.ann, club.hand(club.ann), "refresh")
        await club.wait(8)
    await assert_the_turn_lasts(club, 14)


async def test_other_peoples_presses_do_not_end_it(club, table):
    await club.move(club.bob)
    for who in (club.bob, club.cat):
        await club.press(who, table, "react")
    await assert_the_turn_lasts(club, 10)


async def test_a_move_on_the_short_clock_counts_and_ends_it(club, table):
    for who in (club.bob, club.ann, club.bob):
        await club.move(who)
    assert club.movers() == ["house", "person", "person", "person"]
    assert "⚠️" not in text(club.hand(club.ann))
    await assert_the_turn_lasts(club, 30)


async def test_a_turn_a_day_is_never_cut_short(club, two_at_a_table):
    await two_at_a_table("7H", HEARTS, pace="relaxed")
    await club.wait(DAY + 1)
    await club.slash(club.bob, "hand")
    await club.move(club.bob)
    await assert_the_turn_lasts(club, DAY)


@pytest.fixture
async def missed_as_dealt(club):
    """Who has missed a turn and who is to move, in a game that a restart can replay."""
    await club.game(club.ann, club.bob, pace="fast")
    late = club.on_turn(club.ann, club.bob)
    await club.wait(30.5)
    return late, club.bob if late is club.ann else club.ann


@pytest.mark.parametrize(("presses", "seconds"), [(None, 10), ("before", 30), ("after", 30)])
async def test_a_restart_neither_ends_it_nor_brings_it_back(
    club, missed_as_dealt, presses, seconds
):
    late, other = missed_as_dealt
    if presses == "before":
        await club.press(late, club.hand(late), "refresh")
    await club.restart()
    if presses == "after":
        await club.press(late, club.hand(late), "refresh")
    await club.play(other)
    await assert_the_turn_lasts(club, seconds)


async def test_an_outage_during_the_short_turn_leaves_time_to_press(club, missed_as_dealt):
    await club.play(missed_as_dealt[1])
    await club.wait(8)
    await club.restart(down_for=600)
    await assert_the_turn_lasts(club, 15)
