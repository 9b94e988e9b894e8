from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random
from typing import get_args

import pytest

from engine.cards import JOKER, Suit
from engine.coach.after_move import after_move
from engine.coach.reasons import Why, reason_for, reasons_for
from engine.deal import choices, make_move
from engine.events import Drew, Named, Played, Skipped
from engine.game import new_game
from engine.house.expert import could_hold
from engine.moves import Play, parse_move
from engine.rules import PRESETS
from engine.turns import faces_that_fit
from tests.engine.support import after, position, random_move, with_hidden_cards_rearranged
from tools.random_rules import random_rules


def measure(game, move, reason):
    """What `reason` is about, in the real game after `move`. More is better for the player."""
    before, me, rules, rival = game.deal, game.turn, game.rules, reason.seat
    deal = make_move(before, move, game.choices)
    events, wild = deal.log[len(before.log) :], before.wilds[me]
    played = [event.card for event in events if isinstance(event, Played)]
    kept = list((Counter(before.hands[me]) - Counter(played)).elements())
    plain = [card for card in kept if card.rank not in (wild, JOKER.rank)]
    suit = deal.pile[-1].suit if deal.named is None else deal.named
    hidden = sum((hand for seat, hand in enumerate(before.hands) if seat != me), before.stock)

    def drawn(cause, events=events):
        return sum(one.count for one in events if isinstance(one, Drew) and one.cause == cause)

    def fitting(cards, seat):
        return sum(bool(faces_that_fit(deal, deal.wilds[seat]) & card.bit) for card in cards)

    if rival is not None:
        assert (rules.side_of(rival) == rules.side_of(me)) == (reason.why == "helps_partner")

    match reason.why:
        case "calls":
            return -drawn("no_call")
        case "finishes":
            return deal.turn == me and len(deal.hands[me]) == 1 and bool(choices(deal).cards)
        case "cancels":
            assert before.owed
            return -min(deal.owed, len(deal.stock) + (len(deal.pile) - 1) * rules.reshuffle)
        case "goes_out" | "goes_out_for_team":
            assert rules.teams == (reason.why == "goes_out_for_team")
            return not kept
        case "helps_partner":
            assert len(before.hands[rival]) == reason.counts[0] <= 2
            return deal.turn == rival and not min(deal.owed, len(deal.stock))
        case "answers":
            return -drawn("owed")
        case "can_finish":
            return not (played and deal.hands[me] == (reason.card,) and not rules.finish_on_power)
        case "plays" | "sheds_cards":
            return len(played)
        case "keeps_wild":
            assert reason.card.rank in (wild, JOKER.rank)
            return kept.count(reason.card)
        case "keeps_power":
            assert rules.effect_of(reason.card)
            return kept.count(reason.card)
        case "attacks":
            there_are = len(deal.stock) + (len(deal.pile) - 1) * rules.reshuffle
            return min(deal.owed, there_are) if deal.turn == rival else 0
        case "goes_again":
            return deal.turn == me
        case "holds_off":
            assert len(before.hands[rival]) == reason.counts[1] <= 3
            return deal.turn != rival
        case "skips":
            return Skipped(rival) in events
        case "sheds_in_time" | "sheds_points":
            assert rules.is_scored and (rival is None or len(before.hands[rival]) <= 2)
            return rules.points(played)
        case "cannot_follow":
            assert deal.turn == rival
            if fitting(could_hold(game.view(me), rival), rival):
                return False
            return not choices(deal).cards
        case "void":
            theirs = [card for card in before.hands[rival] if card.suit is reason.suits[0]]
            assert all(reason.wilds_aside and card.rank == deal.wilds[rival] for card in theirs)
            return deal.turn == rival and suit is reason.suits[0]
        case "drew_on":
            assert suit_last_drawn_on(before, rival) is reason.suits[0]
            return deal.turn == rival and suit is reason.suits[0]
        case "avoids_named":
            named = [
                e.suit for e in before.log if isinstance(e, Played | Named) and e.seat == rival
            ]
            assert [one for one in named if one is not None][-1] is reason.suits[1]
            return suit is not reason.suits[1]
        case "long_suit":
            assert suit in reason.suits
            return sum(card.suit is suit for card in (plain if reason.wilds_aside else kept))
        case "keeps_suits":
            return any(card.suit is reason.suits[0] for card in plain)
        case "keeps_pair":
            return len({card for card in kept if card.rank == reason.card.rank}) > 1
        case "leads_on":
            return fitting(kept, me)
        case "few_fit":
            return -fitting(hidden, deal.turn)
        case "lone_card":
            assert sum(card.suit is reason.suits[0] for card in before.hands[me]) == 1
            return all(card.suit is not reason.suits[0] for card in kept)


def suit_last_drawn_on(deal, seat):
    suit, found = deal.starter.suit, None
    for event in deal.log:
        if isinstance(event, Played | Named):
            suit = event.card.suit if event.suit is None else event.suit
        elif isinstance(event, Drew) and (event.seat, event.cause) == (seat, "turn"):
            found = suit
    return found


def compared_moves(chance, mixes):
    """Games under random rules and each preset, with two of the moves that are open in each."""
    tables = [(preset.rules, 2) for preset in PRESETS.values()] + [(PRESETS["switch"].rules, 4)]
    short_hands = PRESETS["switch"].rules.changed({"teams": True, "hand_size": 3})
    tables += [(short_hands, seats) for seats in [4, 6] * (mixes // 2)]
    for seats in chance.choices([2, 2, 3, 4, 7, 10], k=mixes):
        tables.append((random_rules(chance, seats), seats))
    for rules, seats in tables:
        game = new_game(rules, seats, chance.randbytes(32))
        while not game.outcome and game.step < 70:
            moves = game.choices.moves()
            moves = chance.sample(moves, min(3, len(moves)))
            for better, other in permutations(moves, 2):
                yield game, better, other
            if isinstance(moves[0], Play) and moves[0].call:
                yield game, moves[0], replace(moves[0], call=False)
            game = game.apply(game.turn, random_move(game, chance))


def check_reasons(chance, mixes):
    seen = Counter()
    for game, better, other in compared_moves(chance, mixes):
        for reason in reasons_for(game.view(game.turn), better, other):
            seen[reason.why] += 1
            ours, theirs = measure(game, better, reason), measure(game, other, reason)
            assert ours > theirs, (reason, better, other)
            if any(reason.counts) and reason.why not in ("holds_off", "helps_partner"):
                assert (abs(ours), abs(theirs)) == reason.counts
    return seen


@pytest.mark.slow
def test_every_reason_is_true_of_the_real_game_and_tells_the_two_moves_apart():
    assert set(check_reasons(Random(4), mixes=40)) == set(get_args(Why))


@pytest.mark.slow
def test_the_reasons_are_the_same_however_the_hidden_cards_lie():
    chance = Random(5)
    for number, (game, better, other) in enumerate(compared_moves(chance, mixes=10)):
        if number % 5 == 0:
            games = (game, with_hidden_cards_rearranged(game, game.turn, chance))
            real, changed = (list(reasons_for(g.view(game.turn), better, other)) for g in games)
            assert real == changed


def reasons(game, better, other):
    found = reasons_for(game.view(game.turn), parse_move(better), parse_move(other))
    return [reason.why for reason in found]


def test_two_suits_for_one_eight_are_told_apart_by_the_suits_and_not_by_its_points():
    game = position("7H", ["8C 4S 9S 2D", "3D"])
    assert reasons(game, "8C-S", "8C-D") == ["long_suit", "leads_on", "few_fit"]
    assert reasons(game, "8C-D", "8C-S") == []


def test_of_two_cards_worth_the_same_neither_sheds_more_points():
    game = position("JS", ["JD KS 2S", "3D"])
    assert not {"sheds_points", "sheds_in_time"} & set(reasons(game, "JD", "KS"))
    assert reasons(game, "KS", "2S")[0] == "sheds_in_time"


def test_points_are_no_reason_where_none_are_counted():
    assert reasons(position("JS", ["KS 2S", "3D"], preset="casual"), "KS", "2S") == []


def test_a_power_that_both_moves_have_is_no_reason():
    game = position("2H", ["2S 2D 5C", "3D 4D"], preset="action", owed=2)
    assert not {"attacks", "answers", "keeps_power"} & set(reasons(game, "2S", "2D"))


@pytest.mark.parametrize(("theirs", "why"), [("3D", "attacks"), ("3D 4D 5D", "sheds_cards")])
def test_stopping_a_player_about_to_go_out_comes_before_shedding_cards(theirs, why):
    game = position("9S", ["2S 2H QS 3S", theirs], preset="switch")
    assert reasons(game, "2S+2H", "QS")[0] == why


def test_a_reason_remembers_the_suit_that_they_drew_on():
    game = position("7D", ["2C 3S", "KH 9D 4D 4S"], stock="KD 5S 6S 9C", preset="duel")
    reason = reason_for(after(game, "draw KD").view(1), parse_move("4D"), parse_move("KH"))
    assert (reason.why, reason.seat, reason.suits) == ("void", 0, (Suit.DIAMONDS, Suit.HEARTS))


def test_a_draw_proves_nothing_where_anyone_may_draw():
    game = position("7D", ["2C 3S", "7H 4D 4S"], stock="KC 5S 6S 9C", preset="penalty")
    assert not {"void", "cannot_follow"} & set(reasons(after(game, "draw"), "4D", "7H"))


@pytest.mark.parametrize(("other", "is_same"), [("5S+5H+5D", True), ("5H+5D+5S", False)])
def test_a_set_in_another_order_is_the_same_move_if_the_same_card_ends_on_top(other, is_same):
    view = position("5C", ["5S 5H 5D 9C 4C", "3D"], preset="switch").view(0)
    assert (
        after_move(view, parse_move("5H+5S+5D")) == after_move(view, parse_move(other))
    ) == is_same


@pytest.mark.parametrize(
    ("preset", "top", "hand", "owed", "better", "other", "first"),
    [
        ("switch", "7D", "AD JD", 0, "JD!", "AD-D!", []),  # the ace can't be played last
        ("switch", "2S", "2H 2D JD", 10, "JD", "2H", ["cancels"]),
        ("mau_mau", "7S", "8S 9S 7H KC", 0, "7H", "8S", ["attacks"]),
        ("pesten", "9H", "7H 10H", 0, "7H!", "10H", ["finishes"]),
    ],
)
def test_the_first_reason_is_the_one_that_matters(preset, top, hand, owed, better, other, first):
    game = position(top, [hand, "KD QD 9C 10C"], preset=preset, owed=owed)
    assert reasons(game, better, other)[:1] == first


@pytest.mark.parametrize(
    ("teams", "better", "other", "first"),
    [
        (True, "QH", "5H", "helps_partner"),
        (False, "QH", "5H", "skips"),
        (False, "5H", "QH", "holds_off"),
        (True, "5H", "QH", "keeps_power"),
    ],
)
def test_a_partner_with_one_card_is_to_be_helped_and_not_held_off(teams, better, other, first):
    game = position("7H", ["QH 5H 9C", "3C 4C 6C JC", "9H", "3D 4D"], preset="party", teams=teams)
    found = reasons(game, better, other)
    assert found[0] == first and (not teams or "holds_off" not in found)


@pytest.mark.parametrize("teams", [False, True])
def test_a_partner_about_to_go_out_is_no_reason_to_shed_points_in_time(teams):
    game = position("JS", ["KS 2S", "3C 4C 6C", "9H", "3D 4D 5D"], teams=teams)
    assert ("sheds_in_time" in reasons(game, "KS", "2S")) != teams


@pytest.mark.parametrize("teams", [False, True])
def test_making_a_partner_draw_is_no_attack(teams):
    hands = ["2H 2S 5H 9C", "3C 4C 6C", "9H 9D KD", "3D 4D 5D"]
    game = position("7H", hands, preset="switch", powers="2H:skip,2S:draw2", teams=teams)
    assert ("attacks" in reasons(game, "2H+2S", "5H")) != teams
