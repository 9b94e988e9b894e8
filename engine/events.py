"""What everyone at the table sees happen. Nothing here holds a hidden card."""

from dataclasses import dataclass
from typing import Literal

from engine.cards import Card, Cards, Suit

HandEnding = Literal["out", "blocked", "drawn"]
# On their turn; owed for a power; a new hand in Countdown; or for not calling "Last card".
DrawCause = Literal["turn", "owed", "refill", "no_call"]


class _Event:
    __slots__ = ()

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # The log is pickled for every move of the house, and the default for dataclasses is slow.
        return type(self), tuple(map(self.__getattribute__, self.__slots__))


@dataclass(frozen=True, slots=True)
class Named(_Event):
    seat: int
    suit: Suit


@dataclass(frozen=True, slots=True)
class Played(_Event):
    seat: int
    card: Card
    suit: Suit | None
    more: bool = False  # another card of its set follows
    call: bool = False  # "Last card" was called, and had to be


@dataclass(frozen=True, slots=True)
class Drew(_Event):
    """A run of cards off the stock. A reshuffle splits one draw into two runs."""

    seat: int
    count: int
    cause: DrawCause


@dataclass(frozen=True, slots=True)
class Passed(_Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Skipped(_Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Reshuffled(_Event):
    pass


Event = Named | Played | Drew | Passed | Skipped | Reshuffled


def cards_gained(event: Event) -> int:
    """By the event's seat. A play gains minus one."""
    return event.count if isinstance(event, Drew) else -isinstance(event, Played)


def most_held(log: tuple[Event, ...], seat: int, held: int) -> int:
    """The most cards that a seat has had, if it has `held` at the end of the log."""
    most = held
    for event in reversed(log):
        if isinstance(event, Drew | Played) and event.seat == seat:
            held -= cards_gained(event)
            most = max(most, held)
    return most


@dataclass(frozen=True, slots=True)
class HandResult:
    """A finished hand, with every seat's cards turned up."""

    number: int
    ending: HandEnding
    out: int | None  # the seat that played its last card
    top: Card
    hands: tuple[Cards, ...]
    points: tuple[int, ...]  # what this hand added to each total
    totals: tuple[int, ...]
    log: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A finished game. A drawn one has no winners."""

    winners: tuple[int, ...]
    places: tuple[int, ...]
