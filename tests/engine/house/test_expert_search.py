"""The expert under rules that its first networks do not know."""

from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

from cli.match import Match, Player, play_match
from cli.standings import tally
from engine.game import new_game
from engine.house import LEVELS, choose, search
from engine.house.evaluation import evaluate
from engine.house.expert import appraise, expert
from engine.house.playout import play_on
from engine.house.sampling import World, WorldSampler
from engine.moves import Play, parse_move
from engine.rules import PRESETS
from engine.turns import Turns
from tests.engine.support import SEED, after, position
from tools.random_rules import random_rules


def move_in(game):
    return str(expert(game.view(game.turn), Random(0)))


def appraisals_in(game, moves, seed=0):
    return appraise(game.view(game.turn), Random(seed), list(map(parse_move, moves.split())))


def face_up(game):
    return World(game.view(game.turn), game.deal.hands, list(game.deal.stock), 0)


@pytest.fixture
def playouts(monkeypatch):
    """Every table that a search plays on."""
    played = []

    def counted(turns, moves):
        played.append(turns)
        play_on(turns, moves)

    monkeypatch.setattr(search, "play_on", counted)
    return played


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_under_any_rules_it_makes_only_legal_moves_and_always_calls(seed):
    rng = Random(seed)
    seats = rng.choice([2, 2, 3, 4, 10])
    game = new_game(random_rules(rng, seats), seats, rng.randbytes(32))
    while not game.outcome and game.step < 40:
        move = choose("expert", game.view(game.turn), None, effort=0.01)
        assert not isinstance(move, Play) or move.call == game.choices.needs_call(move.cards)
        game = game.apply(game.turn, move)


@pytest.mark.parametrize("seed", range(25))
def test_a_playout_makes_only_legal_moves(seed):
    rng = Random(seed)
    seats = rng.choice([2, 3, 4, 10])
    game = new_game(replace(random_rules(rng, seats), sets=True), seats, rng.randbytes(32))
    if game.choices.name_suit:
        game = after(game, "H")

    class Asked(Turns):
        def play(self, cards, suit=None):
            self.made = game.choices.play(tuple(cards), suit)

        def draw(self):
            self.made = parse_move("draw")

        def pass_(self):
            self.made = parse_move("pass")

    while not game.results and game.step < 100:
        deal = game.deal
        turns = Asked(deal, deal.turn, list(map(list, deal.hands)), list(deal.stock), list)
        play_on(turns, 1)
        game = game.apply(game.turn, turns.made)


def test_it_takes_a_run_of_powers_that_goes_out():
    assert move_in(position("9H", ["7H 7C 4C 3C", "KD QD"], preset="pesten")) == "7H"
    assert move_in(position("9H", ["9C 8H 8C", "KD"], preset="mau_mau")) == "8H"


def test_it_sheds_a_card_that_may_not_be_its_last():
    assert move_in(position("5H", ["KH 4H", "9S 9C 6D"], preset="switch")) == "KH!"


def test_it_attacks_a_seat_that_is_about_to_go_out():
    assert move_in(position("9H", ["7H QH KH 10H", "AH"], preset="mau_mau")) == "7H"


def test_of_thousands_of_sets_it_tries_few_and_finds_the_one_that_goes_out(playouts):
    hands = ["8S 8S 8H 8H 8D 8D 8C 8C", "9S 9C"]
    game = position("5H", hands, preset="casual", sets=True, packs=2)
    assert len(game.choices.moves()) > 2000
    assert after(game, move_in(game)).outcome.winners == (0,)
    assert len(playouts) < 1500


def test_it_stops_early_when_one_move_is_clearly_best(playouts):
    move_in(position("9H", ["9C 8H 8C", "KD"], preset="mau_mau"))
    assert len(playouts) < 100


def test_with_less_effort_it_searches_less(playouts):
    view = position("9H", ["JS 9C 9D QH KH", "KD QD AS"], preset="mau_mau").view(0)
    choose("expert", view, None)
    in_full = len(playouts)
    playouts.clear()
    choose("expert", view, None, effort=0.1)
    assert 0 < len(playouts) < in_full / 3


def test_a_forgotten_call_is_appraised_as_the_blunder_that_it_is():
    game = position("9H", ["QH KH", "KD QD AS"], preset="mau_mau")
    called, forgot = appraisals_in(game, "QH! QH")
    assert called.value - forgot.value > 3 * forgot.noise > 0


def test_a_set_is_appraised_in_any_order():
    game = position("9H", ["5H 5S 5D 5C 4C KD", "KH QD AS"], preset="switch")
    one, other = appraisals_in(game, "5H+5S+5D+5C 5H+5D+5S+5C")
    assert one.move != other.move
    assert one[1:] == other[1:]


def test_an_appraisal_strays_no_further_than_its_error_says(monkeypatch):
    monkeypatch.setattr(search, "APPRAISAL_STEPS", 1000)
    game = position("9H", ["9C QH 8S KH", "KD QD AS"], preset="mau_mau")
    pairs = [appraisals_in(game, "9C QH", seed) for seed in range(30)]
    spread = stdev(one.value - other.value for one, other in pairs)
    assert 0.5 < spread / fmean(max(one.noise, other.noise) for one, other in pairs) < 1.4


@pytest.mark.parametrize(
    ("options", "totals", "worth"),
    [
        ({"scoring": "none"}, (0, 0, 0), 100),
        ({"scoring": "collect"}, (0, 0, 0), 16),
        ({"scoring": "penalty"}, (0, 0, 0), 8),
        ({"scoring": "penalty", "hands": 1}, (5, 0, 0), 100),
        ({"scoring": "penalty", "hands": 1}, (7, 0, 0), 0),
        ({"scoring": "collect", "hands": 1}, (0, 15, 0), 100),
        ({"scoring": "collect", "hands": 1}, (0, 17, 0), 0),
    ],
)
def test_going_out_is_worth_its_points_or_else_what_it_does_for_the_game(options, totals, worth):
    game = position("9H", ["QH", "KD", "6S"], totals=totals)
    game = game._replace(deal=game.deal._replace(rules=game.rules.changed(options)))
    [found] = evaluate(game.view(0), [face_up(game).after(parse_move("QH"))])
    assert found == pytest.approx(worth, abs=0.01)


def test_an_unfinished_hand_looks_better_with_fewer_cards_and_with_a_wild():
    def worth_of(kept):
        game = position("9H", [f"QH {kept}", "KD 10S AC"], preset="mau_mau")
        return evaluate(game.view(0), [face_up(game).after(parse_move("QH"))])[0]

    assert worth_of("JS 9C") > worth_of("KS 9C") > worth_of("KS 9C AD 10D") > 0


def test_the_same_world_played_twice_goes_the_same_way_through_reshuffles():
    game = new_game(PRESETS["pesten"].rules, 6, SEED)
    world, move = WorldSampler(game.view(game.turn)).sample(Random(0)), game.choices.moves()[0]
    world = world._replace(stock=world.stock[:2])
    one, other = world.after(move), world.after(move)
    play_on(one, 40)
    play_on(other, 40)
    assert one.hands == other.hands


@pytest.mark.slow
def test_it_beats_normal_at_switch():
    # Catches weights that no longer match the inputs.
    def hurried(view, chance):
        return expert(view, chance, effort=0.1)

    players = (Player("expert", hurried), Player("normal", LEVELS["normal"]))
    match = Match("switch", PRESETS["switch"].rules, players, games=160, seed=1)
    assert tally(players, play_match(match, workers=1)).players[0].win_rate >= 0.56
