"""What a finished table hands on to the next: its players, its bots and the running score."""

from collections import Counter
from typing import NamedTuple

from engine.table import lobby, seating
from engine.table.state import TableState, TableView
from engine.table.table import FORGOTTEN, Note, Person, Table


class RunningScore(NamedTuple):
    """Games won, over a table and all those that it is a rematch of."""

    people: list[tuple[Person, int]]  # those with a win, most first
    bots: int


class HeadCount(NamedTuple):
    """Of a rematch that is not dealt yet."""

    present: int
    expected: int


def running_score(view: TableView) -> RunningScore:
    table = view.table
    wins = Counter({n.person.user_id: n.wins or 0 for n in table.notes if n.what == "wins"})
    counts = view.result and not table.kind.is_warm_up
    winners = [table.seats[seat] for seat in view.result.winners] if view.result and counts else []
    people = [seat.person for seat in winners if seat.person]
    wins.update(person.user_id for person in people if person != FORGOTTEN)
    by_id = {person.user_id: person for person in reversed(table.people)}
    return RunningScore(
        [(by_id[user_id], count) for user_id, count in wins.most_common()],
        table.bot_wins + bool(winners and not people),
    )


def next_table(old: TableView, channel_id: int, *, keeps_the_score: bool) -> Table:
    """With nobody seated yet."""
    table = old.table
    score = running_score(old) if keeps_the_score else RunningScore([], 0)
    notes = [note for note in table.notes if note.what == "kept_out"]
    notes += [Note("wins", person, wins=wins) for person, wins in score.people]
    return Table(
        table.guild_id,
        channel_id,
        table.config,
        rematch_of=table.id,
        is_closed=table.is_closed,
        notes=tuple(notes),
        bot_wins=score.bots,
    )


def open_rematch(state: TableState, now: float, old: Table, person: Person) -> TableState:
    """A lobby that expects everyone who was still at the old table, in the same teams."""
    for number, seat in enumerate(old.seats):
        if seat.person and seat.owner_id:
            state = state.with_note(Note("invited", seat.person, number))
            if seat.owner_id == old.host_id:
                state = state.with_note(Note("host", seat.person))
    if old.rules.teams:
        bots = [[seat for seat in team if seat.level] for team in seating.teams_of(old.seats)]
        seats = seating.in_teams(bots, len(old.seats) // 2)
    else:
        seats = () if old.kind.is_warm_up else tuple(seat for seat in old.seats if seat.level)
    return lobby.join(state.with_table(seats=seats), now, person)


def missing(table: Table) -> list[Person]:
    """Those whom a rematch is still waiting for."""
    seated = table.user_ids
    invited = (note.person for note in table.notes if note.what == "invited")
    return [person for person in invited if person.user_id not in seated]


def head_count(table: Table) -> HeadCount | None:
    if table.phase == "challenge":
        return HeadCount(1, 2)
    if table.phase != "lobby" or not (absent := missing(table)):
        return None
    return HeadCount(len(table.user_ids), len(table.user_ids) + len(absent))


def deal_if_all_are_in(
    state: TableState, now: float, user_id: int, new_seed: lobby.SeedSource
) -> TableState:
    """Only on the press of someone who was expected: a newcomer may not be the last to come."""
    table = state.table
    is_ready = table.phase == "lobby" and user_id in table.noted("invited") and not missing(table)
    if is_ready and len(table.user_ids) > 1:
        return lobby.deal_as_seated(state, now, new_seed, user_id)
    return state
