"""The training simulator, run uncompiled beside the engine."""

from random import Random

import numpy as np
import pytest

from engine.game import new_game
from engine.house.network import HAND, POINTS_PER_UNIT, inputs
from engine.house.position import move_code, setup_of
from engine.house.simple_levels import normal
from engine.house.tracker import note_cards_taken
from engine.rules import BASIC_OPTIONS
from tests.engine.support import random_move
from tools.random_rules import random_rules
from tools.training import simulator
from tools.training.players import NORMAL, describe_moves, empty_workspace, plain_choice
from tools.training.rewards import score_hand

ENDINGS = {"out": simulator.OUT, "blocked": simulator.BLOCKED, "drawn": simulator.NO_RESULT}


def dealt_like(deal):
    table = simulator.empty_table()
    for seat, hand in enumerate(deal.hands):
        note_cards_taken(table.tracker, seat, len(hand))
        for card in hand:
            table.copies[seat][card.index] += 1
            table.masks[seat] |= 1 << card.index
    table.stock[: len(deal.stock)] = [card.index for card in reversed(deal.stock)]
    table.pile[0], table.wilds[:] = deal.starter.index, 8
    top = deal.starter
    table.now[:] = deal.turn, top.suit, top.rank, 1, 0, -1, len(deal.stock), 1, 0, deal.naming, 0
    return table


def shuffling_like(before, after):
    def shuffle(cards, count):
        order = (after.draws[before.turn] + after.stock)[::-1][:count]
        assert sorted(cards[:count]) == sorted(card.index for card in order)
        cards[:count] = [card.index for card in order]

    return shuffle


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_training_sees_the_same_moves_inputs_and_scores_as_the_bot(seed, monkeypatch):
    monkeypatch.setattr("engine.turns.TURN_LIMIT", simulator.TURN_LIMIT)  # training stops sooner
    rng = Random(seed)
    seats = rng.choice([2, 2, 3, 4, 6])
    game = new_game(random_rules(rng, seats, BASIC_OPTIONS), seats, rng.randbytes(32))
    setup, table, work = setup_of(game.rules, seats), dealt_like(game.deal), empty_workspace()

    while not game.results:
        view, moves = game.view(game.turn), game.choices.moves()
        count = simulator.legal_codes(setup, table, work.codes)
        assert table.now[simulator.TURN] == game.turn
        assert not table.now[simulator.ENDING]
        assert list(work.codes[:count]) == [move_code(move) for move in moves]
        assert table.drawn[game.turn] == len(view.draws)
        if count > 1 and rng.random() < 0.2:
            assert moves[plain_choice(table, work, count, NORMAL)] == normal(view, rng)
            describe_moves(setup, table, work, count)
            np.testing.assert_allclose(work.rows[:count], inputs(view, moves), atol=1e-5)

        move, before = random_move(game, rng), game.deal
        game = game.apply(game.turn, move)
        after = game.finished[0] if game.finished else game.deal
        monkeypatch.setattr(simulator, "shuffle", shuffling_like(before, after))
        simulator.make_move(setup, table, move_code(move))

    result, rewards = game.results[0], np.zeros((seats, 2))
    assert table.now[simulator.ENDING] == ENDINGS[result.ending]
    assert score_hand(setup, table, np.zeros(seats, int), rewards) == bool(game.outcome)
    if game.rules.has_target:
        assert tuple(table.totals[:seats]) == result.totals
    else:
        shares = rewards[:, HAND] * POINTS_PER_UNIT / 100 + 1 / seats
        assert tuple(np.flatnonzero(shares > 0.01)) == game.outcome.winners
