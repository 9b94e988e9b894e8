"""A tournament from one state to the next: signing up, rounds, and the end. All of it is pure."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from engine.refusals import Refusal
from engine.rules import MIN_SEATS
from engine.table import lobby, timing
from engine.table.config import most_seats
from engine.table.kinds import FRIENDLY, TOURNAMENT
from engine.table.seating import DEFAULT_LEVEL
from engine.table.state import TableState
from engine.table.table import FORGOTTEN, Person, Seat, Table, TournamentGame
from engine.tournament.tournament import (
    BREAK_SECONDS,
    FEWEST_ENTRANTS,
    FINAL_TABLE,
    MOST_ENTRANTS,
    REMINDER_SECONDS,
    Entrant,
    Pairing,
    Status,
    Tournament,
    TournamentEnding,
    points_for,
    standings,
)

WAIT_FOR_LATECOMERS = 15 * timing.MINUTE  # if too few are there at the start
LEAST_NOTICE = 5 * timing.MINUTE  # after a reminder that an outage held up
TOO_LATE = 30 * timing.MINUTE  # for a weekly one to begin, after an outage


def open_sign_up(tournament: Tournament, now: float) -> Tournament:
    entrants = () if tournament.series_id else (Entrant(tournament.organiser),)
    opened = tournament._replace(opened_at=now, entrants=entrants)
    return scheduled(opened, now, tournament.starts_at)


def scheduled(tournament: Tournament, now: float, starts_at: float | None) -> Tournament:
    """People who have only just entered need no reminder."""
    patience = timing.WEEK if tournament.config.pace == "relaxed" else timing.DAY
    needs_a_reminder = starts_at is not None and starts_at - now > 2 * REMINDER_SECONDS
    if starts_at and tournament.reminder in ("due", "sent") and not needs_a_reminder:
        return tournament._replace(starts_at=starts_at, deadline=starts_at)  # the answers stand
    return tournament._replace(
        starts_at=starts_at,
        deadline=now + patience if starts_at is None else starts_at,
        reminder="planned" if needs_a_reminder else "none",
        entrants=tuple(one._replace(status="in") for one in tournament.entrants),
    )


def _remind(tournament: Tournament, now: float) -> Tournament:
    """From now on, only those who say that they are here get a seat."""
    entrants = tournament.entrants
    if tournament.config.pace != "relaxed":
        entrants = tuple(one._replace(status="away") for one in entrants)
    deadline = max(tournament.deadline or 0, now + LEAST_NOTICE)
    return tournament._replace(reminder="due", entrants=entrants, deadline=deadline)


def note_reminded(tournament: Tournament, now: float) -> Tournament:
    return tournament._replace(reminder="sent") if tournament.reminder == "due" else tournament


def enter(tournament: Tournament, now: float, person: Person) -> Tournament:
    """Sign up or come back. Once it has begun, they join at the next round."""
    after = _with_entrant(tournament, person)
    last_chance = (after.starts_at or math.inf) + WAIT_FOR_LATECOMERS
    is_waiting = after.phase == "sign_up" and after.deadline == last_chance
    if is_waiting and len(after.playing) >= FEWEST_ENTRANTS:
        return after._replace(deadline=min(last_chance, now + BREAK_SECONDS))
    return after


def _with_entrant(tournament: Tournament, person: Person) -> Tournament:
    status = tournament.status_of(person.user_id)
    if status == "removed":
        raise Refusal("put_out_of_the_tournament")
    number = tournament.number_of(person.user_id)
    has_played = any(number in pairing.entrants for pairing in tournament.pairings)
    if tournament.round >= tournament.rounds and not has_played:
        raise Refusal("tournament_is_ending")
    if status:
        return _with_status(tournament, person.user_id, "in")
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Refusal("tournament_is_full", most=MOST_ENTRANTS)
    return tournament._replace(entrants=(*tournament.entrants, Entrant(person)))


def withdraw(
    tournament: Tournament, now: float, user_id: int, status: Status = "withdrawn"
) -> Tournament:
    number = tournament.number_of(user_id)
    if number is None or tournament.entrants[number].status == "removed":
        return tournament
    if tournament.phase != "sign_up":
        return _with_status(tournament, user_id, status)
    entrants = tournament.entrants
    return tournament._replace(entrants=entrants[:number] + entrants[number + 1 :])


def readmit(tournament: Tournament, now: float, user_id: int) -> Tournament:
    """Someone who was removed may enter again."""
    was_removed = tournament.status_of(user_id) == "removed"
    return _with_status(tournament, user_id, "withdrawn") if was_removed else tournament


def _with_status(tournament: Tournament, user_id: int, status: Status) -> Tournament:
    return tournament._replace(
        entrants=tuple(
            one._replace(status=status) if one.person.user_id == user_id else one
            for one in tournament.entrants
        )
    )


def with_person(tournament: Tournament, user_id: int, new: Person) -> Tournament:
    """With `new` wherever this user is named."""
    return tournament._replace(
        organiser=new if tournament.organiser.user_id == user_id else tournament.organiser,
        entrants=tuple(
            one._replace(person=new) if one.person.user_id == user_id else one
            for one in tournament.entrants
        ),
    )


def forget_player(tournament: Tournament, now: float, user_id: int) -> Tournament:
    return with_person(withdraw(tournament, now, user_id), user_id, FORGOTTEN)


def clear_rules_name(tournament: Tournament, now: float) -> Tournament:
    return tournament._replace(config=replace(tournament.config, name=None))


def begin(tournament: Tournament, now: float, user_id: int, *, moderator: bool) -> Tournament:
    if tournament.phase != "sign_up":
        raise Refusal("tournament_has_begun")
    allowed = (tournament.organiser, tournament.may_begin_it)
    if not (moderator or any(one and one.user_id == user_id for one in allowed)):
        raise Refusal("only_a_moderator_begins" if tournament.series_id else "only_the_organiser")
    if tournament.status_of(user_id) == "away":  # they are plainly here
        tournament = _with_status(tournament, user_id, "in")
    if len(tournament.playing) < FEWEST_ENTRANTS:
        raise Refusal("too_few_entrants", least=FEWEST_ENTRANTS)
    return tournament._replace(phase="break", deadline=now)  # so its timer starts round 1 at once


def may_end(tournament: Tournament, user_id: int, *, moderator: bool) -> bool:
    return moderator or (tournament.phase == "sign_up" and tournament.organiser.user_id == user_id)


def close(tournament: Tournament, now: float, ending: TournamentEnding) -> Tournament:
    return tournament._replace(phase="over", ending=ending, deadline=None)


def start_next_round(tournament: Tournament, now: float) -> Tournament:
    """Remind, seat the next round, or close. Call it off the event loop, as seating is slow."""
    if tournament.phase == "sign_up":
        if tournament.starts_at is None:
            return close(tournament, now, "expired")
        last_chance = tournament.starts_at + WAIT_FOR_LATECOMERS
        was_held_up = now > (tournament.deadline or 0) + LEAST_NOTICE  # by an outage
        if tournament.series_id and was_held_up and now > tournament.starts_at + TOO_LATE:
            return close(tournament, now, "missed")
        if tournament.reminder == "planned":
            return _remind(tournament, now)
        if len(tournament.playing) < FEWEST_ENTRANTS:
            if was_held_up:  # nobody could say that they were here
                last_chance = max(last_chance, now + LEAST_NOTICE)
            if tournament.reminder != "none" and now < last_chance:
                return tournament._replace(deadline=last_chance)
            return close(tournament, now, "too_few")
    playing = set(tournament.playing)
    points = {rank.number: rank.points for rank in standings(tournament) if rank.number in playing}
    if len(points) < MIN_SEATS:
        return close(tournament, now, "played_out" if tournament.round else "too_few")
    number = tournament.round + 1
    if number > tournament.rounds:
        pairings = [Pairing(number, FINAL_TABLE, tournament.finalists)]
    else:
        from engine.tournament.seating import seat_round  # only now, as numpy is large

        sizes = table_sizes(len(points), tournament.table_size, most_seats(tournament.config))
        met = [pairing.entrants for pairing in tournament.pairings]
        seated = seat_round(points, met, sizes, hash((tournament.id, tournament.opened_at, number)))
        pairings = [Pairing(number, table, seats) for table, seats in enumerate(seated, 1)]
    return tournament._replace(
        phase="round",
        round=number,
        deadline=now + tournament.round_seconds,
        pairings=(*tournament.pairings, *pairings),
    )


def table_sizes(people: int, wanted: int, most: int) -> list[int]:
    """Sizes as near to `wanted` as possible, largest first. Ties go to smaller, quicker tables."""

    def faults(sizes: list[int]) -> tuple[int, float, int]:
        misses = [abs(size - wanted) for size in sizes]
        return sizes.count(1), sum(misses) / len(misses), sizes[0]

    splits = (
        [people // count + (table < people % count) for table in range(count)]
        for count in range(1, people + 1)
    )
    return min((sizes for sizes in splits if sizes[0] <= most), key=faults)


def table_for(
    tournament: Tournament,
    pairing: Pairing,
    channel_id: int,
    is_banned: Callable[[int, int], bool],
) -> Table:
    entrants = [tournament.entrants[number] for number in pairing.entrants]
    house = Seat(level=DEFAULT_LEVEL)
    # Each starts with one miss, so that the table waits only once for a no-show.
    seats = [
        Seat(person, missed=1)
        if status == "in" and not is_banned(tournament.guild_id, person.user_id)
        else house
        for person, status in entrants
    ]
    people = sum(seat.person is not None for seat in seats)
    return Table(
        tournament.guild_id,
        channel_id,
        tournament.config,
        seats=(*seats, *[house] * (MIN_SEATS - len(seats))),
        kind=TOURNAMENT if people > 1 else FRIENDLY,
        is_closed=True,
        tournament=TournamentGame(tournament.id, pairing.round, pairing.number),
    )


def deal(state: TableState, now: float, seconds: float, new_seed: lobby.SeedSource) -> TableState:
    return lobby.deal(state.with_table(ends_at=now + seconds), now, new_seed)


def with_tables(tournament: Tournament, now: float, tables: Mapping[int, TableState]) -> Tournament:
    """Record this round's tables, which are keyed by number. The last result ends the round."""
    for pairing in tournament.this_round:
        if pairing.points is None and (state := tables.get(pairing.number)):
            table = state.table
            tournament = with_pairing(
                tournament, pairing, table_id=table.id, channel_id=table.channel_id
            )
            if table.phase == "over":
                tournament = _with_result(tournament, pairing, state)
    limits = [state.table.ends_at or 0 for state in tables.values() if state.table.phase != "over"]
    if any(pairing.points is None for pairing in tournament.this_round):
        return tournament._replace(deadline=max(limits, default=tournament.deadline))
    if tournament.round >= tournament.rounds + tournament.has_a_final:
        return close(tournament, now, "played_out")
    return tournament._replace(phase="break", deadline=now + BREAK_SECONDS)


def with_pairing(tournament: Tournament, pairing: Pairing, **changes: Any) -> Tournament:
    return tournament._replace(
        pairings=tuple(
            one._replace(**changes) if one[:2] == pairing[:2] else one
            for one in tournament.pairings
        )
    )


def _with_result(tournament: Tournament, pairing: Pairing, state: TableState) -> Tournament:
    result, count = state.result, len(pairing.entrants)
    tournament = with_pairing(
        tournament,
        pairing,
        points=points_for(result, pairing.number)[:count] if result else (0,) * count,
        is_walkover=bool(result and result.ending == "forfeit" and not result.winners),
    )
    for seat in state.table.seats:
        user_id = seat.owner_id
        if user_id and not seat.attended and tournament.status_of(user_id) == "in":
            tournament = _with_status(tournament, user_id, "away")
    return tournament
