"""The kinds of table. To add one, define it here and list it in `_ALL`."""

from dataclasses import dataclass, replace
from typing import Literal

SeatGroup = Literal["people", "house", "lesson", "daily", "strangers"]


@dataclass(frozen=True, slots=True)
class TableKind:
    name: str  # as stored
    # A person may have one seat among people in a channel, and one of each other group on a server.
    group: SeatGroup | None
    solo: bool = True  # one person against house seats
    has_clock: bool = False  # for each turn
    has_channel: bool = True  # otherwise it is played from anywhere on its server
    has_hints: bool = False
    teaches: bool = False
    is_warm_up: bool = False  # whoever comes to play in its channel takes over from a bot
    is_anonymous: bool = False  # its players know each other only by aliases
    rated: bool = False
    board: Literal["people", "house", "daily"] | None = None


AMONG_PEOPLE = TableKind("people", "people", solo=False, has_clock=True, rated=True, board="people")
AGAINST_THE_HOUSE = TableKind("house", "house", board="house")
PRACTICE = replace(AGAINST_THE_HOUSE, name="practice", has_hints=True, board=None)
LESSON = replace(PRACTICE, name="lesson", group="lesson", teaches=True)
# Unranked: a solo game that someone has joined, or a tournament table with only one person.
FRIENDLY = replace(AMONG_PEOPLE, name="friendly", group=None, rated=False, board=None)
FRIENDS_AGAINST_BOTS = replace(FRIENDLY, name="friends_against_bots", group="people")
TOURNAMENT = replace(AMONG_PEOPLE, name="tournament", group=None)
DAILY = TableKind("daily", "daily", has_channel=False, board="daily")

WARM_UP = TableKind("warm_up", "people", is_warm_up=True)
JOINED_WARM_UP = replace(WARM_UP, name="joined_warm_up", solo=False, has_clock=True)

WITH_STRANGERS = replace(
    AMONG_PEOPLE,
    name="strangers",
    group="strangers",
    has_channel=False,
    is_anonymous=True,
    rated=False,
)

_ALL = (
    *(AMONG_PEOPLE, AGAINST_THE_HOUSE, PRACTICE, LESSON, FRIENDLY, TOURNAMENT, DAILY),
    *(FRIENDS_AGAINST_BOTS, WARM_UP, JOINED_WARM_UP, WITH_STRANGERS),
)
KINDS = {kind.name: kind for kind in _ALL}
