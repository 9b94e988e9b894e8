"""A table's terms: its preset, its options and its pace."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, cast

from engine.rules import MIN_SEATS, OPTIONS, PRESETS, Contradiction, Rules, RulesError
from model.refusals import Refusal

Pace = Literal["fast", "normal", "relaxed"]

TURN_SECONDS: Mapping[Pace, float] = {"fast": 30.0, "normal": 90.0, "relaxed": 86400.0}


@dataclass(frozen=True, slots=True)
class Terms:
    preset: str = "standard"
    rules: Rules = PRESETS["standard"].rules
    pace: Pace = "normal"


def changed(terms: Terms, name: str, value: str, seats: int = MIN_SEATS) -> Terms:
    """`name` is `preset`, `pace` or an option. A new preset brings all of its own options."""
    if name == "preset" and value in PRESETS:
        terms = Terms(value, PRESETS[value].rules, terms.pace)
    elif name == "pace" and value in TURN_SECONDS:
        terms = replace(terms, pace=cast(Pace, value))
    else:
        try:
            terms = replace(terms, rules=terms.rules.changed({name: value}))
        except RulesError:
            raise Refusal("no_such_choice") from None
    require_playable(terms, seats)
    return terms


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
    rules = terms.rules
    match option:
        case "target":
            return rules.has_target
        case "per_opponent":
            return rules.has_target and PRESETS[terms.preset].max_seats > MIN_SEATS
        case "stacking":
            return rules.draw_two is not None
    return True


def differences(terms: Terms) -> list[str]:
    """The options that apply and are not the preset's."""
    usual = PRESETS[terms.preset].rules
    return [
        option
        for option in OPTIONS
        if applies(terms, option) and getattr(terms.rules, option) != getattr(usual, option)
    ]
