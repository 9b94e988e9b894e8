"""The options of the game, and the presets that name sets of them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from engine.cards import EIGHT, RANKS, rank_name

MIN_SEATS = 2
MAX_SEATS = 7
MIN_TARGET = 10
MAX_TARGET = 1000

DrawRule = Literal["until_playable", "one", "one_may_play"]
Starter = Literal["bury", "dealer_names"]
DeadEnd = Literal["block", "drawn"]
Scoring = Literal["none", "collect", "penalty", "countdown"]
OptionValue = str | int | bool | None

POWERS = ("draw_two", "skip", "reverse")


class RulesError(ValueError):
    """An unknown option or value, or options that contradict each other."""


Conflict = Literal["countdown_needs_reshuffle", "countdown_needs_packs", "two_powers"]


class Contradiction(RulesError):
    """The message is for the command line. A screen words `conflict` for itself."""

    def __init__(self, conflict: Conflict, message: str, rank: str = "") -> None:
        super().__init__(message)
        self.conflict = conflict
        self.rank = rank


@dataclass(frozen=True, slots=True)
class Rules:
    draw: DrawRule = "one_may_play"
    free_draw: bool = False
    reshuffle: bool = False
    packs: Literal[1, 2, "auto"] = "auto"
    starter: Starter = "bury"
    dead_end: DeadEnd = "block"
    scoring: Scoring = "collect"
    target: int = 100
    per_opponent: bool = False
    draw_two: int | None = None
    skip: int | None = None
    reverse: int | None = None
    stacking: bool = False
    auto_draw: bool = False

    @property
    def has_target(self) -> bool:
        """Whether hands are played until a total is reached."""
        return self.scoring in ("collect", "penalty")

    def real_target(self, seats: int) -> int:
        return self.target * (seats - 1) if self.per_opponent else self.target

    def pack_count(self, seats: int) -> int:
        if self.packs != "auto":
            return self.packs
        return 2 if seats >= (5 if self.scoring == "countdown" else 6) else 1

    def hand_size(self, seats: int) -> int:
        if self.scoring == "countdown":
            return 8
        return 7 if seats == 2 else 5

    def check(self, seats: int) -> None:
        """Raise `RulesError` unless these rules can be played by this many."""
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise RulesError(f"A game needs {MIN_SEATS} to {MAX_SEATS} seats, not {seats}.")
        if self.scoring == "countdown":
            if not self.reshuffle:
                raise Contradiction(
                    "countdown_needs_reshuffle",
                    "Countdown needs reshuffling, or the stock would soon run out.",
                )
            if self.packs == 1 and seats > 4:
                raise Contradiction(
                    "countdown_needs_packs", "Countdown needs two packs at more than four seats."
                )
        ranks = [rank for rank in (self.draw_two, self.skip, self.reverse) if rank is not None]
        for rank in ranks:
            if ranks.count(rank) > 1:
                name = rank_name(rank)
                raise Contradiction("two_powers", f"The rank {name} can't have two powers.", name)

    def as_json(self) -> dict[str, OptionValue]:
        """Every option, as a game record writes it."""
        options = {option: getattr(self, option) for option in OPTIONS}
        return options | {power: rank_name(options[power]) for power in POWERS if options[power]}

    def changed(self, options: Mapping[str, object]) -> "Rules":
        """These rules with some options changed, each given as text or as its JSON value."""
        values: dict[str, Any] = {name: _parse(name, value) for name, value in options.items()}
        return replace(self, **values)


OPTIONS = tuple(field.name for field in fields(Rules))


def spelled(value: object) -> str:
    """An option's JSON value as it is typed: `true`, `none`, `Q`, `2`."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


_SWITCH = {"true": True, "false": False}
_POWER_RANKS = {"none": None} | {rank_name(rank): rank for rank in RANKS if rank != EIGHT}

# How each value is spelled, for every option but the numeric `target`.
CHOICES: Mapping[str, Mapping[str, OptionValue]] = {
    "draw": {name: name for name in get_args(DrawRule)},
    "free_draw": _SWITCH,
    "reshuffle": _SWITCH,
    "packs": {"auto": "auto", "1": 1, "2": 2},
    "starter": {name: name for name in get_args(Starter)},
    "dead_end": {name: name for name in get_args(DeadEnd)},
    "scoring": {name: name for name in get_args(Scoring)},
    "per_opponent": _SWITCH,
    **dict.fromkeys(POWERS, _POWER_RANKS),
    "stacking": _SWITCH,
    "auto_draw": _SWITCH,
}


def _parse(option: str, value: object) -> OptionValue:
    text = spelled(value).strip()
    if option == "target":
        if not (text.isdecimal() and len(text) < 9 and MIN_TARGET <= int(text) <= MAX_TARGET):
            raise RulesError(
                f"target must be a whole number from {MIN_TARGET} to {MAX_TARGET}, not {text!r}."
            )
        return int(text)
    if option not in CHOICES:
        raise RulesError(f"There is no option {option!r}. The options are {', '.join(OPTIONS)}.")
    for spelling, choice in CHOICES[option].items():
        if spelling.lower() == text.lower():
            return choice
    raise RulesError(f"{option} must be one of {', '.join(CHOICES[option])}, not {text!r}.")


@dataclass(frozen=True, slots=True)
class Preset:
    summary: str
    rules: Rules
    max_seats: int = MAX_SEATS


PRESETS: Mapping[str, Preset] = {
    "duel": Preset(
        "Two players, draw until you can play, first to 100",
        Rules(draw="until_playable", starter="dealer_names", auto_draw=True),
        max_seats=2,
    ),
    "standard": Preset("Draw one card when stuck, first to 100", Rules(reshuffle=True)),
    "classic": Preset(
        "Draw until you can play, 100 points per opponent",
        Rules(draw="until_playable", per_opponent=True, auto_draw=True),
    ),
    "quick": Preset(
        "One hand, and drawing a card ends your turn",
        Rules(draw="one", scoring="none", reshuffle=True, dead_end="drawn"),
    ),
    "casual": Preset("One hand, no scores, first out wins", Rules(scoring="none", reshuffle=True)),
    "penalty": Preset(
        "Cards left count against you, lowest total wins",
        Rules(scoring="penalty", reshuffle=True, free_draw=True),
    ),
    "action": Preset(
        "Twos draw two, queens skip, aces reverse",
        Rules(reshuffle=True, draw_two=2, skip=12, reverse=1, stacking=True),
    ),
    "countdown": Preset(
        "Go out eight times as your wild rank counts down",
        Rules(scoring="countdown", reshuffle=True),
    ),
}
