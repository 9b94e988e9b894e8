"""How long a table waits for what. Deadlines are data, so they survive a restart."""

from collections.abc import Container, Mapping
from typing import Literal, NamedTuple

from model.periods import midnight_after
from model.table import Pace, Table
from tables.state import State

MINUTE = 60.0
DAY = 24 * 60 * MINUTE
WEEK = 7 * DAY

TURN_SECONDS: Mapping[Pace, float] = {"fast": 30.0, "normal": 90.0, "relaxed": DAY}
LOBBY_SECONDS = 15 * MINUTE
CHALLENGE_SECONDS = 5 * MINUTE
HOST_ONLY_SECONDS = 2 * MINUTE
GRACE_SECONDS = MINUTE
AFTER_A_DRAW_SECONDS = 15.0  # the least time left to decide about a card just drawn

# Why a table's people can't reach it: the bot is not connected, or its thread is locked.
Suspension = Literal["offline", "locked"]


class Alarm(NamedTuple):
    """The next thing that a table does unasked. `house` and `forced` come after a short pause."""

    action: Literal["expire", "remind", "timeout", "house", "forced"]
    at: float | None = None


def next_alarm(state: State, suspensions: Container[Suspension]) -> Alarm | None:
    table, game = state.table, state.game
    if table.phase == "over" or "offline" in suspensions:
        return None
    if game is None or table.unattended:
        return Alarm("expire", table.deadline)
    if not table.seats[game.deal.turn].attended:
        return Alarm("house")
    if game.choices.automatic:
        return Alarm("forced")
    if table.solo:
        return Alarm("expire", table.deadline)
    if "locked" in suspensions and table.deadline is not None:
        return Alarm("expire", table.deadline + _desertion(table))
    if table.remind_at is not None:
        return Alarm("remind", table.remind_at)
    return Alarm("timeout", table.deadline)


def daily_is_over(table: Table, now: float) -> bool:
    return table.daily_day is not None and now >= midnight_after(table.daily_day)


def _allowance(table: Table) -> float:
    """How long a game in play waits for a person."""
    if table.solo:
        return WEEK
    return _desertion(table) if table.unattended else TURN_SECONDS[table.pace]


def _desertion(table: Table) -> float:
    return WEEK if table.pace == "relaxed" else DAY


def start_turn(state: State, now: float, *, watching: bool = False) -> State:
    """Set the clock for the seat to move. One who is `watching` needs no ping at once.

    A forced turn gets a clock like any other, because the clock is public.
    """
    table, game = state.table, state.game
    assert game is not None
    if table.kind == "daily":
        return state  # its deadline is midnight, whatever happens
    allowance = _allowance(table)
    deadline = remind_at = None
    if table.solo or table.unattended:
        deadline = now + allowance
    elif table.seats[game.deal.turn].attended:
        deadline = now + allowance
        remind_at = now if table.pace == "relaxed" and not watching else now + allowance / 3
    return state.with_table(deadline=deadline, remind_at=remind_at, reminded=False)


def continue_turn(state: State, now: float) -> State:
    """A person has drawn and is still to move. They get no second ping, and little more time."""
    deadline = max(state.table.deadline or now, now + AFTER_A_DRAW_SECONDS)
    return state.with_table(deadline=deadline, reminded=False)


def remind(state: State, now: float) -> State:
    return state.with_table(remind_at=None, reminded=True)


def after_downtime(state: State, now: float) -> State:
    """A turn that has less than a third of its time left starts afresh. Other waits get a grace."""
    table = state.table
    if table.deadline is None or table.kind == "daily":
        return state
    if table.phase != "playing":
        return state.with_table(deadline=max(table.deadline, now + GRACE_SECONDS))
    allowance = _allowance(table)
    return (
        state.with_table(deadline=now + allowance)
        if table.deadline - now < allowance / 3
        else state
    )
