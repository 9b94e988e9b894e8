from collections import Counter
from random import Random

import pytest

from engine.cards import Suit, in_order
from engine.game import new_game
from engine.house.clues import clues_in
from engine.house.sampling import WorldSampler
from tests.engine.support import after, position, random_move
from tools.random_rules import random_rules


def games_under_a_mix(seed):
    rng = Random(seed)
    seats = rng.choice([2, 2, 2, 3, 4, 9])
    game = new_game(random_rules(rng, seats), seats, rng.randbytes(32))
    while not game.outcome and game.step < 120:
        yield game
        game = game.apply(game.turn, random_move(game, rng))


def agrees(hand, slots):
    """Whether each slot can have a card of its own. Older slots have every bar of newer ones."""
    return len(hand) == len(slots) and all(
        sum(not excluded & card.bit for card in hand) > older
        for older, excluded in enumerate(slots)
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_the_real_hands_and_imagined_ones_agree_with_all_that_the_log_proves(seed):
    for game in games_under_a_mix(seed):
        view, deal = game.view(game.turn), game.deal
        sampler = WorldSampler(view)
        world = sampler.sample(Random(game.step))
        for seat, clues in enumerate(sampler.clues):
            assert agrees(deal.hands[seat], clues.proved)
            assert agrees(world.hands[seat], clues.proved)
        assert tuple(world.hands[view.seat]) == view.hand
        assert Counter(sum(world.hands, world.stock)) == Counter(sum(deal.hands, deal.stock))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_a_move_in_a_world_does_what_it_does_in_the_game(seed):
    rng = Random(seed)
    for game in games_under_a_mix(seed):
        deal, move = game.deal, random_move(game, rng)
        world = WorldSampler(game.view(game.turn)).sample(rng)
        world = world._replace(hands=deal.hands, stock=list(reversed(deal.stock)))
        turns, real = world.after(move), game.apply(game.turn, move).deal
        if (real.number, real.shuffles) == (deal.number, deal.shuffles):
            assert tuple(map(in_order, turns.hands)) == real.hands
            assert (turns.turn, turns.owed, turns.named) == (real.turn, real.owed, real.named)


def share_of_worlds(game, holds):
    """In how many the other of two seats holds a card like this."""
    sampler, rng = WorldSampler(game.view(game.turn)), Random(0)
    hands = [sampler.sample(rng).hands[1 - game.turn] for _ in range(200)]
    return sum(any(map(holds, hand)) for hand in hands) / len(hands)


def test_whoever_takes_the_cards_owed_seldom_had_an_answer():
    game = position("9H", ["7H 9S KS", "8S 10S QS KC AC"], stock="QD KD AD", preset="mau_mau")
    seven = game.deal.hands[0][-1]
    clues = clues_in(after(game, "7H draw").view(0))[1]
    assert [bool(excluded & seven.bit) for excluded in clues.suggested] == [True] * 5 + [False] * 2
    assert not any(clues.proved)


def test_whoever_names_a_suit_mostly_holds_it_and_seldom_the_suit_before():
    game = after(position("9H", ["JS 9C KS", "8S 10S"], preset="mau_mau"), "JS-C")
    assert 0.85 < share_of_worlds(game, lambda card: card.suit is Suit.CLUBS) < 1
    assert (
        0 < share_of_worlds(game, lambda card: card.suit is Suit.HEARTS and card.rank != 11) < 0.1
    )


def test_drawing_on_a_last_card_proves_nothing_of_one_that_may_not_go_out():
    game = after(position("5H", ["2H", "9S 9C"], preset="switch"), "draw")
    barred = clues_in(game.view(1))[0].proved[0]
    assert barred
    assert not barred & game.deal.dealt[0][0].bit
