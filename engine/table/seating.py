"""Who sits where in a lobby. In teams, bots fill every gap, so the lobby can always be dealt."""

from collections.abc import Sequence
from itertools import chain
from random import Random

from engine.house import LEVELS
from engine.refusals import Refusal
from engine.rules import FEWEST_IN_TEAMS
from engine.table.config import most_seats
from engine.table.table import Person, Seat, Table

DEFAULT_LEVEL = "normal"
SMALLEST_TEAM = FEWEST_IN_TEAMS // 2
MOST_SHUFFLES = 20  # for one press, in search of new partners

Seats = tuple[Seat, ...]


def bot_seat(level: str = DEFAULT_LEVEL) -> Seat:
    if level not in LEVELS:
        raise Refusal("no_such_choice")
    return Seat(level=level)


def teams_of(seats: Sequence[Seat]) -> list[list[Seat]]:
    return [list(seats[0::2]), list(seats[1::2])]


def in_teams(teams: Sequence[Sequence[Seat]], size: int = 0, level: str = DEFAULT_LEVEL) -> Seats:
    """The teams take alternate seats, people first. Bots make each up to the same size."""
    size = max(size, SMALLEST_TEAM, *map(len, teams))
    filled = [
        [*sorted(team, key=lambda seat: seat.person is None), *[bot_seat(level)] * size][:size]
        for team in teams
    ]
    return tuple(chain(*zip(*filled, strict=True)))


def with_person(table: Table, person: Person, team: int | None = None) -> Seats:
    """With no `team` given, they join the one that has fewer people."""
    seats, is_full = list(table.seats), len(table.seats) >= most_seats(table.config)
    if not table.rules.teams:
        if is_full and table.rematch_of:  # people come before the last game's bots
            _drop_a_bot(seats)
        return (*seats, Seat(person))
    teams = teams_of(seats)
    if team is None:
        team = min((0, 1), key=lambda one: sum(seat.person is not None for seat in teams[one]))
    if not _drop_a_bot(teams[team]) and is_full:
        raise Refusal("team_is_full")
    teams[team].append(Seat(person))
    return in_teams(teams)


def without_seat(table: Table, number: int) -> Seats:
    if not table.rules.teams:
        return table.seats[:number] + table.seats[number + 1 :]
    teams, team = teams_of(table.seats), number % 2
    gone = teams[team].pop(number // 2)
    has_shrunk = len(teams[team]) >= SMALLEST_TEAM and _drop_a_bot(teams[1 - team])
    if gone.level and not has_shrunk:
        raise Refusal("bot_is_needed")
    return in_teams(teams)


def with_bot(table: Table) -> Seats:
    """In teams, each gets one."""
    if table.rules.teams:
        return in_teams(teams_of(table.seats), len(table.seats) // 2 + 1)
    return (*table.seats, bot_seat())


def shuffled_teams(table: Table, seed: bytes) -> Seats:
    """New partners if there can be any. Bots that only made up for uneven sides go."""
    teams, chance = teams_of(table.seats), Random(seed)
    before = [{seat for seat in team if seat.person} for team in teams]
    people = [seat for seat in table.seats if seat.person]
    for _ in range(MOST_SHUFFLES):
        chance.shuffle(people)
        if set(people[::2]) not in before:
            break
    bots_a_side = len(teams[0]) - max(map(len, before))
    size = max(len(people[::2]) + bots_a_side, SMALLEST_TEAM)
    bots = [seat for seat in table.seats if seat.level]
    return in_teams(teams_of([*people, *bots][: 2 * size]))


def _drop_a_bot(seats: list[Seat]) -> bool:
    """The last, which is the likeliest to be only filling a gap. Returns whether there was one."""
    bots = [number for number, seat in enumerate(seats) if seat.level]
    if bots:
        del seats[bots[-1]]
    return bool(bots)
