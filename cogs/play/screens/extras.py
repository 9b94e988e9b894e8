"""What a table's screens show that is no part of the table, and is never stored."""

from typing import Literal, NamedTuple

from engine.table.rematch import HeadCount
from engine.table.table import Person


class Reaction(NamedTuple):
    person: Person
    emoji: str


class Extras(NamedTuple):
    reactions: tuple[Reaction, ...] = ()  # oldest first, and one for each person
    rematch: HeadCount | None = None
    is_folded: bool = False  # the finished table is down to a line
    picker: Literal["none", "closed", "open"] = "closed"  # of reactions, on a hand


NO_EXTRAS = Extras()
