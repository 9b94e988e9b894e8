"""`easy` and `normal` are yardsticks, so these tests pin how they play."""

from collections import Counter
from random import Random

import pytest

from engine.game import new_game
from engine.house.simple_levels import easy, normal
from engine.rules import PRESETS
from tests.engine.support import after, position

DEALER_TO_NAME = new_game(PRESETS["duel"].rules, 2, bytes([5]) * 32)


def choice(level, game):
    return str(level(game.view(game.turn), Random(0)))


def shares(game):
    view, chance = game.view(game.turn), Random(0)
    counts = Counter(str(easy(view, chance)) for _ in range(6000))
    return {move: count / 6000 for move, count in counts.items()}


def test_easy_picks_evenly_among_the_cards_and_then_among_the_suits():
    expected = {"KH": 1 / 3, "7S": 1 / 3} | {f"8D-{suit}": 1 / 12 for suit in "SHDC"}
    assert shares(position("7H", ["KH 7S 8D 4C", "2C"])) == pytest.approx(expected, abs=0.02)


def test_easy_names_a_starters_suit_evenly():
    assert shares(DEALER_TO_NAME) == pytest.approx(dict.fromkeys("SHDC", 1 / 4), abs=0.02)


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        pytest.param("8C 2H 3C 4C", "2H", id="keeps a wild while anything else fits"),
        pytest.param("KH 7S 2S", "7S", id="prefers its longest suit to a high card"),
        pytest.param("2H KH 9H 7S", "KH", id="takes the highest value in that suit"),
        pytest.param("7S 8S 2H 3H", "3H", id="does not count wilds in a suit"),
        pytest.param("7S 2S KH 2H", "KH", id="takes the highest value between equal suits"),
        pytest.param("8S 2D 3D KS", "8S-D", id="names the suit it holds most of"),
        pytest.param("8S", "8S", id="names nothing with its last card"),
    ],
)
def test_normal(hand, move):
    assert choice(normal, position("7H", [hand, "QC"])) == move


def test_normal_names_its_longest_suit_for_a_starter():
    held = Counter(card.suit.letter for card in DEALER_TO_NAME.view(1).hand if card.rank != 8)
    assert held[choice(normal, DEALER_TO_NAME)] == max(held.values())


def test_normal_keeps_its_own_wild_rank_in_countdown():
    game = position("7H", ["KC 8H 5H 5S", "QC"], preset="countdown", counters=(5, 8))
    assert choice(normal, game) == "8H"


@pytest.mark.parametrize("level", [easy, normal])
def test_both_levels_play_whenever_they_can(level):
    assert choice(level, position("7H", ["KH 2C", "QC"], free_draw=True)) == "KH"
    assert choice(level, after(position("7H", ["2C", "QC"], stock="9H 3C"), "draw")) == "9H"
    assert choice(level, position("2H", ["2C 3C", "QC"], preset="action", owed=2)) == "2C"


@pytest.mark.parametrize("level", [easy, normal])
def test_both_levels_draw_when_they_cannot_play_and_pass_when_they_cannot_draw(level):
    assert choice(level, position("7H", ["2C", "QH"])) == "draw"
    assert choice(level, position("7H", ["2C", "QH"], stock="")) == "pass"
