"""A table before the deal: a lobby that fills up, or a challenge that waits for its answer."""

import secrets
from collections.abc import Callable

from engine.game import new_game
from engine.house import LEVELS
from engine.rules import MIN_SEATS
from engine.shuffle import SEED_BYTES
from model.table import Person, Seat, Table
from tables import clock
from tables.endings import finish
from tables.state import Refusal, State
from tables.terms import changed, require_playable

DEFAULT_LEVEL = "normal"
REMOVE = "remove"

ByUser = Callable[[State, float, int], State]


def open_lobby(state: State, now: float, host: Person, levels: tuple[str, ...] = ()) -> State:
    return _with_seats(state, now, (Seat(host), *(_house_seat(level) for level in levels)))


def challenge_house(state: State, now: float, person: Person, levels: tuple[str, ...]) -> State:
    return _deal(open_lobby(state, now, person, levels), now, person.user_id)


def challenge_person(state: State, now: float, challenger: Person, opponent: Person) -> State:
    if challenger.user_id == opponent.user_id:
        raise Refusal("You can't challenge yourself; leave `opponent` empty to play the house.")
    state = _with_seats(state, now, (Seat(challenger), Seat(opponent)))
    return state.with_table(phase="challenge", deadline=now + clock.CHALLENGE_SECONDS)


def accept(state: State, now: float, user_id: int) -> State:
    table = state.table
    if table.phase == "playing" and user_id in table.user_ids:
        return state  # a second press
    if table.phase == "challenge" and user_id == table.host_id:
        raise Refusal("Only your opponent can accept; press Decline to withdraw the challenge.")
    _require_challenged(table, user_id)
    return _deal(state, now, user_id)


def decline(state: State, now: float, user_id: int) -> State:
    _require_challenged(state.table, user_id)
    return finish(state, now, "closed" if user_id == state.table.host_id else "declined")


def join(state: State, now: float, person: Person) -> State:
    table = state.table
    if table.phase in ("lobby", "playing") and person.user_id in table.user_ids:
        return state
    _require_lobby(table)
    return _with_seats(state, now, (*table.seats, Seat(person)))


def add_house(state: State, now: float, user_id: int) -> State:
    require_host(state.table, user_id, "add a house bot")
    return _with_seats(state, now, (*state.table.seats, _house_seat(DEFAULT_LEVEL)))


def set_option(state: State, now: float, user_id: int, name: str, value: str) -> State:
    table = state.table
    require_host(table, user_id, "change the house rules")
    new = changed(table.terms, name, value, len(table.seats))
    return state.with_table(
        preset=new.preset, rules=new.rules, pace=new.pace, deadline=now + clock.LOBBY_SECONDS
    )


def seat_key(table: Table, number: int) -> str:
    """Names a seat in a way that still holds after other people have come or gone."""
    houses_before = sum(seat.level is not None for seat in table.seats[:number])
    return str(table.seats[number].owner_id or f"house{houses_before}")


def set_seat(state: State, now: float, user_id: int, key: str, value: str) -> State:
    """Remove a seat, or set the level of a house seat."""
    table = state.table
    require_host(table, user_id, "change the seats")
    seats = list(table.seats)
    number = next((one for one in range(len(seats)) if seat_key(table, one) == key), None)
    if number is None or seats[number].owner_id == user_id:
        raise Refusal("That seat has changed since; choose again.")
    if value == REMOVE:
        del seats[number]
    elif seats[number].level:
        seats[number] = _house_seat(value)
    return _with_seats(state, now, tuple(seats))


def stand_up(state: State, now: float, user_id: int) -> State:
    """Leave a lobby. The next person becomes its host, and with none left it closes."""
    _require_lobby(state.table)
    if user_id not in state.table.user_ids:
        raise Refusal("You aren't seated at this table; press Join to take a seat.")
    seats = tuple(seat for seat in state.table.seats if seat.owner_id != user_id)
    state = _with_seats(state, now, seats)
    return state if state.table.user_ids else finish(state, now, "closed")


def start(state: State, now: float, user_id: int) -> State:
    table = state.table
    if table.phase == "playing" and user_id in table.user_ids:
        return state  # a second press
    _require_lobby(table)
    if user_id not in table.user_ids:
        raise Refusal("Only someone seated can start the game; press Join first.")
    anyone_from = table.opened_at + clock.HOST_ONLY_SECONDS
    if user_id != table.host_id and now < anyone_from:
        raise Refusal(
            f"Only the host can start yet; anyone seated can in {anyone_from - now:.0f} seconds."
        )
    if len(table.seats) < MIN_SEATS:
        raise Refusal("A game needs two players; wait for someone to join, or add a house bot.")
    return _deal(state, now, user_id)


def require_host(table: Table, user_id: int, action: str) -> None:
    _require_lobby(table)
    if user_id != table.host_id:
        raise Refusal(f"Only the host can {action}; ask them to.")


def _require_lobby(table: Table) -> None:
    if table.phase != "lobby":
        raise Refusal("This game has already started; open another table with `/eights start`.")


def _require_challenged(table: Table, user_id: int) -> None:
    if table.phase != "challenge":
        raise Refusal("This challenge has been accepted; make your own with `/eights challenge`.")
    if user_id not in table.user_ids:
        raise Refusal("This challenge is for someone else; make your own with `/eights challenge`.")


def _house_seat(level: str) -> Seat:
    if level not in LEVELS:
        raise Refusal(f"There is no such house level; choose from {', '.join(LEVELS)}.")
    return Seat(level=level)


def _with_seats(state: State, now: float, seats: tuple[Seat, ...]) -> State:
    require_playable(state.table.terms, len(seats))
    return state.with_table(seats=seats, deadline=now + clock.LOBBY_SECONDS)


def _deal(state: State, now: float, dealer_id: int) -> State:
    table = state.table
    game = new_game(table.rules, len(table.seats), secrets.token_bytes(SEED_BYTES))
    kind = "house" if len(table.user_ids) == 1 else "people"
    state = state._replace(game=game).with_table(phase="playing", kind=kind)
    return clock.start_turn(state, now, watching=game.turn == table.seat_of(dealer_id))
