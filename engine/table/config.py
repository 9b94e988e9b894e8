"""What a table plays: its preset, its options and its pace."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, cast

from engine.cards import FACES, Card
from engine.options import RulesError
from engine.powers import CARD_CHOICES
from engine.refusals import Refusal
from engine.rules import (
    FEWEST_IN_TEAMS,
    MAX_SEATS,
    MIN_SEATS,
    OPTIONS,
    PRESETS,
    Contradiction,
    Rules,
    traits_of,
)

Pace = Literal["fast", "normal", "relaxed"]

TURN_SECONDS: Mapping[Pace, float] = {"fast": 30.0, "normal": 90.0, "relaxed": 86400.0}
# Guesses, for the estimate of a game's length.
PERSON_SECONDS: Mapping[Pace, float] = {"fast": 6, "normal": 6, "relaxed": 4 * 3600}
HOUSE_SECONDS = 1.5

ONE_HAND_PRESET = "casual"
PARTY_PRESET = "party"  # the short game that a newcomer meets first
RESET = "reset"  # to the preset's own rules
POWER_OF = "power."
NO_POWER = "none"


@dataclass(frozen=True, slots=True)
class TableConfig:
    preset: str = "standard"
    rules: Rules = PRESETS["standard"].rules
    pace: Pace = "normal"
    name: str | None = None  # if these are saved rules


PARTY = TableConfig(PARTY_PRESET, PRESETS[PARTY_PRESET].rules, "fast")


def likely_seconds(turns: int, pace: Pace, seats: int, houses: int = 0) -> float:
    return turns * (houses * HOUSE_SECONDS + (seats - houses) * PERSON_SECONDS[pace]) / seats


def one_hand(config: TableConfig) -> TableConfig:
    """The nearest game that is over after one hand."""
    if config.rules.scoring == "none":
        return config
    short = replace(config.rules, scoring="none")
    if short == PRESETS[ONE_HAND_PRESET].rules or config.preset == "countdown":
        return TableConfig(ONE_HAND_PRESET, short, config.pace)
    return TableConfig(config.preset, short, config.pace)


def by_default(config: TableConfig) -> TableConfig:
    """The game that a server's defaults give. Standard rules on `relaxed` become one hand."""
    return one_hand(config) if config == TableConfig(pace="relaxed") else config


def most_seats(config: TableConfig) -> int:
    """The most seats that these rules allow."""
    for seats in range(MAX_SEATS, MIN_SEATS, -1):
        with suppress(Refusal):
            require_playable(config, seats)
            return seats
    return MIN_SEATS


def changed(config: TableConfig, name: str, value: str, seats: int = MIN_SEATS) -> TableConfig:
    """`name` is `preset`, `pace`, `RESET`, an option, or `POWER_OF` and a choice of cards."""
    usual, teams = PRESETS[config.preset].rules, config.rules.teams
    if name == "pace" and value in TURN_SECONDS:
        config = replace(config, pace=cast(Pace, value))
    elif name == RESET:
        config = TableConfig(config.preset, replace(usual, teams=teams), config.pace)
    elif name == "preset" and value in PRESETS:  # a new preset keeps the old target
        rules = replace(PRESETS[value].rules, target=config.rules.target, teams=teams)
        config = TableConfig(value, rules, config.pace)
    else:
        try:
            rules = _with_option(config.rules, name, value)
        except RulesError:
            raise Refusal("no_such_choice") from None
        keeps_its_name = replace(rules, target=config.rules.target, teams=teams) == config.rules
        config = replace(config, rules=rules, name=config.name if keeps_its_name else None)
    if config.rules.teams:  # bots will fill the gaps
        seats = max(FEWEST_IN_TEAMS, seats + seats % 2)
    require_playable(config, seats)
    return config


def _with_option(rules: Rules, name: str, value: str) -> Rules:
    if not (cards := CARD_CHOICES.get(name.removeprefix(POWER_OF))):
        after = rules.changed({name: value})
        return after.with_powers(dict(rules.all_powers)) if name == "wild" else after
    effects = effects_of(rules) | dict.fromkeys(cards, value)
    return rules.with_powers(as_powers({c: one for c, one in effects.items() if one != NO_POWER}))


def as_powers(effects: Mapping[Card, str]) -> dict[str, str]:
    """These effects as a `powers` option, grouped by rank or colour where possible."""
    powers, covered = {}, set[Card]()
    for choice, cards in CARD_CHOICES.items():
        effect, *others = {effects.get(card) for card in cards}
        if effect and not others and covered.isdisjoint(cards):
            powers[choice] = effect
            covered.update(cards)
    return powers


def effects_of(rules: Rules) -> dict[Card, str]:
    return {card: effect.name for card in FACES if (effect := rules.effect_of(card))}


def require_playable(config: TableConfig, seats: int) -> None:
    most = PRESETS[config.preset].max_seats
    if seats > most:
        raise Refusal("too_many_seats", preset=config.preset, most=most, seats=seats)
    try:
        config.rules.check(max(seats, MIN_SEATS))
    except Contradiction as error:
        raise Refusal(error.conflict, **error.values) from None


def applies(config: TableConfig, option: str) -> bool:
    """Whether an option makes any difference under these rules."""
    if option == "per_opponent" and PRESETS[config.preset].max_seats == MIN_SEATS:
        return False
    return option not in OPTIONS or bool(OPTIONS[option].applies(config.rules))


def differences(config: TableConfig) -> list[str]:
    """The options that apply and differ from the preset. `powers` covers every card power."""
    rules, usual = config.rules, PRESETS[config.preset].rules
    differing = [
        name
        for name, option in OPTIONS.items()
        if option.subject and getattr(rules, name) != getattr(usual, name) and applies(config, name)
    ]
    return differing + ["powers"] * (traits_of(rules).effects != traits_of(usual).effects)


def is_a_full_game(rules: Rules, seats: int) -> bool:
    """Whether these are some preset's own rules, at its usual length or more."""

    def is_long_enough(usual: Rules) -> bool:
        if usual.has_target:
            return rules.has_target and rules.target >= usual.target
        return (rules.hand_count(seats) or 0) >= (usual.hand_count(seats) or 0)

    return any(
        set(differences(TableConfig(name, rules))) <= {"target", "hands"}
        and seats <= preset.max_seats
        and is_long_enough(preset.rules)
        for name, preset in PRESETS.items()
    )
