"""Changing a table's terms: its preset, its options and its pace."""

from dataclasses import replace

from engine.rules import MIN_SEATS, OPTIONS, PRESETS, RulesError
from model.table import Terms
from tables.clock import TURN_SECONDS
from tables.state import Refusal


def changed(terms: Terms, name: str, value: str, seats: int = MIN_SEATS) -> Terms:
    """`name` is `preset`, `pace` or an option. A new preset brings all of its own options."""
    if name == "preset":
        if value not in PRESETS:
            raise Refusal(f"There are no such rules; choose from {', '.join(PRESETS)}.")
        terms = Terms(value, PRESETS[value].rules, terms.pace)
    elif name == "pace":
        pace = next((pace for pace in TURN_SECONDS if pace == value), None)
        if pace is None:
            raise Refusal(f"There is no such pace; choose from {', '.join(TURN_SECONDS)}.")
        terms = replace(terms, pace=pace)
    else:
        try:
            terms = replace(terms, rules=terms.rules.changed({name: value}))
        except RulesError as error:
            raise Refusal(str(error)) from None
    require_playable(terms, seats)
    return terms


def require_playable(terms: Terms, seats: int) -> None:
    most = PRESETS[terms.preset].max_seats
    if seats > most:
        raise Refusal(
            f"A {terms.preset} table has only {most} seats, so there is no room for {seats}."
        )
    try:
        terms.rules.check(max(seats, MIN_SEATS))
    except RulesError as error:
        raise Refusal(str(error)) from None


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
