"""A table with its game, and the part of that which one person may see."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from engine.game import Game, new_game
from engine.moves import Move, parse_move
from engine.rules import MAX_TARGET
from engine.view import View
from model.achievements import Earned
from model.ratings import RatingChange
from model.results import Result
from model.table import Note, Table

Mover = Literal["person", "house", "table"]
# Where the house moved for a person: the number of a hand, and a place in its log.
StoodIn = frozenset[tuple[int, int]]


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


class TableState(NamedTuple):
    table: Table
    game: Game | None = None
    moved_at: Mapping[int, int] = {}
    has_moved: bool = False  # whether any person has made a choice, in the whole game
    ratings: tuple[RatingChange, ...] = ()
    called: bool = False  # "Last card", in this turn; only its caller may know
    stood_in: StoodIn = frozenset()  # in this hand and the last
    achievements: tuple[Earned, ...] = ()  # those that its result gave
    # What a transition leaves for the commit.
    new_moves: tuple[MoveRow, ...] = ()
    result: Result | None = None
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
        before = self.game
        assert before is not None
        seat = before.deal.turn
        game = before.apply(seat, move)
        moved_at, stood_in = self.moved_at, self.stood_in
        hand = before.deal.number
        if mover == "house" and self._was_a_persons(seat, before.step):
            log = game.deal.log if game.deal.number == hand else game.results[-1].log
            stood_in |= {(hand, place) for place in range(len(before.deal.log), len(log))}
        if game.deal.number != hand:
            moved_at, stood_in = {}, frozenset(one for one in stood_in if one[0] == hand)
        elif mover == "person":
            moved_at = {**moved_at, seat: len(before.deal.log)}
        row = MoveRow(before.step, seat, str(move), mover)
        has_moved = self.has_moved or (mover == "person" and before.choices.is_real)
        return self._replace(
            game=game,
            moved_at=moved_at,
            has_moved=has_moved,
            stood_in=stood_in,
            called=self.called and same_turn(before, game),
            new_moves=(*self.new_moves, row),
        )

    def _was_a_persons(self, seat: int, step: int) -> bool:
        sat = [
            note.step or 0 for note in self.table.notes if (note.what, note.seat) == ("sat", seat)
        ]
        return self.table.seats[seat].person is not None and step >= max(sat, default=0)

    @property
    def movers_view(self) -> View:
        assert self.game is not None
        return self.game.view(self.game.deal.turn)

    def saved(self, ratings: tuple[RatingChange, ...] = ()) -> "TableState":
        return self._replace(ratings=ratings, new_moves=(), result=None)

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
        )


def same_turn(before: Game, after: Game) -> bool:
    return (
        after.turn == before.turn
        and after.deal.turns == before.deal.turns
        and after.deal.number == before.deal.number
    )


def as_played_for(table: Table, view: View) -> View:
    """The view for choosing and judging moves. A daily's one hand is played for its points."""
    return (
        view._replace(rules=replace(view.rules, scoring="collect", target=MAX_TARGET))
        if table.kind.board == "daily"
        else view
    )


def replayed(table: Table, seed: bytes, version: int, moves: Iterable[MoveRow]) -> TableState:
    """Raises `ValueError` or `IllegalMove` if the game will not replay."""
    state = TableState(table, new_game(table.rules, len(table.seats), seed, version))
    for row in moves:
        state = state.with_move(parse_move(row.move), row.mover)
        if state.new_moves != (row,):
            raise ValueError(f"the move stored as step {row.step} is out of order")
        state = state.saved()
    if state.game and state.game.outcome and table.phase != "over":
        raise ValueError("its moves end the game, but the table is open")
    return state
