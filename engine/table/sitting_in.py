"""An onlooker takes over a seat that the house plays, or waits for the rematch."""

from engine.refusals import Refusal
from engine.table import lobby, timing
from engine.table.kinds import FRIENDLY
from engine.table.state import TableState
from engine.table.table import FORGOTTEN, Note, Person, Seat, Table

MOST_WAITING = 20  # for the rematch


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
        return timing.start_turn(state, now, watching=number == game.turn)
    return state


def seats_for(table: Table, user_id: int) -> list[int]:
    """The seats that an onlooker may take over."""
    lobby.require_not_kept_out(table, user_id)
    if table.tournament:
        raise Refusal("tournament_is_closed")
    if not table.can_admit_onlookers or (table.kind.solo and table.is_closed):
        raise Refusal("solo_is_closed")
    # A forgotten player could come back unrecognised, and would know a hand.
    if table.is_closed or FORGOTTEN in table.people:
        return []
    if table.spare_seats and table.seat_ever_held_by(user_id) is not None:
        raise Refusal("has_held_cards")
    return table.spare_seats


def wait_for_the_rematch(state: TableState, now: float, person: Person) -> TableState:
    seats_for(state.table, person.user_id)  # raises if they may not join this table
    waiting = state.table.noted("rematch")
    if person.user_id in waiting:
        return state
    if len(waiting) >= MOST_WAITING:
        raise Refusal("most_waiting")
    return state.with_note(Note("rematch", person))


def set_closed(state: TableState, now: float, user_id: int, closed: bool) -> TableState:
    if user_id != state.table.host_id or state.table.tournament:
        raise Refusal("only_the_host_closes")
    if not state.table.can_admit_onlookers:
        raise Refusal("solo_is_closed")
    return state.with_table(is_closed=closed)
