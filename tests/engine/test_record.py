import pytest

from engine.record import game_record
from engine.rules import BASIC_OPTIONS
from tests.engine.support import SEED, after, position


def turn_events(game):
    events = game_record(game, "casual", ["person"] * game.seats)["events"]
    return [" ".join(map(str, event.values())) for event in events[1:]]


def test_a_record_holds_the_rules_the_seed_the_players_and_every_event():
    game = after(
        position("7H", ["8S 2C", "KH"], stock="3D 4C", preset="classic", target=10), "8S-C"
    )
    game = after(game, "draw 4C 2C")
    assert game_record(game, "classic", ("person", "easy")) == {
        "format": 1,
        "preset": "classic",
        "rules": {name: game.rules.as_json()[name] for name in BASIC_OPTIONS},
        "seed": SEED.hex(),
        "players": ["person", "easy"],
        "events": [
            {"event": "deal", "dealer": 1, "hands": [["8S", "2C"], ["KH"]], "starter": "7H"},
            {"event": "play", "seat": 0, "card": "8S", "suit": "C"},
            {"event": "draw", "seat": 1, "card": "3D"},
            {"event": "draw", "seat": 1, "card": "4C"},
            {"event": "play", "seat": 1, "card": "4C"},
            {"event": "play", "seat": 0, "card": "2C"},
            {"event": "hand_over", "ending": "out", "totals": [13, 0]},
            {"event": "game_over", "winners": [0]},
        ],
    }


def test_the_target_is_recorded_before_per_opponent_multiplies_it():
    game = after(position("7H", ["KH", "8C", "8D"], preset="classic", target=50), "KH")
    assert game_record(game, "classic", ["person"] * 3)["rules"]["target"] == 50


def test_cards_owed_are_draws_and_a_pass_with_the_reshuffle_just_before_the_draw_it_served():
    game = position("7H", ["2H 3H", "KC"], stock="4C", preset="action", scoring="none")
    assert turn_events(after(game, "2H draw 3H")) == [
        "play 0 2H",
        "draw 1 4C",
        "reshuffle",
        "draw 1 7H",
        "pass 1",
        "play 0 3H",
        "hand_over out [0, 0]",
        "game_over [0]",
    ]


def test_a_skipped_seat_has_no_pass():
    game = position("7H", ["QH 3H", "KC"], preset="action", scoring="none")
    assert turn_events(after(game, "QH 3H"))[:2] == ["play 0 QH", "play 0 3H"]


def test_countdown_records_a_new_hand_as_draws_and_the_counters_as_totals():
    game = position("7H", ["KH", "QH QC"], stock="3H 4C", preset="countdown", counters=(2, 5))
    assert turn_events(after(game, "KH QH 3H")) == [
        "play 0 KH",
        "draw 0 3H",
        "play 1 QH",
        "play 0 3H",
        "hand_over out [0, 5]",
        "game_over [0]",
    ]


def test_a_drawn_game_ends_with_a_pass_and_no_winners():
    game = position("7H", ["KH QH", "2C"], stock="", preset="quick", reshuffle=False)
    assert turn_events(after(game, "KH"))[1:] == [
        "pass 1",
        "hand_over drawn [0, 0]",
        "game_over []",
    ]


def test_a_game_in_play_has_no_record_since_that_would_reveal_its_seed():
    with pytest.raises(ValueError, match="until it is over"):
        game_record(position("7H", ["KH", "2C"]), "standard", ["person"] * 2)


def test_a_stopped_game_has_its_seed_its_moves_so_far_and_a_last_event_that_says_so():
    game = after(position("7H", ["8S 2C", "KH"], stock="3D 4C", preset="classic"), "8S-C draw")
    record = game_record(game, "classic", ["person"] * 2, stopped=True)
    assert record["seed"] == SEED.hex()
    assert record["events"] == [
        {"event": "deal", "dealer": 1, "hands": [["8S", "2C"], ["KH"]], "starter": "7H"},
        {"event": "play", "seat": 0, "card": "8S", "suit": "C"},
        {"event": "draw", "seat": 1, "card": "3D"},
        {"event": "draw", "seat": 1, "card": "4C"},
        {"event": "stopped", "moves": 2},
    ]


def test_a_game_played_to_its_end_is_never_recorded_as_stopped():
    game = after(position("7H", ["KH", "2C"], preset="casual"), "KH")
    recorded = (game, "casual", ["person"] * 2)
    assert game_record(*recorded, stopped=True) == game_record(*recorded)


def test_a_record_needs_a_player_for_each_seat():
    with pytest.raises(ValueError, match="2 seats, not 1"):
        game_record(after(position("7H", ["KH", "2C"], preset="casual"), "KH"), "casual", ["easy"])
