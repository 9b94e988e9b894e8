import pytest

from engine.game import new_game
from engine.rules import PRESETS, Rules, RulesError
from tests.engine.support import SEED

UNLESS_LISTED = {
    **dict.fromkeys(["free_draw", "reshuffle", "per_opponent", "stacking", "auto_draw"], False),
    **dict.fromkeys(["draw_two", "skip", "reverse"]),
    "starter": "bury",
    "dead_end": "block",
    "packs": "auto",
    "target": 100,
}
POWERS = {"draw_two": "2", "skip": "Q", "reverse": "A", "stacking": True}


@pytest.mark.parametrize(
    ("name", "draw", "scoring", "also"),
    [
        ("duel", "until_playable", "collect", {"starter": "dealer_names", "auto_draw": True}),
        ("standard", "one_may_play", "collect", {"reshuffle": True}),
        ("classic", "until_playable", "collect", {"per_opponent": True, "auto_draw": True}),
        ("quick", "one", "none", {"reshuffle": True, "dead_end": "drawn"}),
        ("casual", "one_may_play", "none", {"reshuffle": True}),
        ("penalty", "one_may_play", "penalty", {"reshuffle": True, "free_draw": True}),
        ("action", "one_may_play", "collect", {"reshuffle": True, **POWERS}),
        ("countdown", "one_may_play", "countdown", {"reshuffle": True}),
    ],
)
def test_each_preset_has_its_published_options(name, draw, scoring, also):
    preset = PRESETS[name]
    assert preset.rules.as_json() == UNLESS_LISTED | {"draw": draw, "scoring": scoring} | also
    assert preset.max_seats == (2 if name == "duel" else 7)


def test_options_are_changed_as_they_are_typed():
    typed = {"reshuffle": "false", "packs": "2", "skip": "none", "scoring": "none", "reverse": "k"}
    assert PRESETS["action"].rules.changed(typed | {"target": "1000"}) == Rules(
        packs=2, scoring="none", target=1000, draw_two=2, reverse=13, stacking=True
    )


@pytest.mark.parametrize(
    ("option", "value"),
    [("skip", "8"), ("target", 9), ("target", 1001), ("target", True), ("packs", 3), ("jokers", 1)],
)
def test_an_unknown_option_or_value_is_refused_by_name(option, value):
    with pytest.raises(RulesError, match=option):
        Rules().changed({option: value})


@pytest.mark.parametrize(
    ("rules", "seats", "why"),
    [
        (Rules(scoring="countdown"), 2, "reshuffling"),
        (Rules(scoring="countdown", reshuffle=True, packs=1), 5, "two packs"),
        (Rules(skip=12, reverse=12), 3, "Q can't have two powers"),
        (Rules(), 1, "2 to 7 seats"),
        (Rules(), 8, "2 to 7 seats"),
    ],
)
def test_a_game_that_cannot_be_played_is_not_dealt(rules, seats, why):
    with pytest.raises(RulesError, match=why):
        new_game(rules, seats, SEED)
