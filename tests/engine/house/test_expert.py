from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from random import Random

import numpy as np
import pytest
from hypothesis import assume, given, settings

from cli.match import Match, Player, play_match
from cli.standings import tally
from engine.cards import PACK, SUITS, Suit
from engine.game import new_game
from engine.house import LEVELS, endgame
from engine.house.endgame import goes_out
from engine.house.expert import ENOUGH_DRAWN, appraise, could_hold, expert
from engine.moves import DRAW, parse_move
from engine.rules import PRESETS
from tests.engine.support import (
    SEED,
    after,
    cards,
    games_in_play,
    position,
    random_generators,
    random_move,
    with_hidden_cards_rearranged,
)
from tools.random_rules import random_rules


def at_a_choice(game, rng):
    while not game.outcome and len(game.choices.moves()) < 2:
        game = game.apply(game.turn, random_move(game, rng))
    assume(not game.outcome)
    return game


def ending(top, hands, **options):
    """Two seats with no stock, and every other card in the pile."""
    under = Counter(PACK * int(options.get("packs", 1))) - Counter(cards(" ".join([top, *hands])))
    pile = " ".join(map(repr, under.elements()))
    return position(top, hands, stock="", under=pile, preset="duel", **options)


def test_it_is_the_strongest_level():
    assert list(LEVELS.items())[-1] == ("expert", expert)


def test_the_weights_are_small():
    weights = (files("engine.house") / "weights").iterdir()
    assert sum(len(file.read_bytes()) for file in weights) < 1_000_000


@pytest.mark.slow
@settings(max_examples=30, deadline=None, derandomize=True)
@given(games_in_play(), random_generators())
def test_its_move_is_legal_and_the_same_wherever_the_hidden_cards_lie(game, rng):
    game = at_a_choice(game, rng)
    view = game.view(game.turn)
    other = with_hidden_cards_rearranged(game, game.turn, rng).view(game.turn)
    other = other._replace(fingerprint="0" * 16)

    move = expert(view, Random(1))
    assert game.choices.allow(move)
    assert expert(other, Random(2)) == move
    appraisals = appraise(view, Random(1))
    assert appraise(other, Random(1)) == appraisals
    assert [one.move for one in appraisals] == game.choices.moves()
    low, high = (-2000, 2000) if game.rules.has_target else (0, 100)
    assert all(low <= one.value <= high and one.noise >= 0 for one in appraisals)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_it_never_rules_out_a_card_that_is_held(seed):
    rng = Random(seed)
    seats = rng.choice([2, 2, 3, 5])
    game = new_game(random_rules(rng, seats), seats, rng.randbytes(32))
    while not game.outcome and game.step < 150:
        game = game.apply(game.turn, random_move(game, rng))
        viewer, seat = rng.sample(range(seats), 2)
        assert set(game.deal.hands[seat]) <= could_hold(game.view(viewer), seat)


def suits_possible(game):
    return {card.suit for card in could_hold(game.view(1), 0)}


def test_a_draw_rules_out_the_suit_for_the_cards_held_then():
    hands = ["2S 3S", "KH 9C 9S 4D"]
    game = after(position("7H", hands, stock="4C 5H 6D", preset="duel"), "draw 5H")
    assert suits_possible(game) == set(SUITS) - {Suit.HEARTS}
    assert not any(card.rank in (7, 8) for card in could_hold(game.view(1), 0))

    # A card drawn unseen may be a heart, until a heart is played.
    game = after(position("7H", hands, stock="5H 6D", draw="one"), "draw")
    assert Suit.HEARTS in suits_possible(game)
    assert Suit.HEARTS not in suits_possible(after(game, "KH 5H"))


def test_a_free_draw_proves_nothing():
    game = position("7H", ["2S 3S", "KH 9C"], stock="4C 5H 6D", preset="duel", free_draw=True)
    assert suits_possible(after(game, "draw 5H")) == set(SUITS)


def test_it_leads_the_suit_that_the_other_seat_drew_on():
    hands = ["2S 3S", "5C 9H 9C 4H 4C"]
    game = position("7H", hands, preset="duel")
    stock = cards("5H") + tuple(card for card in game.deal.stock if repr(card) != "5H")
    game = after(game._replace(deal=game.deal._replace(stock=stock)), "draw 5H")
    assert expert(game.view(1), Random(0)).card.suit is Suit.HEARTS


@pytest.mark.parametrize("draw", ["until_playable", "one", "one_may_play"])
def test_however_good_a_free_draw_looks_it_plays_once_it_has_drawn_enough(draw, monkeypatch):
    def loves_drawing(view, moves):
        return np.array([[move == DRAW] * 2 for move in moves], float)

    monkeypatch.setattr("engine.house.network.outputs", loves_drawing)
    game = position("7H", ["2H 3S", "KH 9C"], free_draw=True, draw=draw)

    def move_after_drawing(count):
        return expert(game.view(0)._replace(draws=PACK[:count]), Random(0))

    assert move_after_drawing(ENOUGH_DRAWN - 1) == DRAW
    assert move_after_drawing(ENOUGH_DRAWN) == parse_move("2H")


def test_it_takes_a_run_of_skips_that_goes_out():
    view = position("7H", ["9D QH QC", "KD"], preset="casual", skip="Q").view(0)
    assert not goes_out(view, parse_move("QH"))

    view = position("7H", ["7C QH QC", "KD"], preset="casual", skip="Q").view(0)
    assert expert(view, Random(0)) == parse_move("QH")
    assert appraise(view, Random(0), [parse_move("QH")])[0].value == 100


def exhaustive(game):
    """Seat 0's margin under best play, by trying everything in the engine itself."""
    if game.results:
        mine, theirs = game.results[0].points
        if not game.rules.has_target:
            return (0 in game.outcome.winners) - (1 in game.outcome.winners)
        return mine - theirs if game.rules.scoring == "collect" else theirs - mine
    values = [exhaustive(game.apply(game.turn, move)) for move in game.choices.moves()]
    return min(values) if game.turn else max(values)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_the_endgame_agrees_with_trying_everything(seed):
    rng = Random(seed)
    packs = rng.choice([1, 2])
    few = [repr(card) for card in PACK * packs if card.rank in (1, 2, 5, 8, 9, 12)]
    dealt = rng.sample(few, 8)
    powers = {"draw_two": "2", "skip": "Q", "reverse": "A", "stacking": True}
    game = ending(
        "7" + dealt[0][-1],
        [" ".join(dealt[:4]), " ".join(dealt[4:])],
        packs=packs,
        scoring=rng.choice(["collect", "penalty", "none"]),
        dead_end=rng.choice(["block", "drawn"]),
        **{option: value for option, value in powers.items() if rng.random() < 0.5},
    )
    view, moves = game.view(0), game.choices.moves()
    truth = [exhaustive(game.apply(0, move)) for move in moves]
    assert endgame.solve(view, moves, 100_000) == truth
    assert truth[moves.index(expert(view, rng))] == max(truth)
    assert {one.noise for one in appraise(view, rng)} == {0}


def test_an_endgame_too_deep_is_left_to_the_network(monkeypatch):
    view = ending("7H", ["2H 3H 9S 8C", "4H 9D 5S 6C"]).view(0)
    monkeypatch.setattr("engine.house.expert._MOVE_NODES", 0)
    monkeypatch.setattr("engine.house.expert._APPRAISAL_NODES", 0)
    assert view.choices.allow(expert(view, Random(0)))
    assert all(one.noise > 0 for one in appraise(view, Random(0)))


def test_threads_get_the_same_moves():
    rng, views = Random(0), []
    game = new_game(PRESETS["classic"].rules, 4, SEED)
    for _ in range(150):
        views.append(game.view(game.turn))
        game = game.apply(game.turn, random_move(game, rng))
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(expert, views, [rng] * len(views)))
    assert moves == [expert(view, rng) for view in views]


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "at_least"), [("duel", 0.65), ("standard", 0.58)])
def test_it_beats_normal(preset, at_least):
    # Catches weights that no longer match the inputs.
    players = tuple(Player(name, LEVELS[name]) for name in ("expert", "normal"))
    match = Match(preset, PRESETS[preset].rules, players, games=80, seed=1)
    assert tally(players, play_match(match, workers=1)).players[0].win_rate >= at_least
