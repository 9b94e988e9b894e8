"""What a finished game meant for each person, and why.

`result_of` alone decides that. The screens, the boards, ratings, achievements and tournament points
all read its answer. docs/playing.md gives the rules, under Endings.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from engine.cards import points
from engine.events import HandResult
from engine.game import Game
from engine.house import LEVELS
from engine.scoring import places
from engine.table.kinds import TableKind
from engine.table.table import Ending, Seat, Table

Verdict = Literal["win", "loss", "played", "void"]
VerdictReason = Literal[
    "first",  # or joint first, among those present at the end
    "stayed",  # when all the other people had left
    "beaten",
    "gave_up",  # alone against the house, with any bot partners
    "left",
    "away",  # the house held their seat at the end, or they never turned up
    "removed",
    "drawn",
    "deserted",
    "removed_ahead",  # removed, but their cards were not beaten
    "walkover",  # they stayed, but it was too early for a win
    "no_show",  # they remained, but had never turned up
    "called_off",
]
VERDICTS: Mapping[VerdictReason, Verdict] = {
    "first": "win",
    "stayed": "win",
    "beaten": "loss",
    "gave_up": "loss",
    "left": "loss",
    "away": "loss",
    "removed": "loss",
    "drawn": "played",
    "deserted": "played",
    "removed_ahead": "void",
    "walkover": "void",
    "no_show": "void",
    "called_off": "void",
}

GIVEN_UP = ("resigned", "expired")
OPENING_TURNS = 2  # for each seat; a forfeit within them is no win


@dataclass(frozen=True, slots=True)
class SeatResult:
    """The result of whoever was dealt the seat. Someone who sat in gets none."""

    place: int
    why: VerdictReason
    points: int
    best_hand: int
    share: Fraction  # of their opponents that they beat, with a tie as half; for tournaments

    @property
    def verdict(self) -> Verdict:
        return VERDICTS[self.why]

    @property
    def was_absent(self) -> bool:
        """They lost by not being there, which must never gain them rating."""
        return self.why in ("left", "away", "removed")


@dataclass(frozen=True, slots=True)
class Result:
    finished_at: float
    ending: Ending
    kind: TableKind
    level: str | None  # the strongest bot that anyone played against
    hands: int
    seats: tuple[SeatResult, ...]
    # By seat, for whoever holds it at the end. They differ from `seats` only for one who sat in.
    places: tuple[int, ...]
    winners: tuple[int, ...]
    is_drawn: bool


def margin(hand: HandResult, seat: int) -> int:
    """The points that `seat` won in a two-seat hand. Negative if it lost."""
    return points(hand.hands[1 - seat]) - points(hand.hands[seat])


def result_of(table: Table, game: Game, movers: Set[int]) -> Result:
    """The table must have ended. `movers` are the seats at which a person made a move."""
    assert table.ending is not None
    judge = _Judge(table, game, movers)
    return Result(
        table.ended_at or 0,
        table.ending,
        table.kind,
        _level_faced(table.as_dealt),
        len(game.results),
        tuple(map(judge.seat_result, range(game.seats))),
        judge.places,
        judge.winners,
        judge.is_drawn,
    )


def _level_faced(table: Table) -> str | None:
    side_of, seats = table.rules.side_of, list(enumerate(table.seats))
    with_people = {side_of(number) for number, seat in seats if seat.person}
    faced = {seat.level for number, seat in seats if with_people != {side_of(number)}}
    return next((level for level in reversed(list(LEVELS)) if level in faced), None)


class _Judge:
    def __init__(self, table: Table, game: Game, movers: Set[int]) -> None:
        self._table, self._game, seats = table, game, list(enumerate(table.seats))
        self._movers = movers
        # At a tournament's table everyone has one miss until they open their hand.
        self._no_shows = {
            n for n, seat in seats if seat.missed and n not in movers and not seat.dealt_to
        }
        self._absent = {n for n, seat in seats if seat.person and self._is_absent(n, seat)}
        outcome = game.outcome
        self.is_drawn = outcome is not None and len(outcome.winners) in (0, game.seats)
        self._by_cards = outcome.places if outcome and not self.is_drawn else (1,) * game.seats
        self._absent -= self._sitters_with_a_partner()
        self.places = places(
            [(1,) if n in self._absent else (0, self._standing(n)) for n, _ in seats]
        )
        first = (n for n, place in enumerate(self.places) if place == 1 and n not in self._absent)
        self.winners = tuple(first) if self._has_a_winner() else ()

    def _is_absent(self, number: int, seat: Seat) -> bool:
        if self._table.ending in GIVEN_UP or number in self._no_shows:
            return True
        if self._table.ending == "forfeit":
            return seat.left
        # A leaver's seat can't win a ranked game, or a sitter could rob those who stayed.
        is_a_leavers = seat.dealt_to is not None and seat.dealt_to.person is not None
        return not seat.attended or (is_a_leavers and self._table.kind.board is not None)

    def _side(self, number: int) -> dict[int, Seat]:
        """That seat, and in teams its partners."""
        side_of, seats = self._table.rules.side_of, enumerate(self._table.seats)
        return {n: seat for n, seat in seats if side_of(n) == side_of(number)}

    def _sitters_with_a_partner(self) -> set[int]:
        """They rob nobody by sharing a place that their team has without them."""
        return {
            number
            for number in self._absent
            if self._table.seats[number].dealt_to and self._side(number).keys() - self._absent
        }

    def _standing(self, number: int) -> int:
        """Of a seat that is not absent. The lowest comes first."""
        if self._table.ending == "forfeit":
            return not any(seat.owner_id for seat in self._side(number).values())
        if self._table.ending in GIVEN_UP:
            return self._gave_up(number)
        return self._by_cards[number]

    def _gave_up(self, number: int) -> bool:
        return any(seat.person for seat in self._side(number).values())

    def _has_a_winner(self) -> bool:
        table, game = self._table, self._game
        if table.ending != "forfeit":
            return table.ending in GIVEN_UP or (game.outcome is not None and not self.is_drawn)
        is_under_way = bool(game.results) or game.deal.turns >= OPENING_TURNS * game.seats
        people = {number for number, seat in enumerate(table.seats) if seat.person}
        return is_under_way and bool(people - self._absent)

    def seat_result(self, number: int) -> SeatResult:
        seat, place = self._table.seats[number], self.places[number]
        if seat.dealt_to and seat.dealt_to.person:  # they are last, whatever became of their cards
            place = len(self.places) - max(0, len(self._absent) - 1)
        seat = seat.dealt_to or seat
        why = self._why(number, seat)
        return SeatResult(place, why, *self._points(number, seat), self._share(number, seat, why))

    def _why(self, number: int, seat: Seat) -> VerdictReason:
        ending = self._table.ending
        if self._table.noted("ended", number):  # a moderator can't avoid a loss by ending it
            return "left"
        if ending in GIVEN_UP:
            return "gave_up" if self._gave_up(number) else "first"
        if ending not in ("played_out", "forfeit", "deserted"):
            return "called_off"
        if seat.removed:  # their cards decide, so that a removal neither spares nor causes a loss
            return "removed" if self._by_cards[number] > 1 else "removed_ahead"
        if seat.left:
            return "left"
        if number in self.winners:
            return "stayed" if ending == "forfeit" else "first"
        if ending == "forfeit":
            if seat.level:
                return "called_off"
            return "no_show" if number in self._absent else "walkover"
        if ending == "deserted" or len(self._absent) == len(self.places):
            return "deserted"
        if number in self._absent:
            return "away"
        return "drawn" if self.is_drawn else "beaten"

    def _points(self, number: int, seat: Seat) -> tuple[int, int]:
        """A seat's total and best hand. Someone who is gone gets no credit for the house's play."""
        game = self._game
        if self._table.kind.board == "daily":
            return (margin(game.results[0], number) if game.results else 0), 0
        if game.rules.scoring != "collect":
            return game.view(None).totals[number], 0
        if seat.person and (not seat.attended or number in self._no_shows):
            return 0, 0
        return game.totals[number], max((hand.points[number] for hand in game.results), default=0)

    def _share(self, number: int, seat: Seat, why: VerdictReason) -> Fraction:
        if seat.removed and self._game.outcome and self.winners and number in self._movers:
            # Their cards count, or voting the leader out would pay. Second is the most they get.
            second = Fraction(len(self.places) - 2, len(self.places) - 1)
            return min(_share_beaten(self._by_cards, number), second)
        if seat.level or number in self._absent or why == "called_off":
            return Fraction(0)
        return _share_beaten(self.places, number)


def _share_beaten(places: Sequence[int], seat: int) -> Fraction:
    halves = sum(2 * (other > places[seat]) + (other == places[seat]) for other in places)
    return Fraction(halves - 1, 2 * (len(places) - 1))
