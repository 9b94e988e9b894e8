"""The ways a table ends, and what each means for the boards."""

from engine.game import Game
from engine.house import LEVELS
from model.refusals import Refusal
from model.results import GIVEN_UP, Result, SeatResult, Verdict, final_places, margin, winners
from model.state import TableState
from model.table import Ending, Table


def finish(
    state: TableState, now: float, ending: Ending, *, loser: int | None = None
) -> TableState:
    """End the table. Every game that was dealt gets a result, even one that counts for nothing."""
    state = state.with_table(
        phase="over",
        ending=ending,
        ended_at=now,
        deadline=None,
        remind_at=None,
        reminded=False,
        is_paused=False,
    )
    if state.game is None or not state.table.kind.board:  # it got one as it left the boards
        return state
    return state._replace(result=result_of(state.table, state.game, now, loser))


def expire(state: TableState, now: float) -> TableState:
    deserted = state.table.phase == "playing" and not state.table.kind.solo
    return finish(state, now, "deserted" if deserted else "expired")


def may_end(table: Table, user_id: int, *, moderator: bool) -> bool:
    if table.daily_day is not None:
        return False  # it ends at midnight
    alone = table.user_ids == [user_id]
    may_call_off = table.user_ids if table.phase == "challenge" else [table.host_id]
    return moderator or alone or (table.phase != "playing" and user_id in may_call_off)


def end(state: TableState, now: float, user_id: int, *, moderator: bool) -> TableState:
    table = state.table
    if not may_end(table, user_id, moderator=moderator):
        raise Refusal("may_not_end")
    if table.phase != "playing":
        is_challenged = table.phase == "challenge" and user_id in table.user_ids
        by_another: Ending = "declined" if is_challenged else "moderator"
        return finish(state, now, "closed" if table.host_id == user_id else by_another)
    is_alone = table.user_ids == [user_id]
    if is_alone and table.kind.solo:
        return finish(state, now, "resigned")
    if (seat := table.seat_of(user_id)) is not None:
        state = state.with_seat_given_up(seat)
    loser = table.seat_dealt_to(user_id)  # leaving first is no way round the loss
    return finish(state, now, "deserted" if is_alone else "moderator", loser=loser)


def result_of(table: Table, game: Game, now: float, loser: int | None = None) -> Result:
    table = table.as_dealt
    assert table.ending is not None
    ranked = final_places(table, game.outcome)
    seats = tuple(
        SeatResult(
            place,
            "loss" if seat == loser else _verdict(table, game, seat),
            *_points(table, game, seat),
        )
        for seat, place in enumerate(ranked)
    )
    seated = {seat.level for seat in table.seats}
    strongest = next((level for level in reversed(list(LEVELS)) if level in seated), None)
    return Result(now, table.ending, table.kind, strongest, len(game.results), seats)


def _points(table: Table, game: Game, number: int) -> tuple[int, int]:
    """A seat's total and best hand. Someone who is gone gets no credit for the house's play."""
    seat = table.seats[number]
    if table.kind.board == "daily":
        return (margin(game.results[0], number) if game.results else 0), 0
    if table.rules.scoring != "collect":
        return game.view(None).totals[number], 0
    if seat.person and not seat.attended:
        return 0, 0
    return game.totals[number], max((hand.points[number] for hand in game.results), default=0)


def _verdict(table: Table, game: Game, number: int) -> Verdict:
    seat = table.seats[number]
    if number in winners(table, game.view(None)):
        return "win"
    if seat.removed:  # so that removing someone can neither spare them a loss nor hand them one
        winning = game.outcome.winners if game.outcome else ()
        return "loss" if winning and number not in winning else "void"
    match table.ending:
        case "played_out":
            drawn = game.outcome and not game.outcome.winners
            return "played" if drawn and (seat.level or seat.attended) else "loss"
        case "forfeit" if seat.left:
            return "loss"
        case ending if ending in GIVEN_UP and seat.person and table.kind.board:
            return "loss"
        case "deserted" | "joined":
            return "loss" if seat.left else "played"
    return "void"
