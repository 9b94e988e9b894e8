"""Each value of each option in plain words that make sense alone, as a closed menu shows them."""

from collections.abc import Callable, Mapping
from functools import partial

from cogs.common.i18n import Phrase, phrase, say, say_n
from cogs.common.ui.card_words import powers_in_brief
from cogs.common.ui.faces import ranks_word
from cogs.common.ui.presets import preset_summary, preset_title
from cogs.common.ui.words import capital
from engine.cards import RANK_NAMES
from engine.options import as_text
from engine.rules import OPTIONS, PRESETS, Rules
from engine.table.config import TableConfig

PACE_WORDS = {
    "fast": phrase("30 seconds a turn"),
    "normal": phrase("90 seconds a turn"),
    "relaxed": phrase("a day a turn"),
}

# By a value's spelling. A second string is shown under the value while its menu is open.
Words = Mapping[str, Phrase | tuple[Phrase, Phrase]]

_STUCK = phrase("When you can't play and there's nothing to draw")
_PENALTY = phrase("When someone's card makes you draw")


def _start_from(preset: str) -> str:
    return say("Start from {game}", game=preset_title(preset))


_WORDS: Mapping[str, Words] = {
    "preset": {
        name: (partial(_start_from, name), partial(preset_summary, name)) for name in PRESETS
    },
    "pace": PACE_WORDS,
    "packs": {
        "auto": (
            phrase("Two decks at big tables"),
            phrase("From six players (five in Countdown), or if one isn't enough"),
        ),
        "1": phrase("One deck"),
        "2": phrase("Two decks"),
    },
    "pack_size": {
        "52": phrase("Full deck of 52"),
        "36": phrase("36 cards: no 2 to 5"),
        "32": phrase("32 cards: no 2 to 6"),
    },
    "jokers": {
        "0": phrase("No jokers"),
        "2": (phrase("Two jokers a deck"), phrase("A joker goes on anything")),
    },
    "hand_size": {
        "auto": (phrase("The usual deal"), phrase("5 cards each, or 7 each for two players"))
    },
    "sets": {"false": phrase("Play one card a turn"), "true": phrase("Play several of a rank")},
    "wild": {"none": phrase("No wild cards")},
    "wild_on_wild": {
        "true": phrase("A wild can go on a wild"),
        "false": phrase("No wild on a wild"),
    },
    "wild_names": {
        "true": phrase("A wild picks the suit"),
        "false": phrase("A wild keeps its own suit"),
    },
    "starter": {
        "bury": (phrase("Never start on a wild"), phrase("Another card is turned up instead")),
        "dealer_names": (
            phrase("Can start on a wild"),
            phrase("The dealer picks the suit, if wilds do that"),
        ),
    },
    "stacking": {
        "false": phrase("Draw cards don't stack"),
        "true": (
            phrase("Draw cards stack"),
            phrase("Add your own, and the next player owes both"),
        ),
    },
    "mixed_stacking": {
        "false": phrase("Stack the same rank only"),
        "true": phrase("Stack any draw card"),
    },
    "play_after_penalty": {
        "false": (phrase("A penalty ends your turn"), _PENALTY),
        "true": (phrase("Play on after a penalty"), _PENALTY),
    },
    "draw": {
        "one_may_play": phrase("Draw one, can play it"),
        "one": phrase("Draw one, turn ends"),
        "until_playable": phrase("Draw until a card fits"),
    },
    "free_draw": {
        "false": phrase("Must play if you can"),
        "true": (phrase("Can always draw"), phrase("Even when you hold a card that fits")),
    },
    "auto_draw": {
        "false": phrase("Play drawn cards yourself"),
        "true": (phrase("Drawn cards play themselves"), phrase("When you have no other choice")),
    },
    "reshuffle": {
        "true": (
            phrase("Reshuffle the discards"),
            phrase("They become the new draw pile when it runs out"),
        ),
        "false": phrase("Never reshuffle"),
    },
    "dead_end": {
        "block": (phrase("Can't draw: you pass"), _STUCK),
        "drawn": (phrase("Can't draw: nobody wins"), _STUCK),
    },
    "scoring": {
        "collect": (
            phrase("Winner scores what's left"),
            phrase("Whoever finishes first scores the other hands"),
        ),
        "penalty": (phrase("Leftovers count against you"), phrase("The lowest total wins")),
        "none": (phrase("One hand, no scores"), phrase("First to run out of cards wins")),
        "countdown": (
            phrase("Count down from 8"),
            phrase("Get rid of 8 cards, then 7, all the way to 1"),
        ),
    },
    "hands": {"none": phrase("Play to a score"), "round": phrase("Play a hand per player")},
    "per_opponent": {
        "false": phrase("Same target at any table"),
        "true": (phrase("Target grows with the table"), phrase("100 means 200 with three players")),
    },
    "last_card": {"0": phrase("No “Last card!” call")},
    "finish_on_power": {
        "true": phrase("Can finish on any card"),
        "false": (
            phrase("Must finish on a plain card"),
            phrase("Not on a wild, a joker or a card with a power"),
        ),
    },
}

# For the values that have no words of their own above.
_PATTERNS: Mapping[str, Callable[[str, Rules], str]] = {
    "hand_size": lambda count, _: say_n(
        "Deal {count} card each", "Deal {count} cards each", int(count)
    ),
    "wild": lambda rank, _: say("{ranks} are wild", ranks=ranks_word(RANK_NAMES.index(rank) + 1)),
    "wild_value": lambda points, _: say("A wild is worth {points}", points=points),
    "hands": lambda count, _: say_n("Play {count} hand", "Play {count} hands", int(count)),
    "target": lambda score, rules: (
        say("Play to {target} per opponent", target=score)
        if rules.per_opponent
        else say("Play to {target}", target=score)
    ),
    "last_card": lambda count, _: say("Call “Last card!” or draw {number}", number=count),
}


def clock_words(pace: str) -> str:
    return say("Clock: {pace}", pace=PACE_WORDS[pace]())


def present_value(config: TableConfig, name: str) -> str:
    return as_text(({"preset": config.preset, "pace": config.pace} | config.rules.as_json())[name])


def value_words(config: TableConfig, name: str) -> dict[str, tuple[str, str | None]]:
    """The values on offer, the present one among them, each with its label and its note."""
    own, present = _WORDS.get(name, {}), present_value(config, name)
    offered = list(OPTIONS[name].values.offered if name in OPTIONS else own)
    if present not in offered:
        offered = sorted([*offered, present], key=int)
    words = {
        value: own.get(value) or partial(_PATTERNS[name], value, config.rules) for value in offered
    }
    return {
        value: (one[0](), one[1]()) if isinstance(one, tuple) else (capital(one()), None)
        for value, one in words.items()
    }


def in_words(config: TableConfig, name: str) -> str:
    if name == "powers":
        powers = " · ".join(powers_in_brief(config.rules))
        return say("Powers: {powers}", powers=powers) if powers else say("No card has a power.")
    return value_words(config, name)[present_value(config, name)][0]
