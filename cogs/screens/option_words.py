"""Each value of each option in plain words that make sense alone, as a closed menu shows them."""

from collections.abc import Mapping

from cogs.screens.faces import rank_word
from engine.options import spelled
from engine.rules import OPTIONS, PRESETS
from model.terms import Terms

TARGETS = (50, 100, 150, 200, 250)

PACE_WORDS = {"fast": "30 seconds a turn", "normal": "90 seconds a turn", "relaxed": "A day a turn"}


def _power(option: str, effect: str) -> dict[str, str]:
    return {
        spelling: f"{effect}: {'no card' if rank is None else _every(int(str(rank)))}"
        for spelling, rank in OPTIONS[option].values.by_spelling.items()
    }


def _every(rank: int) -> str:
    return f"every {rank_word(rank)}"


_WORDS: Mapping[str, Mapping[str, str]] = {
    "preset": {name: f"Start from {name.capitalize()}" for name in PRESETS},
    "pace": PACE_WORDS,
    "scoring": {
        "collect": "Winner scores the cards left",
        "penalty": "Cards left count against you",
        "none": "One hand, no scores",
        "countdown": "Count down from 8",
    },
    "per_opponent": {"false": "Same target at any table", "true": "Target grows with the table"},
    "draw": {
        "one_may_play": "Draw one, may play it",
        "one": "Draw one, turn ends",
        "until_playable": "Draw until a card fits",
    },
    "free_draw": {"false": "Must play if you can", "true": "May always draw"},
    "auto_draw": {"false": "Press for forced draws", "true": "Forced draws are automatic"},
    "reshuffle": {"true": "Reshuffle an empty stock", "false": "Never reshuffle"},
    "dead_end": {"block": "Stuck: pass", "drawn": "Stuck: nobody wins the hand"},
    "packs": {"auto": "Two packs at big tables", "1": "One pack", "2": "Two packs"},
    "starter": {"bury": "First card 8: turn another", "dealer_names": "First card 8: dealer picks"},
    "draw_two": _power("draw_two", "Draw two"),
    "skip": _power("skip", "Skip"),
    "reverse": _power("reverse", "Reverse"),
    "stacking": {"false": "Draw-twos don't stack", "true": "Draw-twos stack"},
}

# Shown under a value while its menu is open.
NOTES: Mapping[str, Mapping[str, str]] = {
    "preset": {name: preset.summary for name, preset in PRESETS.items()},
    "scoring": {
        "collect": "Whoever goes out scores the cards in the other hands",
        "penalty": "You score your own cards, and the lowest total wins",
        "none": "Whoever goes out first wins",
        "countdown": "Go out with 8 cards, then 7, down to 1; your number is wild",
    },
    "per_opponent": {"true": "It counts once for each opponent: 100 means 200 at three seats"},
    "free_draw": {"true": "Even when you hold a card that fits"},
    "auto_draw": {"true": "When you have no choice, the table moves for you"},
    "reshuffle": {"true": "The discards become the new stock"},
    "dead_end": dict.fromkeys(("block", "drawn"), "When nothing fits and there is nothing to draw"),
    "packs": {"auto": "From six seats, or five in Countdown"},
    "starter": {"dealer_names": "The dealer names its suit"},
    "stacking": {"true": "Meet one with your own, and the next player owes both"},
}


def value_words(terms: Terms, name: str) -> Mapping[str, str]:
    """The values on offer, by their spelling."""
    if name == "target":
        each = " per opponent" if terms.rules.per_opponent else ""
        scores = sorted({*TARGETS, terms.rules.target})
        return {str(score): f"Play to {score}{each}" for score in scores}
    return _WORDS[name]


def present_value(terms: Terms, name: str) -> str:
    return spelled(({"preset": terms.preset, "pace": terms.pace} | terms.rules.as_json())[name])


def in_words(terms: Terms, name: str) -> str:
    return value_words(terms, name)[present_value(terms, name)]
