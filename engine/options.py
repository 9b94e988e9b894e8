"""The values that an option can take, and how they are parsed and written."""

from collections.abc import Iterable
from typing import Any

from engine.cards import RANKS, rank_name
from engine.powers import CARD_CHOICES, EFFECTS, Powers, in_order_of_choice


class RulesError(ValueError):
    """An unknown option or value, or options that contradict each other."""


def as_text(value: object) -> str:
    """An option's JSON value as it is typed: `true`, `none`, `Q`, `2:draw2,8:skip`."""
    if isinstance(value, dict):
        return ",".join(f"{choice}:{effect}" for choice, effect in value.items()) or "none"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


class Values:
    """An option's possible values, as JSON. A lobby's menu lists `offered`, or else all."""

    def __init__(self, *values: object, offered: Iterable[object] = ()) -> None:
        self.by_spelling = {as_text(value): value for value in values}
        self.offered = tuple(map(as_text, offered or values))

    def read(self, text: str) -> object:
        for spelling, value in self.by_spelling.items():
            if spelling.lower() == text.lower():
                return value
        raise RulesError(f"must be {self._described()}, not {text!r}.")

    def written(self, value: Any) -> object:
        return value

    def _described(self) -> str:
        numbers = [value for value in self.by_spelling.values() if type(value) is int]
        if len(numbers) < 5:
            return f"one of {', '.join(self.by_spelling)}"
        words = [spelling for spelling in self.by_spelling if not spelling.isdecimal()]
        return " or ".join([*words, f"a whole number from {numbers[0]} to {numbers[-1]}"])


class RankValues(Values):
    """A rank, kept as its number and written as its name, or none."""

    def __init__(self) -> None:
        super().__init__(None, *map(rank_name, RANKS))
        self.by_spelling |= {rank_name(rank): rank for rank in RANKS}

    def written(self, value: int | None) -> str | None:
        return rank_name(value) if value else None

    def _described(self) -> str:
        return f"one of {', '.join(self.by_spelling)}"


class PowerValues(Values):
    def read(self, text: str) -> Powers:
        powers: dict[str, str] = {}
        choices = {choice.lower(): choice for choice in CARD_CHOICES}
        for item in [] if text.lower() == "none" else text.split(","):
            cards, _, effect = (part.strip().lower() for part in item.partition(":"))
            if cards not in choices:
                raise RulesError(f"takes cards such as 2, blackJ, QS or JK, not {item.strip()!r}.")
            if effect not in EFFECTS:
                raise RulesError(
                    f"takes an effect after the colon, from {', '.join(EFFECTS)}, "
                    f"not {item.strip()!r}."
                )
            if powers.setdefault(choices[cards], effect) != effect:
                raise RulesError(f"gives {choices[cards]} two effects.")
        return in_order_of_choice(powers)

    def written(self, value: Powers) -> dict[str, str]:
        return dict(value)


ON_OR_OFF = Values(False, True)
