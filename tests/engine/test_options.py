import pytest

from engine.game import new_game
from engine.options import RulesError
from engine.rules import PRESETS, Rules
from tests.engine.support import SEED

UNLESS_LISTED = {
    **dict.fromkeys(["free_draw", "reshuffle", "per_opponent", "stacking", "auto_draw"], False),
    **dict.fromkeys(["draw_two", "skip", "reverse"]),
    "starter": "bury",
    "dead_end": "block",
    "packs": "auto",
    "target": 100,
    **dict.fromkeys(["mixed_stacking", "play_after_penalty", "sets", "teams"], False),
    **dict.fromkeys(["wild_on_wild", "wild_names", "finish_on_power"], True),
    "pack_size": 52,
    "jokers": 0,
    "hand_size": "auto",
    "wild": "8",
    "wild_value": 50,
    "powers": {},
    "last_card": 0,
    "hands": None,
}
POWERS = {"draw_two": "2", "skip": "Q", "reverse": "A", "stacking": True}
FAMILY = {"reshuffle": True, "stacking": True}
PARTY = FAMILY | {"hand_size": 7, "powers": {"2": "draw2", "Q": "skip", "A": "reverse"}}
MAU_MAU = FAMILY | {
    "pack_size": 32,
    "hand_size": 5,
    "wild": "J",
    "wild_value": 20,
    "wild_on_wild": False,
    "powers": {"7": "draw2", "8": "skip"},
    "last_card": 2,
}
SWITCH = FAMILY | {
    "hand_size": 7,
    "wild": "A",
    "powers": {"2": "draw2", "8": "skip", "K": "reverse", "blackJ": "draw5", "redJ": "cancel"},
    "mixed_stacking": True,
    "sets": True,
    "last_card": 1,
    "finish_on_power": False,
}
PESTEN = FAMILY | {
    "jokers": 2,
    "hand_size": 7,
    "wild": "J",
    "powers": {"2": "draw2", "JK": "draw5", "7": "again", "8": "skip", "A": "reverse"},
    "mixed_stacking": True,
    "play_after_penalty": True,
    "last_card": 2,
    "finish_on_power": False,
}
HUIT_AMERICAIN = FAMILY | {
    "jokers": 2,
    "hand_size": 8,
    "powers": {"2": "draw2", "JK": "draw5", "7": "skip", "10": "again", "J": "reverse"},
    "last_card": 2,
}
ROCKAWAY = {
    "hand_size": 7,
    "wild": "A",
    "wild_value": 15,
    "wild_names": False,
    "auto_draw": True,
    "hands": "round",
}


@pytest.mark.parametrize(
    ("name", "draw", "scoring", "also"),
    [
        ("party", "one", "none", PARTY),
        ("duel", "until_playable", "collect", {"starter": "dealer_names", "auto_draw": True}),
        ("standard", "one_may_play", "collect", {"reshuffle": True}),
        ("classic", "until_playable", "collect", {"per_opponent": True, "auto_draw": True}),
        ("quick", "one", "none", {"reshuffle": True, "dead_end": "drawn"}),
        ("casual", "one_may_play", "none", {"reshuffle": True}),
        ("penalty", "one_may_play", "penalty", {"reshuffle": True, "free_draw": True}),
        ("action", "one_may_play", "collect", {"reshuffle": True, **POWERS}),
        ("countdown", "one_may_play", "countdown", {"reshuffle": True}),
        ("mau_mau", "one_may_play", "none", MAU_MAU),
        ("switch", "one", "none", SWITCH),
        ("pesten", "one_may_play", "none", PESTEN),
        ("huit_americain", "one_may_play", "none", HUIT_AMERICAIN),
        ("rockaway", "until_playable", "penalty", ROCKAWAY),
    ],
)
def test_each_preset_has_its_published_options(name, draw, scoring, also):
    preset = PRESETS[name]
    assert preset.rules.as_json() == UNLESS_LISTED | {"draw": draw, "scoring": scoring} | also
    assert preset.max_seats == (2 if name == "duel" else 10)


def test_options_are_changed_as_they_are_typed():
    typed = {"reshuffle": "false", "packs": "2", "skip": "none", "scoring": "none", "reverse": "k"}
    assert PRESETS["action"].rules.changed(typed | {"target": "1000"}) == Rules(
        packs=2, scoring="none", target=1000, draw_two=2, reverse=13, stacking=True
    )


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *(("skip", "JK"), ("target", 9), ("target", 1001), ("target", True), ("packs", 3)),
        *(("jokers", 1), ("pack_size", 40), ("hand_size", 2), ("hand_size", 11), ("wild", "JK")),
        *(("wild_value", 0), ("wild_value", 51), ("last_card", 6), ("hands", 0), ("hands", 21)),
        ("trumps", True),
    ],
)
def test_an_unknown_option_or_value_is_refused_by_name(option, value):
    with pytest.raises(RulesError, match=option):
        Rules().changed({option: value})


def test_a_wrong_rank_is_told_the_ranks_by_their_names():
    with pytest.raises(RulesError, match=r"one of none, A, 2, .*, 10, J, Q, K, not '11'"):
        Rules().changed({"wild": 11})


@pytest.mark.parametrize(
    ("rules", "seats", "why"),
    [
        (Rules(scoring="countdown"), 2, "reshuffling"),
        (Rules(scoring="countdown", reshuffle=True, packs=1), 5, "two packs"),
        (Rules(skip=12, reverse=12), 3, "Q can't have two powers"),
        (Rules(skip=8), 2, "can't be the wild rank"),
        (Rules(), 1, "2 to 10 seats"),
        (Rules(), 11, "2 to 10 seats"),
    ],
)
def test_a_game_that_cannot_be_played_is_not_dealt(rules, seats, why):
    with pytest.raises(RulesError, match=why):
        new_game(rules, seats, SEED)
