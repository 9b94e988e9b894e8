"""A table in play: moves by people and by the house, and people going and coming back."""

from dataclasses import replace

from engine.moves import IllegalMove, Move, Play
from engine.refusals import Refusal
from engine.table import lobby, timing
from engine.table.endings import finish
from engine.table.forced_moves import forced_move
from engine.table.state import TableState, same_turn
from engine.table.table import FORGOTTEN, Note, Person, Table


def make_move(state: TableState, now: float, user_id: int, step: int, move: Move) -> TableState:
    """A person's move. One that is stale, out of turn or illegal changes nothing."""
    game, seat = state.game, state.table.seat_of(user_id)
    if game is None or seat is None or seat != game.turn or step != game.step:
        return state
    if state.table.is_paused:
        return state
    if timing.daily_is_over(state.table, now):
        return finish(state, now, "expired")
    if isinstance(move, Play):
        move = replace(move, call=state.called and game.choices.needs_call(move.cards))
    was_attended = state.table.seats[seat].attended
    try:
        moved = state.with_move(move, "person")
    except IllegalMove:
        return state
    if state.table.seats[seat].missed:
        moved = _unhurried(moved, user_id).with_seat(seat, missed=0)
    assert moved.game is not None
    if same_turn(game, moved.game) and state.table.kind.has_clock and was_attended:
        return timing.continue_turn(moved, now)
    return next_turn(moved, now, watching=moved.game.turn == seat)


def call_last_card(state: TableState, now: float, user_id: int, step: int) -> TableState:
    """The call lasts for the turn. Others see it only when a play leaves one card."""
    game, seat = state.game, state.table.seat_of(user_id)
    if game and game.choices.calls and seat == game.turn and step == game.step:
        return state._replace(called=True)
    return state


def played_out(played: TableState, now: float) -> TableState:
    """End a game that the house has finished for everyone."""
    return finish(played, now, "played_out" if played.game and played.game.outcome else "deserted")


def time_out(played: TableState, now: float) -> TableState:
    """Count a miss for a person who ran out of time. The house has moved for them in `played`."""
    number = played.new_moves[0].seat
    seat = played.table.seats[number]
    played = _unhurried(played, seat.owner_id).with_seat(number, missed=seat.missed + 1)
    if seat.person and played.table.seats[number].attended and played.table.pace != "relaxed":
        played = played.with_note(Note("hurried", seat.person))
    return next_turn(played, now)


def show_up(state: TableState, now: float, user_id: int) -> TableState:
    """Any press gives someone who missed a turn their whole clock back."""
    table, game = state.table, state.game
    if game is None or user_id not in table.noted("hurried"):
        return state
    state = _unhurried(state, user_id)
    if game.turn == table.seat_of(user_id):
        return timing.start_turn(state, now, watching=True)
    return state


def _unhurried(state: TableState, user_id: int | None) -> TableState:
    return state.without_notes(
        lambda note: (note.what, note.person.user_id) == ("hurried", user_id)
    )


def forced_turn(state: TableState, now: float) -> TableState:
    """Make the moves that a person has no choice about."""
    start, table = state.game, state.table
    assert start is not None
    while state.game and same_turn(start, state.game):
        move = forced_move(table, state.turn_view)
        if move is None:
            break
        state = state.with_move(move, "table")
    return next_turn(state, now)


def require_hints(table: Table) -> None:
    if not table.kind.has_hints:
        raise Refusal("no_hints" if not table.daily else "daily_has_no_hints")


def drop_unplayed_first_game(state: TableState, now: float) -> TableState:
    """A newcomer has chosen to learn first. Their first deal is dropped, unless they have begun."""
    is_unplayed = state.table.noted("new") and not state.has_moved
    return finish(state, now, "closed") if is_unplayed else state


def come_back(state: TableState, now: float, user_id: int) -> TableState:
    """Take back a seat that the house was holding."""
    state = show_up(state, now, user_id)
    table, seat = state.table, state.table.seat_of(user_id)
    if state.game is None or seat is None:
        return state
    if table.seats[seat].attended:
        # In a tournament, everyone has one miss until they show up.
        return state.with_seat(seat, missed=0) if table.tournament else state
    back, theirs = state.with_seat(seat, missed=0), seat == state.game.turn
    return timing.start_turn(back, now, watching=theirs) if theirs or table.unattended else back


def leave(state: TableState, now: float, user_id: int) -> TableState:
    """Give up a seat for good, in whatever way the table's phase calls for."""
    table, seat = state.table, state.table.seat_of(user_id)
    if table.phase == "challenge":
        return lobby.decline(state, now, user_id)
    if state.game is None:
        return lobby.leave_lobby(state, now, user_id)
    if seat is None:
        raise Refusal("no_seat")
    if table.kind.solo:
        return finish(state, now, "closed" if table.kind.is_warm_up else "resigned")
    return vacate(state, now, seat)


def vacate(state: TableState, now: float, seat: int, *, removed: bool = False) -> TableState:
    """Give a person's seat to the house, in a game that is not solo."""
    assert state.game is not None
    table, gone = state.table, state.with_seat_given_up(seat, removed=removed)
    if table.kind.is_anonymous and (person := table.seats[seat].person):
        gone = gone.with_note(Note("walked_out", person, until=now + timing.WALKOUTS_COUNT_FOR))
    if not gone.table.user_ids:
        return finish(gone, now, "deserted")
    if not (removed or table.kind.is_warm_up) and _is_forfeit(gone.table):
        return finish(gone, now, "forfeit")
    # A table that was already waiting for everyone keeps its deadline.
    if not table.unattended and (seat == state.game.turn or gone.table.unattended):
        return timing.start_turn(gone, now)
    return gone


def _is_forfeit(table: Table) -> bool:
    """Whether one side is left, because its opponents have walked out."""
    side_of = table.rules.side_of
    staying = {side_of(number) for number, seat in enumerate(table.seats) if seat.owner_id}
    leavers = {number: seat for number, seat in enumerate(table.as_dealt.seats) if seat.left}
    # Removing someone never wins by forfeit: the bot plays on with their cards.
    if len(staying) > 1 or any(seat.removed for seat in leavers.values()):
        return False
    return any(not table.rules.teams or side_of(number) not in staying for number in leavers)


def leave_if_seated(state: TableState, now: float, user_id: int) -> TableState:
    return leave(state, now, user_id) if user_id in state.table.user_ids else state


def forget_player(state: TableState, now: float, user_id: int) -> TableState:
    """Leave the table, and remove their name from it."""
    state = leave_if_seated(state, now, user_id)
    if state.game is None:  # a lobby's seats are stored by user id, so they can't be anonymous
        return state.without_notes(lambda note: note.person.user_id == user_id)
    return anonymised(state, user_id)


def anonymised(state: TableState, user_id: int) -> TableState:
    state = state.without_notes(
        lambda note: note.person.user_id == user_id and note.what not in ("sat", "ended")
    )
    return state._replace(table=state.table.with_person(user_id, FORGOTTEN))


def rename(state: TableState, now: float, person: Person) -> TableState:
    return state._replace(table=state.table.with_person(person.user_id, person))


def next_turn(state: TableState, now: float, *, watching: bool = False) -> TableState:
    """Start the next turn, or end the table if the game is over."""
    assert state.game is not None
    if state.game.outcome:
        return finish(state, now, "played_out")
    return timing.start_turn(state, now, watching=watching)
