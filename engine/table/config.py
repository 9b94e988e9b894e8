"""A table's terms: its preset, its options and its pace."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, cast

from engine.cards import FACES, Card
from engine.options import RulesError
from engine.powers import CARD_CHOICES
from engine.refusals import Refusal
from engine.rules import MIN_SEATS, OPTIONS, PRESETS, Contradiction, Rules, traits_of

Pace = Literal["fast", "normal", "relaxed"]

TURN_SECONDS: Mapping[Pace, float] = {"fast": 30.0, "normal": 90.0, "relaxed": 86400.0}
# Guesses, for the estimate of a game's length.
PERSON_SECONDS: Mapping[Pace, float] = {"fast": 6, "normal": 6, "relaxed": 4 * 3600}
HOUSE_SECONDS = 1.5

ONE_HAND_PRESET = "casual"
RESET = "reset"  # to the preset's own rules
POWER_OF = "power."
NO_POWER = "none"


@dataclass(frozen=True, slots=True)
class Terms:
    preset: str = "standard"
    rules: Rules = PRESETS["standard"].rules
    pace: Pace = "normal"
    name: str | None = None  # that these rules were saved under


def likely_seconds(turns: int, pace: Pace, seats: int, houses: int = 0) -> float:
    return turns * (houses * HOUSE_SECONDS + (seats - houses) * PERSON_SECONDS[pace]) / seats


def one_hand(terms: Terms) -> Terms:
    """The nearest game that is over after one hand."""
    if terms.rules.scoring == "none":
        return terms
    short = replace(terms.rules, scoring="none")
    if short == PRESETS[ONE_HAND_PRESET].rules or terms.preset == "countdown":
        return Terms(ONE_HAND_PRESET, short, terms.pace)
    return Terms(terms.preset, short, terms.pace)


def by_default(terms: Terms) -> Terms:
    """What a server's defaults deal. On `relaxed`, untouched rules become one hand."""
    return one_hand(terms) if terms == Terms(pace="relaxed") else terms


def most_seats(terms: Terms) -> int:
    """The biggest table at which these rules can be played, as they can at every smaller one."""
    seats = MIN_SEATS
    with suppress(Refusal):
        while True:
            require_playable(terms, seats + 1)
            seats += 1
    return seats


def changed(terms: Terms, name: str, value: str, seats: int = MIN_SEATS) -> Terms:
    """`name` is `preset`, `pace`, `RESET`, an option, or `POWER_OF` and a choice of cards."""
    usual = PRESETS[terms.preset].rules
    if name == "pace" and value in TURN_SECONDS:
        terms = replace(terms, pace=cast(Pace, value))
    elif name == RESET:
        terms = Terms(terms.preset, usual, terms.pace)
    elif name == "preset" and value in PRESETS:  # it brings all of its options but the target
        terms = Terms(value, replace(PRESETS[value].rules, target=terms.rules.target), terms.pace)
    else:
        try:
            rules = _with_option(terms.rules, name, value)
        except RulesError:
            raise Refusal("no_such_choice") from None
        keeps_its_name = replace(rules, target=terms.rules.target) == terms.rules
        terms = replace(terms, rules=rules, name=terms.name if keeps_its_name else None)
    require_playable(terms, seats)
    return terms


def _with_option(rules: Rules, name: str, value: str) -> Rules:
    if not (cards := CARD_CHOICES.get(name.removeprefix(POWER_OF))):
        after = rules.changed({name: value})
        return after.with_powers(dict(rules.all_powers)) if name == "wild" else after
    effects = effects_of(rules) | dict.fromkeys(cards, value)
    return rules.with_powers(
        fewest_choices({c: one for c, one in effects.items() if one != NO_POWER})
    )


def fewest_choices(effects: Mapping[Card, str]) -> dict[str, str]:
    """These cards' effects as `powers` has them, by whole ranks and colours where it can."""
    powers, covered = {}, set[Card]()
    for choice, cards in CARD_CHOICES.items():
        effect, *others = {effects.get(card) for card in cards}
        if effect and not others and covered.isdisjoint(cards):
            powers[choice] = effect
            covered.update(cards)
    return powers


def effects_of(rules: Rules) -> dict[Card, str]:
    return {card: effect.name for card in FACES if (effect := rules.effect_of(card))}


def require_playable(terms: Terms, seats: int) -> None:
    most = PRESETS[terms.preset].max_seats
    if seats > most:
        raise Refusal("too_many_seats", preset=terms.preset, most=most, seats=seats)
    try:
        terms.rules.check(max(seats, MIN_SEATS))
    except Contradiction as error:
        raise Refusal(error.conflict, **error.values) from None


def applies(terms: Terms, option: str) -> bool:
    """Whether an option has anything to act on."""
    if option == "per_opponent" and PRESETS[terms.preset].max_seats == MIN_SEATS:
        return False
    return option not in OPTIONS or bool(OPTIONS[option].applies(terms.rules))


def differences(terms: Terms) -> list[str]:
    """The options that apply and are not the preset's. `powers` stands for all that give one."""
    rules, usual = terms.rules, PRESETS[terms.preset].rules
    differing = [
        name
        for name, option in OPTIONS.items()
        if option.subject and getattr(rules, name) != getattr(usual, name) and applies(terms, name)
    ]
    return differing + ["powers"] * (traits_of(rules).effects != traits_of(usual).effects)


def is_a_full_game(rules: Rules, seats: int) -> bool:
    """Whether these are some preset's own rules, at its usual length or more."""

    def is_long_enough(usual: Rules) -> bool:
        if usual.has_target:
            return rules.has_target and rules.target >= usual.target
        return (rules.hand_count(seats) or 0) >= (usual.hand_count(seats) or 0)

    return any(
        set(differences(Terms(name, rules))) <= {"target", "hands"}
        and seats <= preset.max_seats
        and is_long_enough(preset.rules)
        for name, preset in PRESETS.items()
    )
