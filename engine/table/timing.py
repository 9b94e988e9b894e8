"""How long a table waits for what. Deadlines are data, so they survive a restart."""

from collections.abc import Container
from typing import Literal, NamedTuple

from engine.periods import midnight_after
from engine.places import is_chat
from engine.table.config import TURN_SECONDS
from engine.table.forced_moves import forced_move
from engine.table.state import TableState
from engine.table.table import Table

MINUTE = 60.0
DAY = 24 * 60 * MINUTE
WEEK = 7 * DAY

LOBBY_SECONDS = 15 * MINUTE
CHAT_LOBBY_SECONDS = 14 * MINUTE  # so that the token that posted it can still show it as expired
CHALLENGE_SECONDS = 5 * MINUTE
RELAXED_LOBBY_SECONDS = 3 * DAY  # for a lobby or a challenge
PAUSE_SECONDS = 30 * DAY
WALKOUTS_COUNT_FOR = DAY
GRACE_SECONDS = 15.0  # the least time left after drawing a card, or after an outage
HURRIED_SECONDS = 10.0  # for a turn, after a missed one
# A connection can be dead for this long before discord.py notices: a heartbeat and its timeout.
LONGEST_SILENCE_SECONDS = 105.0

# Why a table's people can't reach it: the bot is not connected, or its server is down, or its
# thread is locked, or no token reaches its messages.
Suspension = Literal["offline", "unavailable", "locked", "unreachable"]


class Alarm(NamedTuple):
    """The next thing that a table does by itself. With no `at`, it follows a short pause."""

    action: Literal["expire", "remind", "timeout", "house", "forced", "resume", "play_out"]
    at: float | None = None


def next_alarm(state: TableState, suspensions: Container[Suspension]) -> Alarm | None:
    table = state.table
    if table.phase == "over" or "offline" in suspensions or "unavailable" in suspensions:
        return None
    alarm = _own_alarm(state, suspensions)
    if table.ends_at is None:
        return alarm
    if table.unattended:  # other tables are waiting for this one
        return Alarm("play_out")
    return Alarm("play_out", table.ends_at) if (alarm.at or 0) >= table.ends_at else alarm


def _own_alarm(state: TableState, suspensions: Container[Suspension]) -> Alarm:
    table, game = state.table, state.game
    if table.is_paused:
        return Alarm("resume", table.deadline)
    if game is None or table.unattended:
        return Alarm("expire", table.deadline)
    if not table.seats[game.deal.turn].attended:
        return Alarm("house")
    may_be_forced = game.choices.automatic or not game.choices.cards or table.auto_movers
    if may_be_forced and forced_move(table, state.turn_view):
        return Alarm("forced")
    if not table.kind.has_clock:
        return Alarm("expire", table.deadline)
    is_unseen = "locked" in suspensions or "unreachable" in suspensions
    if is_unseen and table.deadline is not None:
        return Alarm("expire", table.deadline + _desertion_seconds(table))
    if table.remind_at is not None:
        return Alarm("remind", table.remind_at)
    return Alarm("timeout", table.deadline)


def daily_is_over(table: Table, now: float) -> bool:
    return table.daily is not None and now >= midnight_after(table.daily.day)


def host_only_seconds(table: Table) -> float:
    return DAY if table.pace == "relaxed" else 2 * MINUTE


def start_lobby_clock(state: TableState, now: float) -> TableState:
    return state.with_table(deadline=now + _wait_seconds(state.table))


def _wait_seconds(table: Table) -> float:
    """How long an open table waits for a person."""
    if table.is_paused:
        return PAUSE_SECONDS
    lobby_seconds = CHAT_LOBBY_SECONDS if is_chat(table.guild_id) else LOBBY_SECONDS
    if table.phase != "playing":
        if table.pace == "relaxed":
            return RELAXED_LOBBY_SECONDS
        return lobby_seconds if table.phase == "lobby" else CHALLENGE_SECONDS
    if table.kind.is_warm_up and (table.kind.solo or table.unattended):
        return lobby_seconds  # or people would drop in on one that was abandoned
    if not table.kind.has_clock:
        return WEEK
    if table.unattended and table.kind.is_anonymous:
        return 5 * MINUTE  # or their next search would put them back in it
    return _desertion_seconds(table) if table.unattended else TURN_SECONDS[table.pace]


def _desertion_seconds(table: Table) -> float:
    return WEEK if table.pace == "relaxed" else DAY


def start_turn(state: TableState, now: float, *, watching: bool = False) -> TableState:
    """Set the clock for the seat to move. A player who is `watching` needs no instant ping.

    A forced turn gets a clock like any other, or the others could tell that it is forced.
    """
    table, game = state.table, state.game
    assert game is not None
    if table.daily or table.is_paused:
        return state  # its deadline is midnight, or the end of the pause
    if table.notes:
        state = state.without_notes(lambda note: note.until and note.until < now)
    allowance = _wait_seconds(table)
    deadline = remind_at = None
    if not table.kind.has_clock or table.unattended:
        deadline = now + allowance
    elif table.seats[game.deal.turn].attended:
        deadline = now + allowance
        remind_at = now if table.pace == "relaxed" and not watching else now + allowance / 3
        if table.seats[game.deal.turn].owner_id in table.noted("hurried"):
            deadline, remind_at = now + HURRIED_SECONDS, now
        if table.tournament and table.pace != "relaxed":
            remind_at = None  # the round's ping is the only one
    return state.with_table(deadline=deadline, remind_at=remind_at, reminded=False)


def continue_turn(state: TableState, now: float) -> TableState:
    """A person has drawn and is still to move. They get no second ping, and little more time."""
    deadline = max(state.table.deadline or now, now + GRACE_SECONDS)
    return state.with_table(deadline=deadline, reminded=False)


def remind(state: TableState, now: float) -> TableState:
    return state.with_table(remind_at=None, reminded=True)


def after_outage(state: TableState, now: float, stopped_at: float) -> TableState:
    """Give back the time since the clock stopped, but never more than the whole wait."""
    table = state.table
    if table.ends_at is not None:
        state = state.with_table(ends_at=table.ends_at + now - stopped_at)
    if table.deadline is None or table.daily:
        return state
    allowance, left = _wait_seconds(table), table.deadline - stopped_at
    if left < 0:  # the outage must have begun before it was noticed
        left = LONGEST_SILENCE_SECONDS
    deadline = now + min(allowance, max(left, min(now - stopped_at, GRACE_SECONDS)))
    remind_at = table.remind_at and table.remind_at + deadline - table.deadline
    return state.with_table(deadline=deadline, remind_at=remind_at)


def looks_the_same(before: TableState, after: TableState) -> bool:
    """Whether only the clock has changed, and by too little to be worth redrawing anything."""
    old, new = before.table, after.table
    clock = {"deadline": old.deadline, "remind_at": old.remind_at, "reminded": old.reminded}
    if after.game is not before.game or after.with_table(**clock).table != old:
        return False
    moved = abs((new.deadline or 0) - (old.deadline or 0))
    return not old.kind.has_clock or moved < _wait_seconds(old) / 100
