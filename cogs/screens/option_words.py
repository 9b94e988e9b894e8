"""Each value of each option in plain words that make sense alone, as a closed menu shows them."""

from collections.abc import Callable, Mapping

from cogs.screens.card_words import PRESET_TITLES, powers_in_brief
from cogs.screens.faces import ranks_word
from cogs.screens.words import counted
from engine.cards import RANK_NAMES
from engine.options import spelled
from engine.rules import OPTIONS, PRESETS, Rules
from model.terms import Terms

PACE_WORDS = {"fast": "30 seconds a turn", "normal": "90 seconds a turn", "relaxed": "A day a turn"}

# By a value's spelling. A second string is shown under the value while its menu is open.
Words = Mapping[str, str | tuple[str, str]]

_STUCK = "When nothing fits and there is nothing to draw"
_PENALTY = "When another player's card has made you draw"

_WORDS: Mapping[str, Words] = {
    "preset": {
        name: (f"Start from {title}", PRESETS[name].summary)
        for name, title in PRESET_TITLES.items()
    },
    "pace": PACE_WORDS,
    "packs": {
        "auto": (
            "Two packs at big tables",
            "From six seats (five in Countdown), or if one is too few",
        ),
        "1": "One pack",
        "2": "Two packs",
    },
    "pack_size": {
        "52": "Full pack of 52",
        "36": "36 cards: no 2 to 5",
        "32": "32 cards: no 2 to 6",
    },
    "jokers": {"0": "No jokers", "2": ("Two jokers a pack", "A joker goes on anything")},
    "hand_size": {"auto": ("The usual deal", "5 cards each, or 7 each for two players")},
    "sets": {"false": "Play one card a turn", "true": "Play several of a rank"},
    "wild": {"none": "No wild cards"},
    "wild_on_wild": {"true": "A wild may go on a wild", "false": "No wild on a wild"},
    "wild_names": {"true": "A wild names the suit", "false": "A wild keeps its own suit"},
    "starter": {
        "bury": ("Never start on a wild", "Another card is turned up instead"),
        "dealer_names": ("May start on a wild", "The dealer names its suit, if wilds do"),
    },
    "stacking": {
        "false": "Draw cards don't stack",
        "true": ("Draw cards stack", "Answer one with your own, and the next player owes both"),
    },
    "mixed_stacking": {"false": "Answer with the same rank", "true": "Answer with any draw card"},
    "play_after_penalty": {
        "false": ("A penalty ends your turn", _PENALTY),
        "true": ("Play on after a penalty", _PENALTY),
    },
    "draw": {
        "one_may_play": "Draw one, may play it",
        "one": "Draw one, turn ends",
        "until_playable": "Draw until a card fits",
    },
    "free_draw": {
        "false": "Must play if you can",
        "true": ("May always draw", "Even when you hold a card that fits"),
    },
    "auto_draw": {
        "false": "You play a drawn card yourself",
        "true": ("A drawn card plays itself", "When you have no choice about it"),
    },
    "reshuffle": {
        "true": ("Reshuffle the discards", "They become the new draw pile when it runs out"),
        "false": "Never reshuffle",
    },
    "dead_end": {
        "block": ("Can't draw: you pass", _STUCK),
        "drawn": ("Can't draw: nobody wins", _STUCK),
    },
    "scoring": {
        "collect": ("Winner scores the cards left", "Whoever goes out scores the other hands"),
        "penalty": ("Cards left count against you", "The lowest total wins"),
        "none": ("One hand, no scores", "Whoever goes out first wins"),
        "countdown": ("Count down from 8", "Go out with 8 cards, then 7, down to 1"),
    },
    "hands": {"none": "Play to a score", "round": "Play a hand per player"},
    "per_opponent": {
        "false": "Same target at any table",
        "true": ("Target grows with the table", "100 means 200 at three seats"),
    },
    "last_card": {"0": "No “Last card!” call"},
    "finish_on_power": {
        "true": "May finish on any card",
        "false": ("Must finish on a plain card", "Not on a wild, a joker or a card with a power"),
    },
}

# For the values that have no words of their own above.
_PATTERNS: Mapping[str, Callable[[str, Rules], str]] = {
    "hand_size": lambda count, _: f"Deal {count} cards each",
    "wild": lambda rank, _: f"{ranks_word(RANK_NAMES.index(rank) + 1).capitalize()} are wild",
    "wild_value": lambda points, _: f"A wild is worth {points}",
    "hands": lambda count, _: f"Play {counted(int(count), 'hand')}",
    "target": lambda score, rules: f"Play to {score}{' per opponent' * rules.per_opponent}",
    "last_card": lambda count, _: f"Call “Last card!” or draw {count}",
}


def present_value(terms: Terms, name: str) -> str:
    return spelled(({"preset": terms.preset, "pace": terms.pace} | terms.rules.as_json())[name])


def value_words(terms: Terms, name: str) -> dict[str, tuple[str, str | None]]:
    """The values on offer, the present one among them, each with its label and its note."""
    own, present = _WORDS.get(name, {}), present_value(terms, name)
    offered = list(OPTIONS[name].values.offered if name in OPTIONS else own)
    if present not in offered:
        offered = sorted([*offered, present], key=int)
    words = {value: own.get(value) or _PATTERNS[name](value, terms.rules) for value in offered}
    return {value: (one, None) if isinstance(one, str) else one for value, one in words.items()}


def in_words(terms: Terms, name: str) -> str:
    if name == "powers":
        return f"Powers: {'; '.join(powers_in_brief(terms.rules)) or 'none'}"
    return value_words(terms, name)[present_value(terms, name)][0]
