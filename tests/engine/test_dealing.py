"""The shuffle and the deal. The vectors are those of docs/records.md, and must never change."""

from collections import Counter
from hashlib import shake_256

import pytest

from engine.cards import PACK
from engine.game import new_game
from engine.rules import PRESETS, Rules
from engine.shuffle import fingerprint, first_dealer, shuffled
from tests.engine.support import SEED, after, cards, legal, position

FIRST_SHUFFLE = cards(
    "6C 9H 6D 9S 7H JS 5C 10D KS AD 10S 4S KD QD 7C AC KH QH 5D 7D 2S 8D 7S KC QS 5S "
    "6H 4H 3C 2H 8H AS 2C 8C 6S 3D 3S 9D JH QC 4C JD JC 10H 9C 2D AH 8S 4D 10C 5H 3H"
)
TURNS_UP_AN_EIGHT = bytes([5]) * 32  # at two seats


def documented_shuffle(cards, seed, hand, k):
    stream = shake_256(seed + f"shuffle:{hand}:{k}".encode()).digest(8 * len(cards))
    keys = [int.from_bytes(stream[8 * i : 8 * i + 8], "big") for i in range(len(cards))]
    return [cards[i] for _, i in sorted((key, i) for i, key in enumerate(keys))]


def test_the_shuffle_gives_the_published_vectors():
    assert shuffled(PACK, SEED, 1, 0) == FIRST_SHUFFLE
    assert shuffled(PACK, SEED, 2, 0)[:10] == cards("5H AH AC 7C 6H 8H 9D QC 5S 6D")
    assert shuffled(PACK * 2, SEED, 1, 0)[:10] == cards("QC 6C 9H 6D 9S 6S 7H 8H 3H JS")
    assert shuffled(cards("AS 2S 3S 4S 5S"), SEED, 1, 1) == cards("2S 5S 3S AS 4S")


@pytest.mark.parametrize(("packs", "hand", "k"), [(1, 1, 0), (2, 12, 0), (1, 3, 11)])
def test_the_shuffle_is_the_one_that_the_docs_describe(packs, hand, k):
    ranks = ["A", *range(2, 11), "J", "Q", "K"]
    pack = [f"{rank}{suit}" for suit in "SHDC" for rank in ranks] * packs
    ours = [str(card) for card in shuffled(PACK * packs, SEED, hand, k)]
    assert ours == documented_shuffle(pack, SEED, hand, k)


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ({"pack_size": 36, "jokers": 0, "packs": 1}, "8D 9C KS 6D 6H KC 8H KD AH 8S"),
        ({"pack_size": 32, "jokers": 0, "packs": 1}, "JD KC AH 9D 8H 10H 8C 7H 9S 7C"),
        ({"pack_size": 32, "jokers": 2, "packs": 2}, "8H JD KC AH KD 9D JK 8H JK 7H"),
    ],
)
def test_short_packs_and_jokers_give_the_published_vectors(options, start):
    deal = new_game(Rules(hand_size=10).changed(options), 2, SEED).deal
    assert Counter(deal.hands[0]) == Counter(cards(start))


def test_the_fingerprint_and_first_dealer_give_the_published_vectors():
    assert fingerprint(SEED) == "630dcd2966c43366"
    assert [first_dealer(SEED, seats) for seats in range(2, 11)] == [0, 2, 2, 2, 2, 4, 2, 5, 2]


def test_each_seat_takes_a_run_of_cards_then_come_the_starter_and_the_stock():
    deal = new_game(Rules(), 2, SEED).deal
    assert [set(hand) for hand in deal.hands] == [set(FIRST_SHUFFLE[:7]), set(FIRST_SHUFFLE[7:14])]
    assert deal.pile + deal.stock == FIRST_SHUFFLE[14:]
    assert (deal.dealer, deal.turn) == (0, 1)


def test_the_second_hand_has_a_shuffle_of_its_own():
    game = after(position("7H", ["KH", "2C"]), "KH")
    assert set(game.view(0).hand) == set(cards("5H AH AC 7C 6H 8H 9D"))


def test_reshuffles_take_the_discards_oldest_first_and_are_numbered_on():
    game = after(position("7H", ["2C", "3C"], stock="", under="AS 2S 3S 4S 5S"), "draw")
    assert game.view(0).draws + game.deal.stock == cards("2S 5S 3S AS 4S")
    assert game.deal.shuffles == 2


@pytest.mark.parametrize(
    ("options", "seats", "each", "in_all"),
    [
        ({}, 2, 7, 52),
        ({}, 3, 5, 52),
        ({}, 5, 5, 52),
        ({}, 6, 5, 104),
        ({}, 10, 5, 104),
        ({"hand_size": 10}, 4, 10, 52),
        ({"hand_size": 9}, 5, 9, 104),
        ({"pack_size": 36, "jokers": 2}, 6, 5, 76),
        ({"packs": 1}, 7, 5, 52),
        ({"packs": 2}, 2, 7, 104),
        ({"scoring": "countdown"}, 2, 8, 52),
        ({"scoring": "countdown"}, 4, 8, 52),
        ({"scoring": "countdown"}, 5, 8, 104),
    ],
)
def test_the_seats_and_options_decide_the_hand_size_and_the_packs(options, seats, each, in_all):
    view = new_game(PRESETS["standard"].rules.changed(options), seats, SEED).view(None)
    assert view.counts == (each,) * seats
    assert sum(view.counts) + view.stock + 1 == in_all


def test_a_starter_eight_is_buried_and_another_card_turned():
    deal = new_game(Rules(starter="bury"), 2, TURNS_UP_AN_EIGHT).deal
    assert deal.pile + deal.stock[:3] == cards("2D AS 2S KD")
    assert cards("8H")[0] in deal.stock


def test_under_dealer_names_the_eight_stays_and_the_dealer_names_its_suit_first():
    game = new_game(Rules(starter="dealer_names"), 2, TURNS_UP_AN_EIGHT)
    assert (game.deal.pile, game.turn, legal(game)) == (cards("8H"), 1, set("SHDC"))
    view = after(game, "C").view(None)
    assert (view.suit.letter, view.turn) == ("C", 0)


@pytest.mark.parametrize("power", ["draw_two", "skip", "reverse"])
def test_a_starter_has_no_power(power):
    view = new_game(Rules().changed({power: "A"}), 3, SEED).view(None)
    assert (view.pile, view.dealer) == (cards("AC"), 2)
    assert (view.turn, view.owed, view.direction) == (0, 0, 1)


def test_a_seed_of_the_wrong_length_is_refused():
    with pytest.raises(ValueError, match="32 bytes"):
        new_game(Rules(), 2, b"short")
