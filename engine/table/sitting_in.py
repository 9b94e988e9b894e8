"""An onlooker takes over a seat that the house plays, or waits for the rematch."""

from engine.refusals import Refusal
from engine.table import lobby, timing
from engine.table.kinds import FRIENDLY, JOINED_WARM_UP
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
        state = state.with_table(kind=JOINED_WARM_UP if table.kind.is_warm_up else FRIENDLY)
    seats = list(table.seats)
    seats[number] = Seat(person, dealt_to=seats[number])
    state = state.with_table(seats=tuple(seats)).with_note(Note("sat", person, number, game.step))
    state = stop_waiting(state, now, person.user_id)
    if number == game.turn or table.unattended or table.kind.solo:
        return timing.start_turn(state, now, watching=number == game.turn)
    return state


def drop_in(state: TableState, now: float, person: Person) -> TableState:
    """Join a warm-up, in place of whichever bot has the fewest cards."""
    if state.game is None or person.user_id in state.table.user_ids:
        return state
    if not (spare := seats_for(state.table, person.user_id)):
        raise Refusal("already_started")
    return sit_in(state, now, person, min(spare, key=state.game.view(None).counts.__getitem__))


def seats_for(table: Table, user_id: int) -> list[int]:
    """The seats that an onlooker may take over."""
    _require_open_to(table, user_id)
    # A forgotten player could come back unrecognised, and would know a hand.
    if table.is_closed or FORGOTTEN in table.people:
        return []
    if table.spare_seats and table.seat_ever_held_by(user_id) is not None:
        raise Refusal("has_held_cards")
    return table.spare_seats


def _require_open_to(table: Table, user_id: int) -> None:
    lobby.require_not_kept_out(table, user_id)
    if table.tournament:
        raise Refusal("tournament_is_closed")
    if not table.can_admit_onlookers or (table.kind.solo and table.is_closed):
        raise Refusal("solo_is_closed")


def wait_for_the_rematch(state: TableState, now: float, person: Person) -> TableState:
    _require_open_to(state.table, person.user_id)
    if state.table.is_challenge:
        raise Refusal("not_challenged")
    waiting = state.table.noted("rematch")
    if person.user_id in (*waiting, *state.table.user_ids):
        return state
    if len(waiting) >= MOST_WAITING:
        raise Refusal("most_waiting")
    return state.with_note(Note("rematch", person))


def stop_waiting(state: TableState, now: float, user_id: int) -> TableState:
    return state.without_notes(
        lambda note: (note.what, note.person.user_id) == ("rematch", user_id)
    )


def set_closed(state: TableState, now: float, user_id: int, closed: bool) -> TableState:
    if user_id != state.table.host_id or state.table.tournament:
        raise Refusal("only_the_host_closes")
    if not state.table.can_admit_onlookers:
        raise Refusal("solo_is_closed")
    return state.with_table(is_closed=closed)
