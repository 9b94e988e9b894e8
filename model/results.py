"""How a game came out: who placed where, and who won."""

from dataclasses import dataclass
from typing import Literal

from engine.cards import points
from engine.events import HandResult, Outcome
from engine.scoring import places
from engine.view import View
from model.kinds import Kind
from model.table import Ending, Table

Verdict = Literal["win", "loss", "played", "void"]

GIVEN_UP = ("resigned", "expired", "practice")
OPENING_TURNS = 2  # for each seat; a forfeit within them is no win


@dataclass(frozen=True, slots=True)
class SeatResult:
    place: int
    verdict: Verdict
    points: int
    best_hand: int


@dataclass(frozen=True, slots=True)
class Result:
    finished_at: float
    ending: Ending
    kind: Kind
    level: str | None
    hands: int
    seats: tuple[SeatResult, ...]


def margin(hand: HandResult, seat: int) -> int:
    """What a hand of two seats won for `seat`, or if negative, for the other."""
    return points(hand.hands[1 - seat]) - points(hand.hands[seat])


def final_places(table: Table, outcome: Outcome | None) -> tuple[int, ...]:
    """The rules' places, if the game was played out, with people who are not there put last."""
    standings: list[tuple[int, ...]] = []
    for number, seat in enumerate(table.seats):
        if table.ending == "forfeit":
            standings.append((seat.owner_id is None, seat.left))
        elif seat.person and (not (seat.attended or seat.removed) or table.ending in GIVEN_UP):
            standings.append((1,))
        else:
            standings.append((0, outcome.places[number] if outcome else 0))
    return places(standings)


def winners(table: Table, game: View) -> list[int]:
    """The seats with a win. A person's seat does not win while the house is playing it."""
    seats = list(enumerate(table.seats))
    is_under_way = game.last_hand is not None or game.turns >= OPENING_TURNS * game.seats
    if table.ending == "forfeit" and is_under_way:
        return [number for number, seat in seats if seat.owner_id is not None]
    first = game.outcome.winners if game.outcome else ()
    return [number for number, seat in seats if number in first and (seat.level or seat.attended)]
