"""A table before the deal: a lobby that fills up, or a challenge that waits for its answer."""

from collections.abc import Callable
from dataclasses import replace

from engine.game import new_game
from engine.places import is_chat
from engine.refusals import Refusal
from engine.rules import MIN_SEATS
from engine.table import seating, timing
from engine.table.config import TURN_SECONDS, Pace, changed, most_seats, require_playable
from engine.table.endings import finish
from engine.table.kinds import AGAINST_THE_HOUSE, AMONG_PEOPLE, FRIENDS_AGAINST_BOTS, WARM_UP
from engine.table.seating import DEFAULT_LEVEL, Seats, bot_seat
from engine.table.state import TableState
from engine.table.table import REMOVE, Note, Person, Seat, Table

WARM_UP_SEATS = 4  # so that three friends can drop in

ByUser = Callable[[TableState, float, int], TableState]
SeedSource = Callable[[], bytes]


def open_lobby(
    state: TableState, now: float, host: Person, levels: tuple[str, ...] = ()
) -> TableState:
    seats = (Seat(host), *map(bot_seat, levels))
    if state.table.rules.teams:
        seats = seating.in_teams(seating.teams_of(seats), level=next(iter(levels), DEFAULT_LEVEL))
    return _with_seats(state, now, seats)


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
    return deal_as_seated(state, now, new_seed, user_id)


def decline(state: TableState, now: float, user_id: int) -> TableState:
    _require_challenged(state.table, user_id)
    return finish(state, now, "closed" if user_id == state.table.host_id else "declined")


def join(state: TableState, now: float, person: Person, team: int | None = None) -> TableState:
    """With a `team`, someone who is seated already changes sides."""
    table, seat = state.table, state.table.seat_of(person.user_id)
    if seat is not None:
        if table.phase != "lobby" or not table.rules.teams or team in (None, seat % 2):
            return state
        table = table._replace(seats=seating.without_seat(table, seat))
    _require_lobby(table)
    require_not_kept_out(table, person.user_id)
    invited = {
        note.person.user_id: note.seat or 0 for note in table.notes if note.what == "invited"
    }
    if person.user_id in invited:
        team = invited[person.user_id] % 2 if team is None else team
    elif invited and len({*invited, *table.user_ids}) >= most_seats(table.config):
        raise Refusal("seats_are_kept")
    elif invited and team is None:  # the shorter team, once the last game's players are back
        seats = invited | {one: table.seat_of(one) or 0 for one in table.user_ids}
        team = min((0, 1), key=[seat % 2 for seat in seats.values()].count)
    return _with_seats(state, now, seating.with_person(table, person, team))


def require_not_kept_out(table: Table, user_id: int) -> None:
    if user_id in table.noted("kept_out"):
        raise Refusal("kept_out")


def add_house(state: TableState, now: float, user_id: int) -> TableState:
    require_host(state.table, user_id)
    return _with_seats(state, now, seating.with_bot(state.table))


def shuffle_teams(state: TableState, now: float, user_id: int, new_seed: SeedSource) -> TableState:
    table = state.table
    require_host(table, user_id)
    if not table.rules.teams:
        return state
    return _with_seats(state, now, seating.shuffled_teams(table, new_seed()))


def set_option(state: TableState, now: float, user_id: int, name: str, value: str) -> TableState:
    table = state.table
    require_host(table, user_id)
    new, seats = changed(table.config, name, value, len(table.seats)), table.seats
    require_a_workable_pace(table.guild_id, new.pace)
    if new.rules.teams:
        seats = seating.in_teams(seating.teams_of(seats))
    elif table.rules.teams:  # the bots were there to make the teams even
        seats = tuple(seat for seat in seats if seat.person)
    return _with_seats(state.with_table(config=new), now, seats)


def paces_at(place_id: int) -> list[Pace]:
    """In a chat, nobody could be told that it is their turn after 15 minutes."""
    return [pace for pace in TURN_SECONDS if not (pace == "relaxed" and is_chat(place_id))]


def require_a_workable_pace(place_id: int, pace: Pace) -> None:
    if pace not in paces_at(place_id):
        raise Refusal("too_slow_for_a_chat")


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
        if person := seats[number].person:
            state = _uninvited(state, person.user_id).with_note(Note("kept_out", person))
        return _with_seats(state, now, seating.without_seat(table, number))
    if seats[number].level:
        seats[number] = bot_seat(value)
    return _with_seats(state, now, tuple(seats))


def leave_lobby(state: TableState, now: float, user_id: int) -> TableState:
    """Leave a lobby. The next person becomes its host, and with none left it closes."""
    _require_lobby(state.table)
    if (seat := state.table.seat_of(user_id)) is None:
        raise Refusal("not_in_the_lobby")
    state = _with_seats(_uninvited(state, user_id), now, seating.without_seat(state.table, seat))
    return state if state.table.user_ids else finish(state, now, "closed")


def close_if_alone(state: TableState, now: float, user_id: int) -> TableState:
    require_host(state.table, user_id)
    if len(state.table.user_ids) > 1:
        raise Refusal("no_longer_alone")
    return leave_lobby(state, now, user_id)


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
    return deal_as_seated(state, now, new_seed, user_id)


def warm_up(state: TableState, now: float, user_id: int, new_seed: SeedSource) -> TableState:
    """Someone who is alone in a lobby plays bots, in a game that counts for nothing."""
    table = state.table
    if table.phase == "playing" and user_id in table.user_ids:
        return state  # a second press
    require_host(table, user_id)
    if len(table.user_ids) > 1:
        raise Refusal("no_longer_alone")
    if set(table.noted("invited")) - {user_id}:
        raise Refusal("table_changed")  # a rematch has no such button
    missing = min(WARM_UP_SEATS, most_seats(table.config)) - len(table.seats)
    seats = (*table.seats, *[bot_seat()] * missing)
    state = state.with_table(seats=seats, kind=WARM_UP, is_closed=False)
    return deal(state, now, new_seed, user_id)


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


def _uninvited(state: TableState, user_id: int) -> TableState:
    return state.without_notes(
        lambda note: note.what in ("invited", "host") and note.person.user_id == user_id
    )


def _with_seats(state: TableState, now: float, seats: Seats) -> TableState:
    before, after = state.table, state.with_table(seats=seats)
    require_playable(before.config, len(seats))
    host = next((seat.person for seat in seats if seat.owner_id == before.host_id), None)
    if host and after.table.host_id != host.user_id and not before.noted("host"):
        after = after.with_note(Note("host", host))  # someone has been seated ahead of them
    return timing.start_lobby_clock(after, now)


def deal_as_seated(
    state: TableState, now: float, new_seed: SeedSource, dealer_id: int
) -> TableState:
    """A game is rated only if people play against people."""
    table = state.table
    sides = {table.rules.side_of(number) for number, seat in enumerate(table.seats) if seat.person}
    against_bots = FRIENDS_AGAINST_BOTS if table.user_ids[1:] else AGAINST_THE_HOUSE
    kind = AMONG_PEOPLE if len(sides) > 1 else against_bots
    return deal(state.with_table(kind=kind), now, new_seed, dealer_id)


def deal(state: TableState, now: float, new_seed: SeedSource, dealer_id: int = 0) -> TableState:
    table = state.table
    game = new_game(table.rules, len(table.seats), new_seed())
    # A learner plays first.
    while table.kind.teaches and (game.turn != 0 or not game.choices.cards):
        game = new_game(table.rules, len(table.seats), new_seed())
    state = state.without_notes(lambda note: note.what == "invited")
    state = state._replace(game=game).with_table(phase="playing")
    return timing.start_turn(state, now, watching=game.turn == table.seat_of(dealer_id))
