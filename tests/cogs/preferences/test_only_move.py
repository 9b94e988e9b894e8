import pytest

from tests.club import buttons, moves, text
from tests.cogs.play.support import set_preference
from tests.engine.support import position

ONE_FITS = ["3H 4C 5C", "9H 10H 2C"]


def stored(club):
    return club.sql("SELECT move, mover FROM moves ORDER BY step")


@pytest.fixture
async def auto(club):
    return await set_preference(club, club.ann, "only_move", "auto")


async def test_by_default_an_only_card_waits_for_a_press(club, two_at_a_table):
    await two_at_a_table("7H", ONE_FITS, preset="party")
    assert not stored(club) and len(moves(club.hand(club.ann))) == 1
    assert "give away" not in text((await club.slash(club.ann, "preferences")).response)


async def test_choosing_it_warns_that_quick_moves_tell(club, auto):
    assert "Quick moves can give away that you had no choice" in text(auto)


async def test_it_plays_an_only_card_for_that_person_alone_and_is_no_miss(
    club, auto, two_at_a_table
):
    table = await two_at_a_table("7H", ["3H 4C 5C", "9H 2C 4D"], preset="party")
    assert stored(club) == [("3H", "table")] and len(moves(club.hand(club.bob))) == 1
    assert "⏰" not in text(table) and club.sql("SELECT SUM(missed) FROM seats") == [(0,)]


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("3H 4H 5C", {"preset": "party"}),
        ("8D 4C 5C", {"preset": "party"}),  # its suit
        ("3H 4C 5C", {"free_draw": True}),
        ("3H 3C 5C", {"preset": "switch"}),  # alone, or as a set
        ("9H 10C", {"preset": "mau_mau"}),  # with the call, or without
    ],
)
async def test_it_never_makes_a_choice(club, auto, two_at_a_table, hand, options):
    await two_at_a_table("7H", [hand, "QH KH"], **options)
    assert not stored(club) and buttons(club.hand(club.ann), "play")


async def test_it_takes_a_stack_that_cannot_be_answered(club, auto, two_at_a_table):
    await two_at_a_table("2H", ONE_FITS, preset="party", owed=4)
    assert stored(club)[0] == ("draw", "table") and moves(club.hand(club.bob))


@pytest.mark.parametrize(("drawn", "made"), [("9S", ["draw?", "pass"]), ("QH", ["draw?"])])
async def test_it_passes_after_a_draw_unless_the_card_fits(club, auto, two_at_a_table, drawn, made):
    await two_at_a_table("7H", ["4C 5C", "9H 10H"], stock=f"{drawn} 2S")
    assert [move for move, _ in stored(club)] == made


async def test_a_game_that_it_finishes_is_won(club, auto, two_at_a_table):
    await two_at_a_table("7H", ["3H", "9H 10H"], preset="party")
    assert club.verdicts() == {"ann": "win", "bob": "loss"}


async def test_it_begins_at_once_in_the_turn_that_is_waiting(club, two_at_a_table):
    await two_at_a_table("7H", ONE_FITS, preset="party")
    await set_preference(club, club.ann, "only_move", "auto")
    assert stored(club) == [("3H", "table")]


async def test_turned_off_in_the_pause_before_its_move_it_gives_the_turn_back(
    club, auto, two_at_a_table
):
    await club.restart(house_pause_seconds=10)
    await two_at_a_table("7H", ONE_FITS, preset="party")
    assert "Moving for you" in text(club.hand(club.ann)) and not moves(club.hand(club.ann))
    await set_preference(club, club.ann, "only_move", "ask")
    await club.wait(11)
    assert not stored(club) and moves(club.hand(club.ann))


async def test_it_goes_on_after_a_restart(club, auto):
    await club.game(club.ann, club.bob, rules="party")
    await club.restart()
    await club.rig(position("7H", ONE_FITS, preset="party"))
    assert stored(club) == [("3H", "table")]


async def test_until_it_moves_the_others_see_an_ordinary_turn(club, two_at_a_table):
    await club.restart(house_pause_seconds=10)
    table = await two_at_a_table("7H", ONE_FITS, preset="party")
    before = text(table), text(club.hand(club.bob))
    await set_preference(club, club.ann, "only_move", "auto")
    assert (text(table), text(club.hand(club.bob))) == before and not stored(club)
