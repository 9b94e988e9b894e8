"""A table before the deal: a lobby that fills up, or a challenge that waits for its answer."""

from collections.abc import Callable
from dataclasses import replace

from engine.game import new_game
from engine.house import LEVELS
from engine.refusals import Refusal
from engine.rules import MIN_SEATS
from engine.table import timing
from engine.table.config import changed, require_playable
from engine.table.endings import finish
from engine.table.kinds import AGAINST_THE_HOUSE, AMONG_PEOPLE
from engine.table.state import TableState
from engine.table.table import REMOVE, Note, Person, Seat, Table

DEFAULT_LEVEL = "normal"

ByUser = Callable[[TableState, float, int], TableState]
SeedSource = Callable[[], bytes]


def open_lobby(
    state: TableState, now: float, host: Person, levels: tuple[str, ...] = ()
) -> TableState:
    return _with_seats(state, now, (Seat(host), *(_house_seat(level) for level in levels)))


def challenge_house(
    state: TableState, now: float, person: Person, levels: tuple[str, ...], new_seed: SeedSource
) -> TableState:
    """Deal a solo game. A table that is already of a solo kind, such as practice, keeps it."""
    kind = state.table.kind if state.table.kind.solo else AGAINST_THE_HOUSE
    seated = open_lobby(state, now, person, levels).with_table(is_closed=True, kind=kind)
    return deal(seated, now, new_seed, person.user_id)


def challenge_person(
    state: TableState, now: float, challenger: Person, opponent: Person
) -> TableState:
    if challenger.user_id == opponent.user_id:
        raise Refusal("challenges_self")
    state = _with_seats(state, now, (Seat(challenger), Seat(opponent)))
    state = state.with_table(phase="challenge", is_challenge=True)
    return timing.start_lobby_clock(state, now)


def accept(state: TableState, now: float, user_id: int, new_seed: SeedSource) -> TableState:
    table = state.table
    if table.phase == "playing" and user_id in table.user_ids:
        return state  # a second press
    if table.phase == "challenge" and user_id == table.host_id:
        raise Refusal("accepts_own_challenge")
    _require_challenged(table, user_id)
    return _deal(state, now, new_seed, user_id)


def decline(state: TableState, now: float, user_id: int) -> TableState:
    _require_challenged(state.table, user_id)
    return finish(state, now, "closed" if user_id == state.table.host_id else "declined")


def join(state: TableState, now: float, person: Person) -> TableState:
    table = state.table
    if person.user_id in table.user_ids:
        return state
    _require_lobby(table)
    require_not_kept_out(table, person.user_id)
    return _with_seats(state, now, (*table.seats, Seat(person)))


def require_not_kept_out(table: Table, user_id: int) -> None:
    if user_id in table.noted("kept_out"):
        raise Refusal("kept_out")


def add_house(state: TableState, now: float, user_id: int) -> TableState:
    require_host(state.table, user_id)
    return _with_seats(state, now, (*state.table.seats, _house_seat(DEFAULT_LEVEL)))


def set_option(state: TableState, now: float, user_id: int, name: str, value: str) -> TableState:
    table = state.table
    require_host(table, user_id)
    new = changed(table.config, name, value, len(table.seats))
    return timing.start_lobby_clock(state.with_table(config=new), now)


def clear_rules_name(state: TableState, now: float) -> TableState:
    return state.with_table(config=replace(state.table.config, name=None))


def set_or_remove_seat(
    state: TableState, now: float, user_id: int, key: str, value: str
) -> TableState:
    """Remove a seat, or set the level of a house seat."""
    table = state.table
    require_host(table, user_id)
    seats = list(table.seats)
    number = next((one for one in range(len(seats)) if table.seat_key(one) == key), None)
    if number is None or seats[number].owner_id == user_id:
        raise Refusal("seat_changed")
    if value == REMOVE:
        if person := seats.pop(number).person:
            state = state.with_note(Note("kept_out", person))
    elif seats[number].level:
        seats[number] = _house_seat(value)
    return _with_seats(state, now, tuple(seats))


def leave_lobby(state: TableState, now: float, user_id: int) -> TableState:
    """Leave a lobby. The next person becomes its host, and with none left it closes."""
    _require_lobby(state.table)
    if user_id not in state.table.user_ids:
        raise Refusal("not_in_the_lobby")
    seats = tuple(seat for seat in state.table.seats if seat.owner_id != user_id)
    state = _with_seats(state, now, seats)
    return state if state.table.user_ids else finish(state, now, "closed")


def start(state: TableState, now: float, user_id: int, new_seed: SeedSource) -> TableState:
    table = state.table
    if table.phase == "playing" and user_id in table.user_ids:
        return state  # a second press
    _require_lobby(table)
    if user_id not in table.user_ids:
        raise Refusal("join_first")
    anyone_from = table.opened_at + timing.host_only_seconds(table)
    if user_id != table.host_id and now < anyone_from:
        raise Refusal("host_starts_first", until=anyone_from)
    if len(table.seats) < MIN_SEATS:
        raise Refusal("needs_two")
    return _deal(state, now, new_seed, user_id)


def require_host(table: Table, user_id: int) -> None:
    _require_lobby(table)
    if user_id != table.host_id:
        raise Refusal("only_the_host")


def _require_lobby(table: Table) -> None:
    if table.phase != "lobby":
        raise Refusal("already_started")


def _require_challenged(table: Table, user_id: int) -> None:
    if table.phase != "challenge":
        raise Refusal("challenge_accepted")
    if user_id not in table.user_ids:
        raise Refusal("not_challenged")


def _house_seat(level: str) -> Seat:
    if level not in LEVELS:
        raise Refusal("no_such_choice")
    return Seat(level=level)


def _with_seats(state: TableState, now: float, seats: tuple[Seat, ...]) -> TableState:
    require_playable(state.table.config, len(seats))
    return timing.start_lobby_clock(state.with_table(seats=seats), now)


def _deal(state: TableState, now: float, new_seed: SeedSource, dealer_id: int) -> TableState:
    kind = AGAINST_THE_HOUSE if len(state.table.user_ids) == 1 else AMONG_PEOPLE
    return deal(state.with_table(kind=kind), now, new_seed, dealer_id)


def deal(state: TableState, now: float, new_seed: SeedSource, dealer_id: int = 0) -> TableState:
    table = state.table
    game = new_game(table.rules, len(table.seats), new_seed())
    while table.kind.teaches and (
        game.turn != 0 or not game.choices.cards
    ):  # a learner plays first
        game = new_game(table.rules, len(table.seats), new_seed())
    state = state._replace(game=game).with_table(phase="playing")
    return timing.start_turn(state, now, watching=game.turn == table.seat_of(dealer_id))
