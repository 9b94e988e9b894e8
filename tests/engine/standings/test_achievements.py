"""Each achievement, earned and narrowly missed. `tests/cogs` has those that need a history."""

from dataclasses import replace

import pytest

from cogs.stats.achievements import WORDS
from engine.events import Drew, Played, Reshuffled
from engine.standings.achievements import (
    for_a_daily,
    for_a_win,
    in_a_hand,
    is_an_upset,
    won_an_upset,
)
from engine.table.awards import ACHIEVEMENTS, RatingChange
from engine.table.config import TableConfig
from engine.table.kinds import AGAINST_THE_HOUSE
from engine.table.results import result_of
from engine.table.table import Note, Person, Seat, Table
from tests.engine.support import after, position
from tests.manual import read

ME, SOMEONE, GONE = Seat(Person(1, "ann")), Seat(Person(2, "bob")), Seat(Person(3, "c"), left=True)
EXPERT, NORMAL = Seat(level="expert"), Seat(level="normal")
SPADES = [f"{rank}S" for rank in (*"A2345679", "10", *"JQK")]


def of_the_hand(game, moves="", seat=0):
    return in_a_hand(game.rules, after(game, moves).results[0], seat)


def run_of_spades(count):
    """Seat 0 sheds that many, while seat 1 only draws."""
    held = SPADES[:count]
    stock = " ".join(f"{rank}{suit}" for suit in "DC" for rank in "A2345679")
    game = position("AH", [" ".join(held), "KH"], stock=stock, draw="one", free_draw=True)
    return of_the_hand(game, " draw ".join(held))


def test_last_word_is_for_an_eight_as_the_last_card_and_only_for_its_player():
    assert of_the_hand(position("7H", ["8S", "KC"]), "8S") == {"eight_last"}
    assert of_the_hand(position("7H", ["8S", "KC"]), "8S", seat=1) == set()
    assert of_the_hand(position("7H", ["8S 9C", "KC 2D"]), "8S-C KC 9C") == set()


def test_straight_out_takes_five_cards_and_no_draw():
    assert run_of_spades(5) == {"no_draw"}
    assert run_of_spades(4) == set()
    game = position("AH", ["2S 3S 4S 5S", "KD"], stock="AS 9D 9C 7D 7C 6D", draw="one")
    assert of_the_hand(game, "draw draw AS draw 2S draw 3S draw 4S draw 5S") == set()


def test_the_long_way_takes_twelve_cards_in_hand_at_once():
    assert "long_way" in run_of_spades(12)
    assert "long_way" not in run_of_spades(11)


@pytest.mark.parametrize(("first", "earned"), [("draw draw AS", True), ("AS draw draw", False)])
def test_a_drawn_card_counts_for_the_long_way_only_with_those_still_held(first, earned):
    stock = "KS 2D" if earned else "2D KS"
    stock += " 3D 4D 5D 6D 7D 9D 2C 3C 4C 5C 6C 7C"
    game = position("AH", [" ".join(SPADES[:11]), "KH"], stock=stock, draw="one", free_draw=True)
    assert ("long_way" in of_the_hand(game, " draw ".join([first, *SPADES[1:]]))) == earned


@pytest.mark.parametrize(("theirs", "earned"), [("3C", {"blocked"}), ("2D", set())])
def test_gridlock_takes_the_lowest_hand_alone_when_nobody_can_play(theirs, earned):
    game = position("7H", ["2C 9H", theirs], stock="", reshuffle=False)
    game = after(game, "9H")
    while not game.results:
        game = after(game, "pass")
    assert of_the_hand(game) == earned


@pytest.mark.parametrize(("left", "earned"), [("8C 8D", True), ("8C KC QC JC 10C 9C", False)])
def test_jackpot_takes_a_hundred_points_in_a_hand(left, earned):
    game = position("7H", ["7S", left])
    assert ("big_hand" in of_the_hand(game, "7S")) == earned


def test_a_hundred_penalty_points_are_no_jackpot():
    assert of_the_hand(position("7H", ["7S", "8C 8D"], scoring="penalty"), "7S", seat=1) == set()


@pytest.mark.parametrize(("fourth", "earned"), [("8C", True), ("9C", False)])
def test_truly_crazy_takes_four_eights(fourth, earned):
    game = position("7H", [f"8S 8H 8D {fourth}", "2C 3C 4C 5C"])
    found = of_the_hand(game, f"8S-C 2C 8H-C 3C 8D-C 4C {fourth}")
    assert ("four_eights" in found) == earned


@pytest.mark.parametrize(("moves", "earned"), [("7S+7D+7C+7H", True), ("7S+7D+7C 7C 7H", False)])
def test_four_of_a_kind_takes_four_cards_in_one_move(moves, earned):
    game = position("2S", ["7S 7D 7C 7H", "7C KD"], sets=True, packs=2)
    assert ("four_at_once" in of_the_hand(game, moves)) == earned


@pytest.mark.parametrize(("power", "earned"), [("draw6", {"pile_on"}), ("draw5", set())])
def test_pile_up_takes_six_cards_forced_on_someone_else(power, earned):
    game = position("7H", ["2H 3H", "KC"], powers={"2": power})
    assert of_the_hand(game, "2H draw 3H") == earned
    assert of_the_hand(game, "2H draw 3H", seat=1) == set()


def test_a_reshuffle_in_the_middle_of_a_pile_up_does_not_hide_it():
    game = after(position("7H", ["7S", "KC"]), "7S")
    hand = game.results[0]
    log = (Played(0, hand.top, None), Drew(1, 4, "owed"), Reshuffled(), Drew(1, 2, "owed"))
    assert in_a_hand(game.rules, replace(hand, log=log), 0) == {"pile_on"}


def won(*totals, outs=None, others=(SOMEONE,), scoring="collect", streak=1, teams=False, **table):
    """What seat 0 earns for a game with these totals after each hand."""
    held = ["7S", *["KC", "QC", "JC", "KD", "QD", "JD", "KS"][: len(others)]]
    ours = range(0, len(held), 2) if teams else range(1)
    before = [99 * (seat in ours) for seat in range(len(held))]
    game = after(position("7H", held, totals=before, teams=teams), "7S")
    outs = outs or [1] * len(totals)
    hands = [replace(game.results[0], totals=x, out=y) for x, y in zip(totals, outs, strict=True)]
    rules = game.rules.changed({"scoring": scoring})
    game = game._replace(results=tuple(hands), deal=game.deal._replace(rules=rules))
    over = Table(1, 1, TableConfig("", rules), (ME, *others), ending="played_out", **table)
    result = result_of(over, game, set(range(game.seats)))
    assert result.winners == tuple(ours)
    return for_a_win(over, game, result, 0, streak)


def test_a_comeback_is_from_fifty_behind_whichever_way_the_points_run():
    assert won((0, 50), (100, 50)) == {"comeback"}
    assert won((0, 49), (100, 49)) == set()
    assert won((50, 0), (50, 100), scoring="penalty") == {"comeback"}
    assert won((0, 50), (0, 100), scoring="penalty") == set()


def test_a_photo_finish_is_by_five_points_or_fewer_after_three_hands():
    assert won((50, 0), (50, 95), (100, 95)) == {"close_win"}
    assert won((50, 0), (50, 94), (100, 94)) == set()
    assert won((50, 95), (100, 95)) == set()
    assert won((50, 0), (50, 95), (95, 95)) == set()


def test_a_clean_sweep_is_every_hand_of_three():
    assert won((9, 0), (50, 0), (100, 0), outs=[0, 0, 0]) == {"sweep"}
    assert won((9, 0), (50, 0), (100, 0), outs=[0, None, 0]) == set()
    assert won((50, 0), (100, 0), outs=[0, 0]) == set()


def test_giant_slayer_takes_one_expert_and_outnumbered_three():
    assert won(others=[NORMAL]) == set()
    assert won(others=[EXPERT, EXPERT, NORMAL]) == {"expert"}
    assert won(others=[EXPERT] * 3) == {"expert", "experts"}


def test_an_expert_whose_seat_someone_took_over_was_not_beaten():
    assert won(others=[EXPERT], notes=(Note("sat", SOMEONE.person, 1),)) == set()


def test_crowd_beater_takes_four_people_who_stayed():
    assert won(others=[SOMEONE] * 4) == {"crowd"}
    assert won(others=[*[SOMEONE] * 3, GONE, NORMAL]) == set()


def test_lift_off_is_for_countdown_and_no_other_single_hand():
    assert won((0, 3), scoring="countdown") == {"countdown"}
    assert won((0, 0), scoring="none") == set()


def test_on_fire_takes_five_wins_and_is_not_given_by_a_game_against_the_house():
    assert won(streak=5) == {"streak"}
    assert won(streak=4) == won(streak=5, kind=AGAINST_THE_HOUSE) == set()


def test_an_upset_is_over_a_beaten_player_with_a_settled_rating_a_hundred_higher():
    def upset(rating, games, beaten=(1,)):
        changes = [RatingChange(0, 1000, 1010, 1), RatingChange(1, rating, 1090, games)]
        return is_an_upset(changes, 0, beaten)

    assert upset(1100, 11)
    assert not (upset(1099, 11) or upset(1100, 10) or upset(1100, 11, beaten=()))


def test_in_teams_a_jackpot_is_for_whoever_went_out():
    game = position("7H", ["7S", "8C", "2D", "8D"], teams=True)
    assert [of_the_hand(game, "7S", seat) for seat in (0, 2)] == [{"big_hand"}, set()]


@pytest.mark.parametrize(("teams", "earned"), [(False, {"pile_on"}), (True, set())])
def test_making_a_partner_draw_is_no_pile_up(teams, earned):
    game = after(position("7H", ["7S", "KC", "QC", "JC"], teams=teams), "7S")
    hand = replace(game.results[0], log=(Played(0, game.results[0].top, None), Drew(2, 6, "owed")))
    assert in_a_hand(game.rules, hand, 0) == earned


def test_a_teams_lead_is_over_the_other_team_and_a_bot_partner_earns_nobody_a_comeback():
    totals = (0, 50) * 2, (50, 95) * 2, (100, 95) * 2
    assert won(*totals, others=[SOMEONE] * 3, teams=True) == {"comeback", "close_win"}
    assert won(*totals, others=[SOMEONE, EXPERT, SOMEONE], teams=True) == set()


def test_what_counts_the_opponents_beaten_is_not_earned_in_a_team():
    assert won(others=[EXPERT, SOMEONE] * 2 + [EXPERT], teams=True) == set()
    assert won(others=[SOMEONE] * 7, teams=True) == set()


@pytest.mark.parametrize(("partner", "earned"), [(1000, True), (1001, False), (None, False)])
def test_an_upset_in_teams_must_be_one_for_each_partner(partner, earned):
    game = after(position("7H", ["7S", "KC", "QC", "JC"], preset="party", teams=True), "7S")
    table = Table(1, 1, TableConfig("", game.rules), (ME, *[SOMEONE] * 3), ending="played_out")
    ratings = enumerate([1000, 1100, partner, 1000])
    changes = [RatingChange(seat, mu, mu, 11) for seat, mu in ratings if mu]
    assert won_an_upset(game.rules, result_of(table, game, {0}), changes, 0) == earned


def test_the_daily_gives_three_and_only_for_a_whole_run():
    assert for_a_daily([1] * 5, 6) == {"daily_sweep"}
    assert for_a_daily([50, 50, 0, 0, 0], 1) == {"daily_hundred"}
    assert for_a_daily([50, 49, 0, 0, 0], 7) == {"daily_week"}
    assert for_a_daily([50] * 4, 7) == set()


def test_the_manual_lists_every_achievement_in_the_words_that_players_see():
    rows = [f"| {WORDS[one].title()} | {WORDS[one].meaning()} |" for one in ACHIEVEMENTS]
    assert "\n".join(rows) + "\n\n" in read("docs/boards.md")
