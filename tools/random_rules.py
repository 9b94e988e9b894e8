"""Random rules, for tests, benchmarks and training."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from engine.options import RulesError
from engine.powers import CARD_CHOICES, EFFECTS
from engine.rules import NOT_IN_COUNTDOWN, OPTIONS, PRESETS, Rules

# What the published figures and the weights were drawn from. Adding to these changes what a seed
# gives, so a new option or preset belongs here only when those are made again.
MEASURED_OPTIONS = tuple(name for name in OPTIONS if name != "teams")
SEARCHED_PRESETS = ("mau_mau", "switch", "pesten", "huit_americain", "rockaway")


def random_rules(chance: Random, seats: int, names: Iterable[str] = OPTIONS) -> Rules:
    """A playable mix. Only the named options are changed, and never `target`."""
    names = [name for name in names if name != "target"]
    while True:
        options = {name: _random_value(chance, name) for name in names}
        if options.get("scoring") == "countdown":
            options = {name: one for name, one in options.items() if name not in NOT_IN_COUNTDOWN}
            options["reshuffle"] = True
        with suppress(RulesError):
            rules = Rules().changed(options)
            rules.check(seats)
            return rules


def searched_rules(chance: Random, seats: int) -> Rules:
    """Half the time a preset that the expert plays by search, and otherwise a mix."""
    if chance.random() < 0.5:
        return PRESETS[chance.choice(SEARCHED_PRESETS)].rules
    return random_rules(chance, seats, MEASURED_OPTIONS)


def _random_value(chance: Random, name: str) -> object:
    usual, spellings = Rules().as_json()[name], list(OPTIONS[name].values.by_spelling)
    if len(spellings) > 4 and chance.random() < 0.5:
        return usual
    if name == "hands":
        return chance.choice([1, 2, 3, "round"])  # more would only be longer
    if name != "powers":
        return chance.choice(spellings)
    ranks = [choice for choice, cards in CARD_CHOICES.items() if len(cards) == 4]
    choices = chance.sample(ranks, chance.randrange(3))
    choices += chance.sample([*CARD_CHOICES, *["JK"] * 20], chance.randrange(4))
    effects = [*EFFECTS, *[name for name, effect in EFFECTS.items() if not effect.draw] * 2]
    return {choice: chance.choice(effects) for choice in choices}
