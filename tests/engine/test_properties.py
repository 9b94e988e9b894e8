"""What holds for any options, any seats and any legal moves."""

import json
import pickle
from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings

from engine.cards import FACES, SUITS
from engine.game import new_game
from engine.house.simple_levels import easy, normal
from engine.moves import DRAW, PASS, IllegalMove, NameSuit, Play, parse_move
from engine.record import game_record
from engine.verify import verify_record
from tests.engine.support import (
    games_in_play,
    new_games,
    played_out,
    position,
    random_generators,
    random_moves,
    with_hidden_cards_rearranged,
)

seeded = settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)

EVERY_MOVE = [
    DRAW,
    PASS,
    *map(NameSuit, SUITS),
    *(Play(card, suit) for card in FACES for suit in (None, *SUITS)),
]


@pytest.mark.slow
@seeded
@given(new_games(), random_generators())
def test_no_card_is_ever_made_or_lost(start, rng):
    pack = Counter(start.rules.pack * start.rules.pack_count(start.seats))
    for _, game in islice(random_moves(start, rng), 500):
        assert Counter(sum(game.deal.hands, game.deal.stock + game.deal.pile)) == pack


@pytest.mark.slow
@seeded
@given(games_in_play())
def test_the_moves_offered_are_accepted_and_any_other_is_refused_and_changes_nothing(game):
    before, offered = pickle.dumps(game), game.choices.moves()
    for seat in range(game.seats):
        for move in [*EVERY_MOVE, *offered[:200]] if seat == game.deal.turn else offered:
            uncalled = isinstance(move, Play) and replace(move, call=True) in offered
            if seat == game.turn and (move in offered or uncalled):
                assert game.apply(seat, move).step == game.step + 1
            else:
                with pytest.raises(IllegalMove):
                    game.apply(seat, move)
    assert pickle.loads(before) == game


@pytest.mark.slow
@seeded
@given(new_games(), random_generators())
def test_every_game_ends_and_until_then_someone_has_a_move(start, rng):
    for _, game in islice(random_moves(start, rng), 100_000):
        moves = game.choices.moves()
        assert bool(moves) == (game.outcome is None) and game.choices.has_several == (
            len(moves) > 1
        )
        assert game.choices.automatic is None or moves == [game.choices.automatic]
    assert game.outcome
    assert all(game.outcome.places[seat] == 1 for seat in game.outcome.winners)
    assert bool(game.outcome.winners) == (
        game.rules.is_scored or game.results[-1].ending != "drawn"
    )


@pytest.mark.slow
@seeded
@given(new_games(), random_generators())
def test_a_replay_of_the_written_moves_equals_the_game(start, rng):
    moves, games = zip(*islice(random_moves(start, rng), 500), strict=True)
    game = new_game(start.rules, start.seats, start.seed)
    for move in moves:
        game = game.apply(game.turn, parse_move(str(move)))
    assert game == games[-1]


@pytest.mark.slow
@seeded
@given(new_games(), random_generators())
def test_every_record_verifies_as_the_game_it_came_from(start, rng):
    game = played_out(start, rng)
    record = json.dumps(game_record(game, "standard", ["person"] * game.seats))
    assert verify_record(json.loads(record)) == game


@pytest.mark.slow
@seeded
@given(games_in_play())
def test_each_fact_of_a_view_stands_under_its_own_name_and_survives_pickling(game):
    deal = game.deal
    for seat in range(game.seats):
        view = game.view(seat)
        for name in ("dealer", "starter", "pile", "named", "direction", "owed", "wilds", "log"):
            assert getattr(view, name) == getattr(deal, name)
        for name in ("turn", "rules", "fingerprint", "step", "outcome"):
            assert getattr(view, name) == getattr(game, name)
        assert (view.hand, view.dealt) == (deal.hands[seat], deal.dealt[seat])
        assert (view.draws, view.hand_number) == (deal.draws[seat], deal.number)
        assert (view.counts[seat], view.stock) == (len(view.hand), len(deal.stock))
        assert view.totals == (deal.wilds if game.rules.scoring == "countdown" else game.totals)
        assert pickle.loads(pickle.dumps(view)) == view


@pytest.mark.slow
@seeded
@given(games_in_play(), random_generators())
def test_a_view_is_the_same_however_the_hidden_cards_and_the_stock_lie(game, rng):
    for seat in (None, *range(game.seats)):
        assert with_hidden_cards_rearranged(game, seat, rng).view(seat) == game.view(seat)


def test_rearranging_really_changes_what_the_viewer_cannot_see():
    game = position("7H", ["2C 3C", "KH QH JH"], turn=1)
    changed = with_hidden_cards_rearranged(game, 0, Random(1))
    assert changed.deal.hands[1] != game.deal.hands[1]
    assert changed.deal.stock != game.deal.stock
    assert set(changed.choices.cards) <= set(changed.deal.hands[1])


@pytest.mark.slow
@seeded
@given(games_in_play(), random_generators())
def test_easy_and_normal_only_make_legal_moves(game, rng):
    for level in (easy, normal) * 20:
        if game.outcome:
            break
        move = level(game.view(game.turn), rng)
        assert not isinstance(move, Play) or move.call == game.choices.needs_call(move.cards)
        game = game.apply(game.turn, move)
