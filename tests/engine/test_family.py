"""The options and presets of Mau-Mau, Switch, Pesten and their kin."""

import json
from itertools import permutations
from random import Random

import pytest

from engine.cards import JOKER, Suit
from engine.events import Drew, Passed, Skipped
from engine.game import new_game
from engine.house.simple_levels import easy, normal
from engine.moves import IllegalMove, NameSuit, Play
from engine.options import RulesError
from engine.record import events_of_move, game_record
from engine.rules import OPTIONS, PRESETS, Rules
from engine.verify import RecordError, verify_record
from tests.engine.support import SEED, after, cards, legal, played_out, position

FAMILY = ("mau_mau", "switch", "pesten", "huit_americain", "rockaway")
OTHERS = ["9C 10C", "9D 10D", "9S 10S"]


def fitting(game):
    return {str(card) for card in game.choices.cards}


def held(game, seat):
    return len(game.deal.hands[seat])


def test_in_mau_mau_no_jack_goes_on_a_jack_whatever_its_suit():
    assert fitting(position("JS", ["JH 9H 8C", "9C"], named="H", preset="mau_mau")) == {"9H"}


def test_a_missed_call_draws_before_the_power_acts():
    start = position("9H", ["7H 8C", "9C 10C"], preset="mau_mau", stock="AS KS QS AD")
    missed = after(start, "7H")
    assert missed.deal.hands[0] == cards("AS KS 8C") and missed.deal.owed == 2
    assert missed.deal.log[-1] == Drew(0, 2, "no_call")
    assert held(after(start, "7H!"), 0) == 1


def test_a_call_is_refused_where_it_is_not_needed():
    with pytest.raises(IllegalMove, match="no call"):
        after(position("9H", ["7H 8C 9C", "10C"], preset="mau_mau"), "7H!")


def test_in_switch_a_black_jack_answers_a_two_and_a_red_one_clears_the_debt():
    hands = ["2H 3C 4C", "JS 5C 6C", "JD 7C 9C", "4D JH 5H"]
    game = after(position("5H", hands, preset="switch"), "2H JS")
    assert (game.turn, game.deal.owed) == (2, 7)
    game = after(game, "JD")
    assert (game.turn, game.deal.owed, fitting(game)) == (3, 0, {"4D", "JH"})


def test_without_mixed_stacking_an_answer_has_the_top_cards_rank():
    hands = ["2H 3C 4C", "JK 2S 8D"]
    assert fitting(after(position("5H", hands, preset="huit_americain"), "2H")) == {"2S"}


def test_a_wild_with_a_draw_power_answers_a_wild_and_names_its_suit():
    options = {"powers": "8:draw4", "stacking": True, "wild_on_wild": False}
    game = after(position("5H", ["8H 3C", "8S 4D"], **options), "8H-C")
    assert legal(game) == {"8S-S", "8S-H", "8S-D", "8S-C", "draw"}


def test_each_skip_of_a_set_passes_over_one_more_seat():
    hands = ["8H 8C 3S 4S", *OTHERS[:2], "4C 8D 4H"]
    game = after(position("5H", hands, preset="switch"), "8H+8C")
    assert game.turn == 3 and fitting(game) == {"4C", "8D"}
    assert game.deal.log[-2:] == (Skipped(1), Skipped(2))


@pytest.mark.parametrize("seats", [2, 3])
def test_skips_never_pass_over_the_players_own_seat(seats):
    hands = ["8H 8C 8D 3S 4S", *OTHERS[: seats - 1]]
    assert after(position("5H", hands, preset="switch"), "8H+8C+8D").turn == 0


@pytest.mark.parametrize(
    ("move", "turn", "direction", "owed"),
    [
        ("KH+KS", 1, 1, 0),
        ("KH+KS+KD", 3, -1, 0),
        ("2H+2S", 1, 1, 4),
        ("JH+JS", 1, 1, 5),
        ("JH+JS+JD", 1, 1, 0),
    ],
)
def test_the_powers_of_a_set_act_in_the_order_played(move, turn, direction, owed):
    hands = ["KH KS KD 2H 2S JH JS JD", *OTHERS]
    deal = after(position("5H", hands, preset="switch"), move).deal
    assert (deal.turn, deal.direction, deal.owed) == (turn, direction, owed)


@pytest.mark.parametrize("jacks", ["JS JH JD JC", "JS JS JH JH JD JC"])
def test_the_moves_listed_reach_every_result_that_some_order_of_a_set_has(jacks):
    game = position("5H", [f"{jacks} 3C 4C", "9C"], preset="switch", packs=2)

    def results(moves):
        deals = (game.apply(0, move).deal for move in moves)
        return {(deal.hands, deal.pile[-1], deal.owed) for deal in deals}

    orders = {order for size in range(1, 7) for order in permutations(cards(jacks), size)}
    plays = [game.choices.play(order) for order in orders if game.choices.may_lay(order)]
    assert results(game.choices.moves()) == results(plays)


def test_whoever_has_the_next_turn_owes_even_after_an_again():
    game = position("5H", ["QH QS 3C", *OTHERS], powers="QH:draw2,QS:again", sets=True)
    deal = after(game, "QH+QS").deal
    assert (deal.turn, deal.owed) == (0, 2)


def test_a_set_may_empty_the_hand_if_its_last_card_has_no_power():
    options = {"powers": "QH:skip", "sets": True, "finish_on_power": False}
    assert legal(position("QD", ["QH QS", "4C"], **options)) == {"QH", "QS", "QH+QS"}


def test_the_suit_of_a_joker_can_not_be_named():
    naming = new_game(Rules(starter="dealer_names"), 2, bytes([5]) * 32)
    with pytest.raises(IllegalMove, match="must name a suit"):
        naming.apply(naming.turn, NameSuit(Suit.NONE))
    for card in cards("JK 8S"):
        with pytest.raises(IllegalMove, match="suit"):
            position("5H", ["JK 8S", "4C"], jokers=2).apply(0, Play(card, Suit.NONE))


def test_with_an_again_in_a_set_the_player_goes_again_and_skips_are_lost():
    game = position("5H", ["QH QS 3C", *OTHERS], powers="redQ:skip,QS:again", sets=True)
    game = after(game, "QH+QS")
    assert game.turn == 0 and Skipped(1) not in game.deal.log


def test_the_narrowest_choice_of_cards_counts():
    rules = Rules().changed({"powers": "QS:draw5,Q:skip,blackQ:again"})
    names = [rules.effect_of(card).name for card in cards("QS QC QH")]
    assert names == ["draw5", "again", "skip"]


def test_a_set_begins_with_a_card_that_fits_and_only_its_last_wild_names_a_suit():
    game = position("5H", ["9H 9S 8C 8D 3C", "4C"], sets=True)
    assert {"9H", "9H+9S", "8C+8D-H", "8D+8C-H", "8C-H"} <= legal(game)
    for move in ("9S+9H", "9H+3C", "9H+9H", "8C+8D"):
        with pytest.raises(IllegalMove):
            after(game, move)


def test_a_set_of_wilds_that_ends_the_hand_names_no_suit():
    assert after(position("5H", ["8C 8D", "4C"], sets=True), "8C+8D").results


def test_a_card_just_drawn_is_played_alone():
    game = after(position("5H", ["9S 3C", "4C"], stock="9H", sets=True), "draw")
    assert legal(game) == {"9H", "pass"}


def test_in_switch_a_lone_power_card_does_not_fit_and_is_no_answer():
    game = position("5H", ["2H", "4C 4D"], preset="switch")
    assert legal(game) == {"draw"} and after(game, "draw").turn == 1
    assert legal(position("2S", ["2H", "4C 4D"], preset="switch", owed=2)) == {"draw"}
    assert legal(position("5H", ["2H 2S", "4C 4D"], preset="switch")) == {"2H!"}


def test_drawing_until_playable_stops_once_a_lone_power_card_has_company():
    options = {"draw": "until_playable", "finish_on_power": False}
    game = after(position("5H", ["8S", "4C"], stock="2C 3C 9H", **options), "draw")
    assert held(game, 0) == 2 and fitting(game) == {"8S"}


def test_auto_draw_plays_no_card_but_the_one_drawn():
    options = {"preset": "duel", "finish_on_power": False, "skip": "Q"}
    game = after(position("5H", ["QH", "4C"], stock="2C 3C", **options), "draw")
    assert legal(game) == {"QH"} and game.choices.automatic is None


@pytest.mark.parametrize(("jokers", "is_over"), [(2, True), (0, False)])
def test_a_game_ends_after_1000_hands_unless_the_first_release_could_play_it(jokers, is_over):
    game = position("5H", ["9H", "4C"], jokers=jokers)
    for number, ends in ((999, False), (1000, is_over)):
        outcome = after(game._replace(deal=game.deal._replace(number=number)), "9H").outcome
        assert (outcome and outcome.winners) == ((0,) if ends else None)


def test_in_pesten_whoever_draws_for_a_joker_may_then_play_any_card():
    start = position("5H", ["JK 3C 4C", "9D 10S"], preset="pesten", stock="3S 4S 5S 6S 9S KS")
    owing = after(start, "JK")
    game = after(owing, "draw")
    assert game.turn == 1 and held(game, 1) == len(game.choices.cards) == 7
    assert [event["event"] for event in events_of_move(owing, game)] == ["draw"] * 5


def test_in_pesten_a_seven_with_nothing_to_follow_draws_one_and_may_play_it():
    game = after(position("5C", ["7C 3H 4H", "9D"], preset="pesten", stock="9C 3S"), "7C")
    assert game.turn == 0 and legal(game) == {"draw"}
    assert legal(after(game, "draw")) == {"9C", "pass"}


def test_with_nothing_to_draw_the_ordinary_turn_after_a_penalty_begins_at_once():
    options = {"preset": "classic", "draw_two": 2, "play_after_penalty": True}
    game = after(position("5H", ["2H 3C", "9H 4C"], stock="", **options), "2H")
    assert legal(game) == {"9H"} and Passed(1) not in game.deal.log


def test_in_rockaway_an_ace_names_no_suit_and_costs_fifteen():
    game = position("AD", ["9D AC 8S", "4C"], preset="rockaway")
    assert legal(game) == {"9D", "AC"} and game.rules.points(cards("9D AC 8S")) == 32


def test_with_no_wild_an_eight_is_a_plain_card():
    game = position("5H", ["8S 8H", "4C"], wild=None)
    assert legal(game) == {"8H"} and game.rules.points(cards("8S")) == 8


@pytest.mark.parametrize(("hands", "count"), [("round", 3), (2, 2)])
def test_a_game_of_so_many_hands_ignores_the_target(hands, count):
    rules = PRESETS["rockaway"].rules.changed({"hands": hands, "target": 10})
    game = played_out(new_game(rules, 3, SEED), Random(1))
    assert len(game.results) == count
    assert {game.totals[seat] for seat in game.outcome.winners} == {min(game.totals)}


def test_a_short_pack_keeps_its_order_and_jokers_come_last():
    rules = Rules(pack_size=32, jokers=2)
    assert rules.pack[:9] == cards("AS 7S 8S 9S 10S JS QS KS AH") and len(rules.pack) == 34
    assert rules.pack[-3:] == cards("KC JK JK") and Rules(pack_size=36).pack[1:2] == cards("6S")


def test_a_joker_never_starts_and_a_wild_that_names_nothing_may():
    rules = Rules(pack_size=32, jokers=2, starter="dealer_names", wild_names=False)
    deals = [new_game(rules, 2, bytes([seed]) * 32).deal for seed in range(150)]
    assert not any(deal.starter is JOKER or deal.naming for deal in deals)
    assert any(deal.shuffles > 1 for deal in deals) and any(deal.on_wild for deal in deals)


@pytest.mark.parametrize(("seats", "packs"), [(4, 1), (5, 2), (10, 2)])
def test_a_second_pack_comes_in_when_one_would_leave_too_small_a_stock(seats, packs):
    assert PRESETS["mau_mau"].rules.pack_count(seats) == packs


@pytest.mark.parametrize("option", [{"sets": True}, {"last_card": 1}])
def test_auto_draw_plays_no_card_under_sets_or_the_call(option):
    game = position("5H", ["2C 3C", "4C"], stock="9H", preset="duel", **option)
    assert game.choices.automatic and not after(game, "draw").choices.automatic


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"hand_size": 10, "packs": 1}, "stock of under 10"),
        ({"pack_size": 32, "wild": "6"}, "wild rank, 6, is not in the pack"),
        ({"pack_size": 36, "powers": "red2:skip"}, "2 has a power"),
        ({"pack_size": 36, "draw_two": "2"}, "2 has a power"),
        ({"powers": "JK:draw5"}, "JK has a power"),
        ({"skip": "Q", "powers": "QS:draw5"}, "Q can't have two powers"),
        ({"skip": "8"}, "can't be the wild rank"),
        *(
            ({"scoring": "countdown", name: value}, f"with {name} changed")
            for name, value in (
                *(("pack_size", 36), ("hand_size", 8), ("wild", "J"), ("finish_on_power", False)),
            )
        ),
        ({"powers": "2:draw10"}, "takes an effect"),
        ({"powers": "1:skip"}, "takes cards"),
        ({"powers": "2:skip,2:again"}, "two effects"),
    ],
)
def test_a_contradiction_or_a_wrong_power_is_refused_with_its_cause(options, why):
    with pytest.raises(RulesError, match=why):
        PRESETS["standard"].rules.changed(options).check(5)


@pytest.mark.parametrize("preset", FAMILY)
def test_each_preset_seats_two_to_ten_and_its_record_verifies_in_format_2(preset):
    for seats in (2, 10):
        game = played_out(new_game(PRESETS[preset].rules, seats, SEED), Random(seats))
        record = json.loads(json.dumps(game_record(game, preset, ["person"] * seats)))
        assert record["format"] == 2
        assert list(record["rules"]) == [name for name in OPTIONS if name != "teams"]
        assert verify_record(record) == game


@pytest.mark.parametrize(("seats", "format_", "options"), [(7, 1, 14), (8, 2, 28)])
def test_a_game_that_the_first_release_could_play_is_still_format_1(seats, format_, options):
    game = played_out(new_game(PRESETS["casual"].rules, seats, SEED), Random(1))
    record = game_record(game, "casual", ["person"] * seats)
    assert (record["format"], len(record["rules"])) == (format_, options)


def test_a_set_is_recorded_card_by_card_with_the_call_on_the_last():
    before = position("5H", ["9H 9S 3C", "4C 4D"], preset="switch")
    assert events_of_move(before, after(before, "9H+9S!")) == [
        {"event": "play", "seat": 0, "card": "9H", "more": True},
        {"event": "play", "seat": 0, "card": "9S", "call": True},
    ]


@pytest.mark.parametrize("key", ["more", "call"])
def test_a_record_that_has_lost_a_mark_fails_and_one_that_lacks_a_default_does_not(key):
    game = played_out(new_game(PRESETS["switch"].rules, 3, SEED), Random(1))
    record = game_record(game, "switch", ["person"] * 3)
    del record["rules"]["jokers"], record["rules"]["target"]
    assert verify_record(record) == game
    del next(event for event in record["events"] if key in event)[key]
    with pytest.raises(RecordError):
        verify_record(record)


def test_normal_lays_a_whole_set_with_its_longest_suit_on_top_and_saves_its_joker():
    game = position("5H", ["9H 9S 9C 3C 4C JK", "4D"], sets=True, jokers=2)
    assert str(normal(game.view(0), Random(0))) == "9H+9S+9C"


@pytest.mark.parametrize("level", [easy, normal])
def test_the_house_always_calls(level):
    assert str(level(position("9H", ["7H 8C", "9C"], preset="mau_mau").view(0), Random(0))) == "7H!"
