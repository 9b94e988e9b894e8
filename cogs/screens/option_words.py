"""Each value of each option in plain words that make sense alone, as a closed menu shows them."""

from collections.abc import Mapping

from cogs.screens.faces import rank_word
from engine.rules import CHOICES, PRESETS, spelled
from storage.model import Setup

TARGETS = (50, 100, 150, 200, 250)

PACE_WORDS = {"fast": "30 seconds a turn", "normal": "90 seconds a turn", "relaxed": "A day a turn"}


def _power(option: str, effect: str) -> dict[str, str]:
    return {
        spelling: f"{effect}: {'no card' if rank is None else _every(int(rank))}"
        for spelling, rank in CHOICES[option].items()
    }


def _every(rank: int) -> str:
    return f"every {rank_word(rank)}"


_WORDS: Mapping[str, Mapping[str, str]] = {
    "preset": {name: f"Start from {name.capitalize()}" for name in PRESETS},
    "pace": PACE_WORDS,
    "scoring": {
        "collect": "Going out scores the rest",
        "penalty": "Cards left count against you",
        "none": "One hand, no scores",
        "countdown": "Count down from 8",
    },
    "per_opponent": {"false": "One target at any size", "true": "Target for each opponent"},
    "draw": {
        "one_may_play": "Draw one, may play it",
        "one": "Draw one, turn ends",
        "until_playable": "Draw until a card fits",
    },
    "free_draw": {"false": "Must play if you can", "true": "May always draw"},
    "auto_draw": {"false": "Press for forced draws", "true": "Forced draws are automatic"},
    "reshuffle": {"true": "Reshuffle an empty stock", "false": "Never reshuffle"},
    "dead_end": {"block": "No play or draw: pass", "drawn": "No play or draw: hand tied"},
    "packs": {"auto": "Two packs at big tables", "1": "One pack", "2": "Two packs"},
    "starter": {"bury": "First card 8: turn another", "dealer_names": "First card 8: dealer picks"},
    "draw_two": _power("draw_two", "Draw two"),
    "skip": _power("skip", "Skip"),
    "reverse": _power("reverse", "Reverse"),
    "stacking": {"false": "Draw-twos don't stack", "true": "Draw-twos stack"},
}


def value_words(setup: Setup, name: str) -> Mapping[str, str]:
    """The values on offer, by their spelling."""
    if name == "target":
        return {str(score): f"Play to {score}" for score in sorted({*TARGETS, setup.rules.target})}
    return _WORDS[name]


def present_value(setup: Setup, name: str) -> str:
    return spelled(({"preset": setup.preset, "pace": setup.pace} | setup.rules.as_json())[name])


def in_words(setup: Setup, name: str) -> str:
    return value_words(setup, name)[present_value(setup, name)]
