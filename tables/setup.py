"""Changing a table's terms: its preset, its options and its pace."""

from dataclasses import replace

from engine.rules import MIN_SEATS, OPTIONS, PRESETS, RulesError
from storage.model import Setup
from tables.clock import TURN_SECONDS
from tables.state import Refusal


def changed(setup: Setup, name: str, value: str, seats: int = MIN_SEATS) -> Setup:
    """`name` is `preset`, `pace` or an option. A new preset brings all of its own options."""
    if name == "preset":
        if value not in PRESETS:
            raise Refusal(f"There are no such rules; choose from {', '.join(PRESETS)}.")
        setup = Setup(value, PRESETS[value].rules, setup.pace)
    elif name == "pace":
        pace = next((pace for pace in TURN_SECONDS if pace == value), None)
        if pace is None:
            raise Refusal(f"There is no such pace; choose from {', '.join(TURN_SECONDS)}.")
        setup = replace(setup, pace=pace)
    else:
        try:
            setup = replace(setup, rules=setup.rules.changed({name: value}))
        except RulesError as error:
            raise Refusal(str(error)) from None
    require_playable(setup, seats)
    return setup


def require_playable(setup: Setup, seats: int) -> None:
    most = PRESETS[setup.preset].max_seats
    if seats > most:
        raise Refusal(
            f"A {setup.preset} table has only {most} seats, so there is no room for {seats}."
        )
    try:
        setup.rules.check(max(seats, MIN_SEATS))
    except RulesError as error:
        raise Refusal(str(error)) from None


def applies(setup: Setup, option: str) -> bool:
    """Whether an option has anything to act on."""
    rules = setup.rules
    match option:
        case "target":
            return rules.has_target
        case "per_opponent":
            return rules.has_target and PRESETS[setup.preset].max_seats > MIN_SEATS
        case "stacking":
            return rules.draw_two is not None
    return True


def differences(setup: Setup) -> list[str]:
    """The options that apply and are not the preset's."""
    usual = PRESETS[setup.preset].rules
    return [
        option
        for option in OPTIONS
        if applies(setup, option) and getattr(setup.rules, option) != getattr(usual, option)
    ]
