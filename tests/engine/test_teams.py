"""Games in teams: who may play them, how they are scored, and how they are recorded."""

import json
from dataclasses import replace
from random import Random

import pytest

from engine.game import new_game
from engine.record import game_record
from engine.rules import OPTIONS, PRESETS, Contradiction
from engine.verify import RecordError, verify_record
from tests.engine.support import SEED, after, played_out, position, random_moves

PARTY = PRESETS["party"].rules
IN_TEAMS = replace(PARTY, teams=True)
EVEN, ODD, SHARED = (1, 3, 1, 3), (3, 1, 3, 1), (1, 1, 1, 1)


def gone_out(**options):
    """Seat 0 goes out. Its partner is left with 60, and the other team with 5."""
    return after(position("7H", ["7S", "2C", "8D KD", "3C"], teams=True, **options), "7S")


def stuck(hands, **options):
    """Nobody holds a heart, a seven or an eight, and there is nothing to draw."""
    game = position("7H", hands.split(", "), stock="", reshuffle=False, teams=True, **options)
    while not game.results:
        game = after(game, "pass")
    return game


@pytest.mark.parametrize("seats", [4, 6, 8, 10])
def test_the_teams_are_the_even_seats_and_the_odd_seats(seats):
    game = new_game(IN_TEAMS, seats, SEED)
    assert [game.rules.side_of(seat) for seat in range(seats)] == [0, 1] * (seats // 2)
    assert [PARTY.side_of(seat) for seat in range(seats)] == list(range(seats))


@pytest.mark.parametrize("seats", [2, 3, 5, 7, 9])
def test_teams_need_an_even_number_of_seats_from_four(seats):
    with pytest.raises(Contradiction, match=f"4, 6, 8 or 10 seats, not {seats}"):
        new_game(IN_TEAMS, seats, SEED)


def test_teams_contradict_countdown():
    with pytest.raises(Contradiction, match="Countdown can't be played in teams"):
        new_game(replace(PRESETS["countdown"].rules, teams=True), 4, SEED)


@pytest.mark.parametrize("seed", range(5))
def test_play_does_not_change_and_nobody_sees_more_than_without_teams(seed):
    alone = new_game(PARTY, 4, bytes([seed]) * 32)
    for move, game in random_moves(new_game(IN_TEAMS, 4, alone.seed), Random(seed)):
        alone = alone.apply(alone.turn, move)
        assert bool(alone.outcome) == bool(game.outcome)
        for seat in () if game.outcome else (None, *range(4)):
            assert game.view(seat)._replace(rules=PARTY) == alone.view(seat)


def test_with_no_scoring_the_team_of_whoever_goes_out_wins_whatever_it_still_holds():
    outcome = gone_out(scoring="none").outcome
    assert (outcome.winners, outcome.places) == ((0, 2), EVEN)


def test_under_collect_going_out_gains_the_other_teams_count_and_a_partners_cards_cost_nothing():
    assert gone_out(scoring="collect").totals == (5, 0, 5, 0)


def test_under_penalty_going_out_charges_each_opponent_their_teams_count():
    assert gone_out(scoring="penalty").totals == (0, 5, 0, 5)


@pytest.mark.parametrize(
    ("hands", "places", "collected", "charged"),
    [
        ("AC, 5C, KC, 4C", ODD, (0, 2, 0, 2), (11, 0, 11, 0)),  # the lowest hand loses
        ("5C, AC, 4C, KC", EVEN, (2, 0, 2, 0), (0, 11, 0, 11)),
        ("AC, 5C, KC, 6C", SHARED, (0, 0, 0, 0), (0, 0, 0, 0)),
    ],
)
def test_a_blocked_hand_goes_to_the_team_with_the_lower_count(hands, places, collected, charged):
    game = stuck(hands, scoring="none")
    assert (game.results[0].ending, game.outcome.places) == ("blocked", places)
    assert game.outcome.winners == tuple(seat for seat in range(4) if places[seat] == 1)
    assert stuck(hands, scoring="collect").totals == collected
    assert stuck(hands, scoring="penalty").totals == charged


def test_a_teams_count_is_that_of_all_its_players():
    game = position("7H", ["2C", "7S", "3C", "KC", "8C", "KD"], teams=True, turn=1)
    assert after(game, "7S").totals == (0, 55) * 3


def test_a_drawn_hand_scores_nothing_and_has_no_winner():
    outcome = stuck("AC, 5C, 2C, KC", dead_end="drawn", scoring="none").outcome
    assert (outcome.winners, outcome.places) == ((), SHARED)
    for scoring in ("collect", "penalty"):
        game = stuck("AC, 5C, 2C, KC", dead_end="drawn", scoring=scoring)
        assert (game.results[0].ending, game.totals, game.outcome) == ("drawn", (0,) * 4, None)


@pytest.mark.parametrize(("seats", "target"), [(4, 200), (6, 300), (10, 500)])
def test_per_opponent_counts_the_other_teams_seats(seats, target):
    assert replace(PRESETS["classic"].rules, teams=True).real_target(seats) == target


@pytest.mark.parametrize(
    ("scoring", "totals", "places"),
    [
        ("collect", (195, 0) * 2, EVEN),
        ("collect", (194, 0) * 2, None),
        ("penalty", (0, 195) * 2, EVEN),
        ("penalty", (0, 194) * 2, None),
    ],
)
def test_a_game_ends_when_a_team_reaches_the_target(scoring, totals, places):
    outcome = gone_out(scoring=scoring, totals=totals, per_opponent=True).outcome
    assert (outcome and outcome.places) == places


@pytest.mark.parametrize(("theirs", "places"), [(4, EVEN), (5, SHARED), (6, ODD)])
def test_after_a_fixed_number_of_hands_the_best_total_wins_and_a_tie_is_shared(theirs, places):
    assert gone_out(hands=1, totals=(0, theirs) * 2).outcome.places == places


@pytest.mark.parametrize("seats", [4, 10])
@pytest.mark.parametrize("preset", ["party", "action", "penalty", "switch"])
def test_partners_share_every_total_and_their_place_and_the_record_verifies(preset, seats):
    rules = replace(PRESETS[preset].rules, teams=True)
    game = played_out(new_game(rules, seats, SEED), Random(seats))
    for values in (game.outcome.places, *(hand.totals for hand in game.results)):
        assert values == values[:2] * (seats // 2)
    record = json.loads(json.dumps(game_record(game, preset, ["person"] * seats)))
    assert verify_record(record) == game


def test_a_record_has_a_total_for_every_seat_and_lists_every_seat_of_the_winning_team():
    events = game_record(gone_out(hands=1), "standard", ["person"] * 4)["events"]
    assert events[-2:] == [
        {"event": "hand_over", "ending": "out", "totals": [5, 0, 5, 0]},
        {"event": "game_over", "winners": [0, 2]},
    ]


@pytest.fixture
def record():
    game = played_out(new_game(replace(PRESETS["casual"].rules, teams=True), 4, SEED), Random(1))
    return game_record(game, "casual", ["person"] * 4)


def test_a_game_in_teams_is_format_3_which_earlier_releases_refuse(record):
    assert (record["format"], record["rules"]["teams"]) == (3, True)
    assert list(record["rules"]) == list(OPTIONS)


@pytest.mark.parametrize("format_", [1, 2])
def test_earlier_formats_ignore_teams_as_their_first_readers_did(record, format_):
    with pytest.raises(RecordError, match="game_over"):
        verify_record(record | {"format": format_})


def test_a_record_that_leaves_a_partner_out_of_the_winners_is_refused(record):
    record["events"][-1]["winners"].pop()
    with pytest.raises(RecordError, match="game_over"):
        verify_record(record)


def test_party_deals_seven_and_its_twos_stack_its_queens_skip_and_its_aces_reverse():
    assert new_game(PARTY, 4, SEED).view(None).counts == (7,) * 4
    game = position("7H", ["2H QH AH 8C", "2C 9D", "9C KC", "9S KS"], preset="party")
    assert len(after(game, "2H 2C draw").deal.hands[2]) == 2 + 4
    assert [after(game, move).turn for move in ("8C-D", "QH", "AH")] == [1, 2, 3]
