"""What the players of a game can ask for together: a pause, or someone's removal."""

from engine.refusals import Refusal
from engine.table import lobby, play, timing
from engine.table.config import TURN_SECONDS
from engine.table.endings import finish
from engine.table.state import TableState
from engine.table.table import Note, Person, Table

FEWEST_TO_REMOVE = 2  # or in a duel, either could remove the other


def remove_player(state: TableState, now: float, user_id: int) -> TableState:
    """Remove someone from a table in any phase, and keep them out of it and its rematch."""
    table, seat = state.table, state.table.seat_of(user_id)
    if seat is None or not table.kind.has_channel or not (person := table.seats[seat].person):
        raise Refusal("seat_changed")
    state = state.with_note(Note("kept_out", person))
    if table.phase == "lobby":
        return lobby.leave_lobby(state, now, user_id)
    if table.phase == "challenge" or table.kind.solo:
        return finish(state, now, "moderator")
    return play.vacate(state, now, seat, removed=True)


def ask_to_remove(state: TableState, now: float, person: Person, user_id: int) -> TableState:
    """The player is removed once everyone else who is present has asked."""
    seat = state.table.seat_of(user_id)
    if seat is None or user_id == person.user_id:
        raise Refusal("seat_changed")
    state = _with_request(state, now, Note("remove", person, seat))
    if not _enough_to_remove(state.table, seat):
        raise Refusal("too_few_to_remove")
    return state


def _enough_to_remove(table: Table, seat: int) -> bool:
    others = set(table.attending) - {table.seats[seat].owner_id}
    # Those who sat in don't count, or onlookers could join just to vote a player out.
    needed = others if table.seats[seat].dealt_to else others - set(table.noted("sat"))
    return len(needed) >= FEWEST_TO_REMOVE


def ask_to_pause(state: TableState, now: float, person: Person) -> TableState:
    """The game pauses once everyone who is present has asked."""
    return state if state.table.is_paused else _with_request(state, now, Note("pause", person))


def grant_requests(before: Table, state: TableState, now: float) -> TableState:
    """Grant each request that everyone present has made.

    This runs after every change, because a vote is also complete when the last holdout leaves.
    """
    if state.table.phase != "playing" or not any(note.until for note in state.table.notes):
        return state
    state = state.without_notes(lambda note: note.until and note.until < now)
    for seat in sorted({note.seat or 0 for note in state.table.notes if note.what == "remove"}):
        state = _grant_removal(state, now, seat)
    table = state.table
    # Someone whose turn has just run out does not block a pause.
    silent = {
        seat.owner_id
        for seat, was in zip(table.seats, before.seats, strict=True)
        if seat.missed > was.missed
    }
    asking, needed = set(table.noted("pause")), set(table.attending) - silent
    if table.phase != "playing" or not (needed and needed <= asking):
        return state
    return state.without_notes(lambda note: note.what == "pause").with_table(
        is_paused=True, deadline=now + timing.PAUSE_SECONDS, remind_at=None, reminded=False
    )


def _grant_removal(state: TableState, now: float, seat: int) -> TableState:
    table, user_id = state.table, state.table.seats[seat].owner_id
    if not (user_id and _enough_to_remove(table, seat)):
        return state.without_notes(lambda note: (note.what, note.seat) == ("remove", seat))
    agreed = set(table.attending) - {user_id} <= set(table.noted("remove", seat))
    return remove_player(state, now, user_id) if agreed else state


def resume(state: TableState, now: float, user_id: int) -> TableState:
    if user_id not in state.table.user_ids:
        raise Refusal("no_seat")
    return unpause(play.come_back(state, now, user_id), now)


def unpause(state: TableState, now: float) -> TableState:
    """End a pause, with a whole turn for whoever is to move."""
    if not state.table.is_paused:
        return state
    return timing.start_turn(state.with_table(is_paused=False), now)


def _with_request(state: TableState, now: float, note: Note) -> TableState:
    """Add a request. It expires once everyone has had time for two turns."""
    table, user_id = state.table, note.person.user_id
    if table.phase != "playing" or user_id not in table.user_ids:
        raise Refusal("no_seat")
    if table.kind.is_anonymous:
        raise Refusal("unknown_button")
    if not table.kind.has_clock:
        raise Refusal("no_clock")
    state = play.come_back(state, now, user_id).without_notes(
        lambda old: old.until and (old.until < now or old._replace(until=None) == note)
    )
    until = now + 2 * len(table.user_ids) * TURN_SECONDS[table.pace]
    return state.with_note(note._replace(until=until))
