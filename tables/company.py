"""Who else is at a game in play: sitting in, being removed, and what the people agree on."""

from model.kinds import FRIENDLY
from model.refusals import Refusal
from model.state import TableState
from model.table import FORGOTTEN, Note, Person, Seat, Table
from model.terms import TURN_SECONDS
from tables import clock, lobby, play
from tables.endings import finish

MOST_WAITING = 20  # for the rematch
FEWEST_TO_REMOVE = 2  # or in a duel, either could remove the other


def sit_in(state: TableState, now: float, person: Person, number: int) -> TableState:
    table, game = state.table, state.game
    if game is None or person.user_id in table.user_ids:
        return state
    if number not in seats_for(table, person.user_id):
        raise Refusal("seat_changed")
    if table.kind.solo:
        state = state.with_table(kind=FRIENDLY)
    seats = list(table.seats)
    seats[number] = Seat(person, dealt_to=seats[number])
    state = state.with_table(seats=tuple(seats)).with_note(Note("sat", person, number, game.step))
    state = state.without_notes(
        lambda note: (note.what, note.person.user_id) == ("rematch", person.user_id)
    )
    if number == game.turn or table.unattended or table.kind.solo:
        return clock.start_turn(state, now, watching=number == game.turn)
    return state


def seats_for(table: Table, user_id: int) -> list[int]:
    """The seats that an onlooker may take over."""
    lobby.require_welcome(table, user_id)
    if table.tournament_id:
        raise Refusal("tournament_is_closed")
    if not table.may_be_opened or (table.kind.solo and table.is_closed):
        raise Refusal("solo_is_closed")
    # Someone forgotten could be back as a stranger, knowing a hand.
    if table.is_closed or FORGOTTEN in table.people:
        return []
    if table.spare_seats and table.seat_once_of(user_id) is not None:
        raise Refusal("has_held_cards")
    return table.spare_seats


def wait_for_the_rematch(state: TableState, now: float, person: Person) -> TableState:
    seats_for(state.table, person.user_id)  # refuses whoever could not come
    waiting = state.table.noted("rematch")
    if person.user_id in waiting:
        return state
    if len(waiting) >= MOST_WAITING:
        raise Refusal("most_waiting")
    return state.with_note(Note("rematch", person))


def set_closed(state: TableState, now: float, user_id: int, closed: bool) -> TableState:
    if user_id != state.table.host_id or state.table.tournament_id:
        raise Refusal("only_the_host_closes")
    if not state.table.may_be_opened:
        raise Refusal("solo_is_closed")
    return state.with_table(is_closed=closed)


def put_out(state: TableState, now: float, user_id: int) -> TableState:
    """Remove someone from a table in any phase, and keep them out of it and its rematch."""
    table, seat = state.table, state.table.seat_of(user_id)
    if seat is None or not table.kind.has_channel or not (person := table.seats[seat].person):
        raise Refusal("seat_changed")
    state = state.with_note(Note("kept_out", person))
    if table.phase == "lobby":
        return lobby.stand_up(state, now, user_id)
    if table.phase == "challenge" or table.kind.solo:
        return finish(state, now, "moderator")
    return play.vacate(state, now, seat, removed=True)


def ask_to_remove(state: TableState, now: float, person: Person, user_id: int) -> TableState:
    """It happens once all the other people who are there have asked."""
    seat = state.table.seat_of(user_id)
    if seat is None or user_id == person.user_id:
        raise Refusal("seat_changed")
    state = _asking(state, now, Note("remove", person, seat))
    if not _enough_to_remove(state.table, seat):
        raise Refusal("too_few_to_remove")
    return state


def _enough_to_remove(table: Table, seat: int) -> bool:
    others = set(table.attending) - {table.seats[seat].owner_id}
    # Or onlookers could sit in just to take someone's game from them.
    needed = others if table.seats[seat].dealt_to else others - set(table.noted("sat"))
    return len(needed) >= FEWEST_TO_REMOVE


def ask_to_pause(state: TableState, now: float, person: Person) -> TableState:
    """It pauses once all the people who are there have asked."""
    return state if state.table.is_paused else _asking(state, now, Note("pause", person))


def grant_requests(before: Table, state: TableState, now: float) -> TableState:
    """Do what everyone who is there has asked for.

    It follows every change, since the last one needed may as well leave as agree.
    """
    if state.table.phase != "playing" or not any(note.until for note in state.table.notes):
        return state
    state = state.without_notes(lambda note: note.until and note.until < now)
    for seat in sorted({note.seat or 0 for note in state.table.notes if note.what == "remove"}):
        state = _grant_removal(state, now, seat)
    table = state.table
    # Someone who let their turn run out with the request before them has not said no.
    silent = {
        seat.owner_id
        for seat, was in zip(table.seats, before.seats, strict=True)
        if seat.missed > was.missed
    }
    asking, needed = set(table.noted("pause")), set(table.attending) - silent
    if table.phase != "playing" or not (needed and needed <= asking):
        return state
    return state.without_notes(lambda note: note.what == "pause").with_table(
        is_paused=True, deadline=now + clock.PAUSE_SECONDS, remind_at=None, reminded=False
    )


def _grant_removal(state: TableState, now: float, seat: int) -> TableState:
    table, user_id = state.table, state.table.seats[seat].owner_id
    if not (user_id and _enough_to_remove(table, seat)):
        return state.without_notes(lambda note: (note.what, note.seat) == ("remove", seat))
    agreed = set(table.attending) - {user_id} <= set(table.noted("remove", seat))
    return put_out(state, now, user_id) if agreed else state


def resume(state: TableState, now: float, user_id: int) -> TableState:
    if user_id not in state.table.user_ids:
        raise Refusal("no_seat")
    return play_on(play.come_back(state, now, user_id), now)


def play_on(state: TableState, now: float) -> TableState:
    """End a pause, with a whole turn for whoever is to move."""
    if not state.table.is_paused:
        return state
    return clock.start_turn(state.with_table(is_paused=False), now)


def _asking(state: TableState, now: float, note: Note) -> TableState:
    """A request lapses when everyone has had the time for two turns."""
    table, user_id = state.table, note.person.user_id
    if table.phase != "playing" or user_id not in table.user_ids:
        raise Refusal("no_seat")
    if not table.kind.has_clock:
        raise Refusal("no_clock")
    state = play.come_back(state, now, user_id).without_notes(
        lambda old: old.until and (old.until < now or old._replace(until=None) == note)
    )
    until = now + 2 * len(table.user_ids) * TURN_SECONDS[table.pace]
    return state.with_note(note._replace(until=until))
