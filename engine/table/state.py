"""A table with its game, and the part of that which one person may see."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from engine.game import Game, new_game
from engine.moves import DRAW, Draw, Move, parse_move
from engine.rules import MAX_TARGET
from engine.table.awards import Earned, RatingChange
from engine.table.forced_moves import Blocker, why_unplayable
from engine.table.results import Result, result_of
from engine.table.table import Note, Seat, Table
from engine.view import View

Mover = Literal["person", "house", "table"]
LogPosition = tuple[int, int]  # the number of a hand, and a place in its log
StoodIn = frozenset[LogPosition]  # the log entries of moves that the house made for a person
# For each person who sat in, in order: when they took the seat, and when they last moved.
Sittings = Mapping[int, tuple[LogPosition, LogPosition]]
NO_SITTINGS: Sittings = {}


@dataclass(frozen=True, slots=True)
class MoveRow:
    step: int
    seat: int
    move: str
    mover: Mover


class TableView(NamedTuple):
    """What a screen is drawn from."""

    table: Table
    seat: int | None  # None for an onlooker
    game: View | None
    # How long the hand's log was when this seat's owner last moved; None if they have yet to.
    moved_at: int | None = None
    has_moved: bool = False
    ratings: tuple[RatingChange, ...] = ()
    called: bool = False  # "Last card", by this seat in this turn
    stood_in: StoodIn = frozenset()
    achievements: tuple[Earned, ...] = ()
    sittings: Sittings = NO_SITTINGS
    result: Result | None = None  # once it is over
    blocker: Blocker | None = None  # what kept this seat from playing in its last turn

    def as_it_was(self, moment: LogPosition) -> "TableView":
        """The view with each seat's holder at that moment, to show who made an earlier move."""
        sat = [note for note in self.table.notes if note.what == "sat"]
        if not sat:
            return self
        seats = list(self.table.as_dealt.seats)
        holders = {note.seat: order for order, note in enumerate(sat)}
        for order, (began, last_moved) in self.sittings.items():
            number = sat[order].seat or 0
            now = self.table.seats[number]
            if now.dealt_to and holders[number] == order and began <= moment:
                seats[number] = now
            elif began <= moment < last_moved:
                seats[number] = Seat(sat[order].person, dealt_to=now.dealt_to or now)
        was_theirs = self.seat is not None and seats[self.seat] == self.table.seats[self.seat]
        return self._replace(
            table=self.table._replace(seats=tuple(seats)), seat=self.seat if was_theirs else None
        )


class TableState(NamedTuple):
    table: Table
    game: Game | None = None
    moved_at: Mapping[int, int] = {}
    has_moved: bool = False  # whether any person has made a choice, in the whole game
    ratings: tuple[RatingChange, ...] = ()
    called: bool = False  # "Last card", in this turn; only its caller may know
    stood_in: StoodIn = frozenset()  # in this hand and the last
    achievements: tuple[Earned, ...] = ()  # earned by this game
    movers: frozenset[int] = frozenset()  # the seats at which a person has made a move
    sittings: Sittings = NO_SITTINGS
    blockers: Mapping[int, Blocker | None] = {}  # by seat, and only that seat may know
    # Set by a transition, and cleared once they are stored.
    new_moves: tuple[MoveRow, ...] = ()
    new_result: Result | None = None
    unplayable: bool = False  # what was stored can't be read or replayed

    def with_table(self, **changes: Any) -> "TableState":
        return TableState(self.table._replace(**changes), *self[1:])

    def with_seat(self, seat: int, **changes: Any) -> "TableState":
        seats = list(self.table.seats)
        seats[seat] = replace(seats[seat], **changes)
        return self.with_table(seats=tuple(seats))

    def with_note(self, note: Note) -> "TableState":
        return self.with_table(notes=(*self.table.notes, note))

    def without_notes(self, unwanted: Callable[[Note], object]) -> "TableState":
        return self.with_table(notes=tuple(note for note in self.table.notes if not unwanted(note)))

    def with_seat_given_up(self, number: int, *, removed: bool = False) -> "TableState":
        """The house plays it from now on."""
        seats = list(self.table.seats)
        seats[number] = seats[number].dealt_to or replace(seats[number], left=True, removed=removed)
        user_id = self.table.seats[number].owner_id
        return self.with_table(seats=tuple(seats)).without_notes(
            lambda note: note.until and (note.seat == number or note.person.user_id == user_id)
        )

    def with_move(self, move: Move, mover: Mover) -> "TableState":
        """After the seat whose turn it is makes `move`."""
        if move == DRAW and self.game and self.game.rules.draw == "one_may_play":
            move = Draw(waits=True)  # or the others could tell whether the card fits
        return self.with_stored_move(move, mover)

    def with_stored_move(self, move: Move, mover: Mover) -> "TableState":
        before = self.game
        assert before is not None
        seat = before.deal.turn
        game = before.apply(seat, move)
        moved_at, stood_in, blockers = self.moved_at, self.stood_in, self.blockers
        has_blockers = not (before.rules.finish_on_power and before.rules.wild_on_wild)
        if has_blockers and not before.deal.drawn:
            blocker = why_unplayable(before.view(seat))
            if blocker or mover == "person":  # until they move, they may not have read it
                blockers = {**blockers, seat: blocker}
        hand, start = before.deal.number, len(before.deal.log)
        end = len(game.deal.log if game.deal.number == hand else game.results[-1].log)
        if mover == "house" and self._is_held_by_a_person(seat, before.step):
            stood_in |= {(hand, place) for place in range(start, end)}
        if game.deal.number != hand:
            moved_at, blockers = {}, {}
            stood_in = frozenset(one for one in stood_in if one[0] == hand)
        elif mover == "person":
            moved_at = {**moved_at, seat: start}
        row = MoveRow(before.step, seat, str(move), mover)
        has_moved = self.has_moved or (mover == "person" and before.choices.has_several)
        return self._replace(
            game=game,
            moved_at=moved_at,
            has_moved=has_moved,
            stood_in=stood_in,
            blockers=blockers,
            movers=self.movers | {seat} if mover == "person" else self.movers,
            sittings=self._sittings_after(row, (hand, start), (hand, end)),
            called=self.called and same_turn(before, game),
            new_moves=(*self.new_moves, row),
        )

    def _is_held_by_a_person(self, seat: int, step: int) -> bool:
        sat = [
            note.step or 0 for note in self.table.notes if (note.what, note.seat) == ("sat", seat)
        ]
        return self.table.seats[seat].person is not None and step >= max(sat, default=0)

    def _sittings_after(self, row: MoveRow, start: LogPosition, end: LogPosition) -> Sittings:
        sat = [note for note in self.table.notes if note.what == "sat"]
        begun = [order for order, note in enumerate(sat) if (note.step or 0) <= row.step]
        if not begun:
            return self.sittings
        sittings = {order: self.sittings.get(order, (start, start)) for order in begun}
        here = [order for order in begun if sat[order].seat == row.seat]
        if here and row.mover != "house":
            sittings[here[-1]] = sittings[here[-1]][0], end
        return sittings

    @property
    def result(self) -> Result | None:
        """None until a game that was dealt is over."""
        if self.game is None or self.table.phase != "over":
            return None
        return result_of(self.table, self.game, self.movers)

    @property
    def turn_view(self) -> View:
        assert self.game is not None
        return self.game.view(self.game.deal.turn)

    def saved(self) -> "TableState":
        return self._replace(ratings=(), new_moves=(), new_result=None)

    def view(self, user_id: int | None) -> TableView:
        seat = None if user_id is None else self.table.seat_of(user_id)
        game = self.game.view(seat) if self.game else None
        moved_at = None if seat is None else self.moved_at.get(seat)
        is_to_move = game is not None and seat == game.turn
        return TableView(
            self.table,
            seat,
            game,
            moved_at,
            self.has_moved,
            self.ratings,
            self.called and is_to_move,
            self.stood_in,
            self.achievements,
            self.sittings,
            self.result,
            None if seat is None else self.blockers.get(seat),
        )


def same_turn(before: Game, after: Game) -> bool:
    return (
        after.turn == before.turn
        and after.deal.turns == before.deal.turns
        and after.deal.number == before.deal.number
    )


def view_for_strategy(table: Table, view: View) -> View:
    """The view for choosing and judging moves. A daily's one hand is played for its points."""
    if table.kind.board != "daily":
        return view
    return view._replace(rules=replace(view.rules, scoring="collect", target=MAX_TARGET))


def replayed(table: Table, seed: bytes, version: int, moves: Iterable[MoveRow]) -> TableState:
    """Raises `ValueError` or `IllegalMove` if the game will not replay."""
    state = TableState(table, new_game(table.rules, len(table.seats), seed, version))
    for row in moves:
        state = state.with_stored_move(parse_move(row.move), row.mover)
        if state.new_moves != (row,):
            raise ValueError(f"the move stored as step {row.step} is out of order")
        state = state.saved()
    if state.game and state.game.outcome and table.phase != "over":
        raise ValueError("its moves end the game, but the table is open")
    return state
