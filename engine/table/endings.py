"""The ways a table ends."""

from engine.refusals import Refusal
from engine.table.state import TableState
from engine.table.table import Ending, Note, Table


def finish(state: TableState, now: float, ending: Ending) -> TableState:
    """End the table. Every game that was dealt gets a result, even one that counts for nothing."""
    for number, seat in enumerate(state.table.seats):
        if seat.dealt_to and not seat.attended:  # an absent sitter must not cost the seat its place
            state = state.with_seat_given_up(number)
    state = state.with_table(
        phase="over",
        ending=ending,
        ended_at=now,
        deadline=None,
        remind_at=None,
        reminded=False,
        is_paused=False,
    )
    return state._replace(new_result=state.result) if state.table.kind.board else state


def expire(state: TableState, now: float) -> TableState:
    if state.table.kind.is_warm_up:
        return finish(state, now, "closed")
    deserted = state.table.phase == "playing" and not state.table.kind.solo
    return finish(state, now, "deserted" if deserted else "expired")


def may_end(table: Table, user_id: int, *, moderator: bool) -> bool:
    if table.daily:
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
    dealt = table.seat_dealt_to(user_id)  # they still lose if they left before ending it
    if dealt is not None and (person := table.as_dealt.seats[dealt].person):
        state = state.with_note(Note("ended", person, dealt))
    return finish(state, now, "deserted" if is_alone else "moderator")
