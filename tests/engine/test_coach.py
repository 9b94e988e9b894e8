from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from engine.cards import Suit
from engine.game import new_game
from engine.house import LEVELS
from engine.house.coach_hint import experts_move, explain, hint
from engine.house.coach_review import review
from engine.house.expert import Appraisal
from engine.moves import parse_move
from engine.rules import PRESETS
from tests.engine.support import (
    after,
    games_in_play,
    position,
    random_generators,
    with_hidden_cards_rearranged,
)


def assert_true_of_the_real_cards(game, said):
    seat, rules = game.turn, game.rules
    before, mine = game.view(seat), game.deal.hands[seat]
    then = game.apply(seat, said.move)
    theirs, their_wild = game.deal.hands[said.rival], game.deal.wilds[said.rival]
    left = then.deal.hands[seat]
    match said.why:
        case "only_move":
            assert game.choices.moves() == [said.move]
        case "goes_out":
            assert len(mine) == 1
        case "attack":
            assert then.deal.owed or then.turn != said.rival or then.results != game.results
        case "cannot_follow":
            assert then.results != game.results or (
                then.turn == said.rival and not then.choices.cards
            )
        case "void":
            assert not [c for c in theirs if c.suit is said.suit and c.rank != their_wild]
        case "sheds_wild":
            assert said.move.card.value == 50 and len(theirs) == said.count
        case "keeps_wild":
            assert then.results != game.results or any(c.rank == before.wild for c in left)
        case "long_suit" if then.results == game.results:
            held = Counter(card.suit for card in left if card.rank != before.wild)
            assert held[said.suit] == said.count == max(held.values())
        case "sheds_most":
            plain = [card.value for card in game.choices.cards if card.rank != before.wild]
            assert said.move.card.value == said.count == max(plain)
        case "few_fit":
            assert said.out_of == len(game.deal.stock) + sum(before.counts) - len(mine)
        case "waits":
            assert rules.free_draw or rules.stacking or rules.draw == "one_may_play"


def test_the_reason_for_any_move_is_true_of_the_cards_as_they_really_lie():
    chance, reasons = Random(4), Counter()
    for name, preset in PRESETS.items():
        for seats in {2, min(4, preset.max_seats)}:
            game = new_game(preset.rules, seats, chance.randbytes(32))
            while not game.outcome and game.step < (900 if name == "duel" else 150):
                view = game.view(game.turn)
                for move in view.choices.moves():
                    said = explain(view, move)
                    reasons[said.why] += 1
                    assert_true_of_the_real_cards(game, said)
                game = game.apply(game.turn, LEVELS["easy"](view, chance))
    assert {"void", "attack", "long_suit", "keeps_wild", "sheds_most", "few_fit"} <= set(reasons)


def test_a_hint_remembers_the_suit_that_they_drew_on():
    game = position("7D", ["2C 3S", "7H 9D 4D 4S"], stock="KD 5S 6S 9C", preset="duel")
    game = after(game, "draw KD")
    said = explain(game.view(1), parse_move("4D"))
    assert said.why in ("void", "cannot_follow") and (said.rival, said.suit) == (0, Suit.DIAMONDS)


def test_a_reason_is_not_one_that_another_card_has_a_better_or_equal_claim_to():
    view = position("7S", ["JS QS KS JH JD", "2C 3D 4D"], preset="casual").view(0)
    assert explain(view, parse_move("JS")).why == "few_fit"  # it holds two of the other jacks
    assert explain(view, parse_move("QS")).why == "judgement"


def test_a_draw_proves_nothing_where_anyone_may_draw():
    game = position("7D", ["2C 3S", "7H 4D 4S"], stock="KC 5S 6S 9C", preset="penalty")
    assert explain(after(game, "draw").view(1), parse_move("4D")).why not in (
        "void",
        "cannot_follow",
    )


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(games_in_play().filter(lambda game: not game.outcome), random_generators())
def test_a_hint_is_the_same_however_the_hidden_cards_lie(game, rng):
    other = with_hidden_cards_rearranged(game, game.turn, rng)
    assert hint(game.view(game.turn)) == hint(other.view(game.turn))


def scripted_review(monkeypatch, costs_and_noises):
    """One position for each pair, in which the person played 2H and the expert plays KH."""
    view = position("7H", ["2H KH 4C", "2C 3D"]).view(0)
    best, made = parse_move("KH"), parse_move("2H")
    monkeypatch.setattr("engine.house.coach_review.experts_move", lambda view: best)
    monkeypatch.setattr(
        "engine.house.coach_review.appraise",
        lambda view, chance, moves: [
            Appraisal(best, 0, 0),
            Appraisal(made, -costs_and_noises[view.step][0], costs_and_noises[view.step][1]),
        ],
    )
    forced = position("7H", ["2H 4C", "2C 3D"]).view(0)
    differing = [(view._replace(step=step), made) for step in range(len(costs_and_noises))]
    return review([(forced, made), (view, best), *differing])


def test_a_review_counts_real_choices_and_shows_the_three_dearest(monkeypatch):
    result = scripted_review(monkeypatch, [(5, 1), (9, 1), (4, 1), (7, 1)])
    assert (result.choices, result.matched) == (5, 1)
    assert [mistake.cost for mistake in result.mistakes] == [9, 7, 5]


def test_a_review_is_quiet_about_differences_within_its_noise(monkeypatch):
    assert not scripted_review(monkeypatch, [(3, 2), (0.4, 0), (-3, 0)]).mistakes


def test_a_review_finds_a_real_blunder():
    # The queen skips, and the four then goes out. The other order throws away a sure win.
    view = position("7H", ["QH 4H", "4C"], preset="casual", skip="Q").view(0)
    [mistake] = review([(view, parse_move("4H"))]).mistakes
    assert (str(mistake.better.move), mistake.better.why) == ("QH", "attack") and mistake.cost > 10


@pytest.mark.parametrize(("level", "has_mistakes"), [("easy", True), ("expert", False)])
def test_a_review_faults_careless_play_and_not_the_experts_own(level, has_mistakes):
    chance, made = Random(2), []
    game = new_game(PRESETS["duel"].rules, 2, bytes(32))
    while not game.outcome:
        view = game.view(game.turn)
        move = experts_move(view) if level == "expert" else LEVELS[level](view, chance)
        made += [(view, move)] * (game.turn == 0)
        game = game.apply(game.turn, move)
    result = review(made)
    assert result.choices > 10 and bool(result.mistakes) == has_mistakes
