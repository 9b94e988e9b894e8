"""Getting a seat at a table that is open: one that was pressed, or whichever a channel has."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Literal
from weakref import WeakValueDictionary

from engine.refusals import Refusal, TableOver
from engine.table import lobby, rematch, sitting_in
from engine.table.table import Person, Table
from services.live import LiveTable
from services.seeds import new_seed
from services.tables import Tables

# What asking for a seat did. "dealt" is when they were the last that a rematch waited for.
Arrival = Literal["opened", "joined", "dealt"]

_channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def join(tables: Tables, live: LiveTable, person: Person, team: int | None = None) -> Arrival:
    if live.table.kind.is_warm_up:
        await tables.change(live, sitting_in.drop_in, person)
        return "joined"
    await tables.change(live, lobby.join, person, team)
    with suppress(TableOver):
        if await tables.change(live, rematch.deal_if_all_are_in, person.user_id, new_seed):
            return "dealt"
    return "joined"


async def close_own_empty_lobby(
    tables: Tables, wanted: LiveTable, person: Person, team: int | None
) -> None:
    """Someone who is alone in a lobby gives it up for another in that channel that has room."""
    own = tables.seated("people", wanted.channel_id, person.user_id)
    if own is None or own is wanted or own.table.phase != "lobby" or own.table.user_ids[1:]:
        return
    if wanted.table.phase == "lobby":
        lobby.join(wanted.state, 0, person, team)  # only to be refused while nothing is lost
        await tables.change(own, lobby.leave_lobby, person.user_id)


async def join_or_open(
    tables: Tables, blank: Table, person: Person, *, any_game: bool
) -> tuple[LiveTable, Arrival]:
    """If no table in the channel of `blank` will have them, open that one as a lobby."""
    # One at a time, or two people who ask together would each open a lobby.
    async with _channel_locks.setdefault(blank.channel_id, asyncio.Lock()):
        joined = await join_any(tables, blank, person, any_game=any_game)
        return joined or (await tables.open(blank, lobby.open_lobby, person), "opened")


async def join_any(
    tables: Tables, like: Table, person: Person, *, any_game: bool
) -> tuple[LiveTable, Arrival] | None:
    """Join the fullest lobby or warm-up in the channel of `like` that has room."""
    for live in open_to_anyone(tables, like.channel_id):
        if any_game or _is_the_same_game(live.table, like):
            with suppress(Refusal):  # it is full, or keeps them out
                return live, await join(tables, live, person)
    return None


def open_to_anyone(tables: Tables, channel_id: int) -> list[LiveTable]:
    """The lobbies and warm-ups there: the fullest first, and then the newest."""
    waiting = [x for x in reversed(tables.in_channel(channel_id)) if _wants_players(x.table)]
    return sorted(waiting, key=lambda live: -len(live.table.user_ids))


def _wants_players(table: Table) -> bool:
    """Someone who wants to play now is not put in a game of a turn a day."""
    is_warming_up = table.kind.is_warm_up and not table.unattended
    return (table.phase == "lobby" or is_warming_up) and table.pace != "relaxed"


def _is_the_same_game(table: Table, blank: Table) -> bool:
    return replace(table.rules, teams=blank.rules.teams) == blank.rules
