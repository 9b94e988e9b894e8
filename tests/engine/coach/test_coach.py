import pickle

import pytest
from hypothesis import given, settings

from engine.coach.hint import MOST_COMPARED, hint
from engine.coach.review import MOST_JUDGED, Difference, judge, real_choices, summarise, to_judge
from engine.house.expert import Appraisal
from engine.moves import parse_move
from engine.rules import PRESETS
from tests.engine.support import (
    games_in_play,
    position,
    random_generators,
    with_hidden_cards_rearranged,
)
from tools.benchmarks import reviews


@pytest.mark.slow
@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(games_in_play().filter(lambda game: game.choices.has_several), random_generators())
def test_a_hint_is_legal_pickles_and_is_the_same_however_the_hidden_cards_lie(game, rng):
    other = with_hidden_cards_rearranged(game, game.turn, rng)
    advice = hint(game.view(game.turn))
    assert game.choices.allow(advice.move)
    assert pickle.loads(pickle.dumps(advice)) == hint(other.view(game.turn))


def scripted_hint(monkeypatch, game, values, noise=0):
    """The expert plays the first of `values`, and thinks nothing of any move left out."""
    appraise_moves = []

    def appraise(view, chance, moves):
        appraise_moves.extend(moves)
        return [Appraisal(move, values.get(str(move), -99), noise) for move in moves]

    best = parse_move(next(iter(values)))
    monkeypatch.setattr("engine.coach.hint.experts_move", lambda view: best)
    monkeypatch.setattr("engine.coach.hint.appraise", appraise)
    return hint(game.view(0)), appraise_moves


@pytest.mark.parametrize(("second", "why"), [("2H", "sheds_points"), ("8C-H", "keeps_wild")])
def test_a_hint_says_what_its_move_has_over_the_next_best(monkeypatch, second, why):
    game = position("7H", ["2H KH 8C", "2C 3D 4D"])
    advice, _ = scripted_hint(monkeypatch, game, {"KH": 9, second: 4})
    assert (str(advice.other), advice.reason.why, advice.is_close) == (second, why, False)


@pytest.mark.parametrize(
    ("lead", "noise", "is_close"), [(0.5, 0, True), (2, 3, True), (4, 3, False)]
)
def test_a_hint_knows_when_two_moves_are_about_equal(monkeypatch, lead, noise, is_close):
    game = position("7H", ["2H KH", "2C 3D"], preset="casual")
    advice, _ = scripted_hint(monkeypatch, game, {"KH": lead, "2H": 0}, noise)
    assert (advice.reason, advice.is_close) == (None, is_close)


@pytest.mark.parametrize(
    ("hand", "values", "saved"),
    [
        ("2H KH 8C", {"KH": 9, "2H": 9}, "8C"),
        ("2H KH JK", {"KH": 9, "2H": 9}, "JK"),
        ("2H KH 9C", {"KH": 9, "2H": 9}, None),
        ("2H KH 8C", {"KH": 9, "8C-H": 9}, None),
        ("2H KH 8C", {"8C-H": 9, "KH": 9}, None),
    ],
)
def test_a_hint_between_two_level_cards_knows_that_both_save_the_wild(
    monkeypatch, hand, values, saved
):
    game = position("7H", [hand, "2C 3D 4D"], preset="casual", jokers=2)
    advice, _ = scripted_hint(monkeypatch, game, values)
    assert advice.is_close and (advice.wild_saved and str(advice.wild_saved)) == saved


def test_a_review_takes_a_skip_to_a_partner_for_a_good_move_and_missing_it_for_a_mistake():
    hands = ["QH 5H 9C 4S 6D KS", "3C 4C 6C JC", "9H", "3D 4D 9D JD"]
    view = position("7H", hands, preset="party", teams=True).view(0)
    assert judge(view, parse_move("QH")) is None
    missed = judge(view, parse_move("5H"))
    assert missed.cost > 0 and (missed.reason.why, missed.reason.seat) == ("helps_partner", 2)


def test_a_hint_weighs_only_a_few_of_a_great_many_sets(monkeypatch):
    game = position("5C", ["5S 5S 5H 5H 5D 5D 9C 4C", "3D"], preset="switch", packs=2)
    _, appraise_moves = scripted_hint(monkeypatch, game, {"5S+5H": 1})
    assert len(appraise_moves) == 1 + MOST_COMPARED < len(game.choices.moves())


def test_few_hints_in_casual_leave_the_player_with_nothing():
    hints = reviews.measure(PRESETS["casual"].rules, 2, games=12, seed=3).hints
    assert hints["reason"] > 0.6 * hints.total() and hints["none"] < 0.1 * hints.total()


def review(positions):
    choices = real_choices(positions)
    return summarise(choices, [judge(*one) for one in to_judge(choices)])


def scripted_review(monkeypatch, costs_and_noises, made="2H", best="KH"):
    """One position for each pair, after a forced move and one that matched the expert's."""
    view = position("7H", ["2H QH KH 4C", "2C 3D 4D"]).view(0)
    best, made = parse_move(best), parse_move(made)
    monkeypatch.setattr("engine.coach.review.experts_move", lambda view: best)
    monkeypatch.setattr(
        "engine.coach.review.appraise",
        lambda view, chance, moves: [
            Appraisal(best, 0, 0),
            Appraisal(made, -costs_and_noises[view.step][0], costs_and_noises[view.step][1]),
        ],
    )
    forced = position("7H", ["2H 4C", "2C 3D"]).view(0)
    differing = [(view._replace(step=step), made) for step in range(len(costs_and_noises))]
    return review([(forced, parse_move("2H")), (view, best), *differing])


def test_a_review_counts_real_choices_and_shows_the_three_dearest(monkeypatch):
    result = scripted_review(monkeypatch, [(5, 1), (9, 1), (4, 1), (7, 1)])
    assert (result.choices, result.matched, result.cost) == (5, 1, 25)
    assert [mistake.cost for mistake in result.mistakes] == [9, 7, 5]


def test_a_loss_within_the_noise_is_shown_only_if_a_fact_speaks_against_the_move(monkeypatch):
    costs = [(3, 2), (0.4, 0), (-3, 0)]
    assert not scripted_review(monkeypatch, costs, made="QH").mistakes
    assert [one.cost for one in scripted_review(monkeypatch, costs, made="2H").mistakes] == [3]


def test_many_small_losses_add_up_to_a_verdict_and_a_lesson(monkeypatch):
    result = scripted_review(monkeypatch, [(0.9, 2)] * 20)
    assert (result.mistakes, result.verdict, result.habit) == ((), "costly", ("sheds_points", 20))


def test_one_trifling_loss_is_no_fault_at_any_size_of_table():
    view = position("7H", ["2H KH 4C", "2C", "3C", "5C"]).view(0)
    made, best = parse_move("2H"), parse_move("KH")
    trifle = Difference(view, made, best, None, (1.4, 0), noise=2)
    assert summarise([(view, made)], [trifle]).verdict == "sound"


def test_errors_of_estimate_cancel_and_add_up_to_nothing(monkeypatch):
    result = scripted_review(monkeypatch, [(1.5, 2), (-1.5, 2)] * 10)
    assert (result.cost, result.verdict, result.habit) == (0, "sound", None)


def test_a_very_long_game_is_sampled_from_end_to_end_and_its_cost_scaled_up(monkeypatch):
    result = scripted_review(monkeypatch, [(0, 1)] * 499 + [(1, 1)] * 500)
    assert (result.choices, result.judged, result.cost) == (1000, MOST_JUDGED, 500)


def test_a_review_finds_a_real_blunder():
    # The queen skips, and the four then goes out. The other order throws away a sure win.
    view = position("7H", ["QH 4H", "4C"], preset="casual", skip="Q").view(0)
    [mistake] = review([(view, parse_move("4H"))]).mistakes
    assert (str(mistake.better), mistake.reason.why) == ("QH", "finishes") and mistake.cost > 10


def test_a_missed_call_is_a_mistake_even_where_the_card_was_forced():
    view = position("7H", ["9H KC", "10C QD"], preset="mau_mau").view(0)
    result = review([(view, parse_move("9H"))] * 2)
    [mistake] = result.mistakes
    assert (result.missed_calls, mistake.reason.why, str(mistake.better)) == (2, "calls", "9H!")
    assert mistake.cost > 5
    assert review([(view, parse_move("9H!"))]).choices == 0


def test_a_missed_call_keeps_its_place_among_dearer_mistakes(monkeypatch):
    view = position("7H", ["2H KH", "2C 3D 4D"], last_card=1).view(0)
    monkeypatch.setattr("engine.coach.review.experts_move", lambda view: parse_move("KH!"))
    monkeypatch.setattr(
        "engine.coach.review.appraise",
        lambda view, chance, moves: [Appraisal(m, -9 * (str(m) == "2H!"), 1) for m in moves],
    )
    result = review((view, parse_move(made)) for made in ("2H!", "2H!", "2H!", "KH"))
    assert [str(mistake.made) for mistake in result.mistakes] == ["2H!", "2H!", "KH"]


@pytest.mark.parametrize(("level", "verdict"), [("easy", "costly"), ("expert", "perfect")])
def test_a_review_faults_random_play_and_not_the_experts_own(level, verdict):
    result = review(reviews.own_moves(PRESETS["duel"].rules, 2, level, seed="2"))
    assert result.choices > 10 and result.verdict == verdict
    assert bool(result.mistakes) == (level == "easy")


def test_the_benchmark_plants_blunders_that_reviews_find():
    found = reviews.measure(PRESETS["action"].rules, 3, games=4, seed=1)
    shown, control = zip(*found.planted["wasted wild"], strict=True)
    assert sum(shown) > sum(control) and "wasted wild" in "".join(reviews.report(found))
