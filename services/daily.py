"""The daily: the same five deals for everyone on a server, each a one-hand game with the expert."""

from dataclasses import replace

from engine.game import new_game
from engine.periods import day_of, midnight_after
from engine.refusals import Refusal
from engine.rules import PRESETS
from engine.standings.boards import DailyRun
from engine.table import endings, timing
from engine.table.config import TableConfig
from engine.table.kinds import DAILY
from engine.table.state import TableState
from engine.table.table import DailyDeal, Person, Seat, Table
from services.live import LiveTable
from services.seat_claims import AlreadySeated
from services.tables import Tables
from storage.errors import AlreadyDealt
from storage.store import Store

PRESET = "duel"
LEVEL = "expert"
RULES = replace(PRESETS[PRESET].rules, scoring="none")  # so that one hand is the game


def _deal(state: TableState, now: float, person: Person, seed: bytes) -> TableState:
    assert state.table.daily
    return state._replace(game=new_game(RULES, 2, seed)).with_table(
        phase="playing",
        seats=(Seat(person), Seat(level=LEVEL)),
        deadline=midnight_after(state.table.daily.day),
    )


async def next_deal(
    tables: Tables, store: Store, now: float, guild_id: int, channel_id: int, person: Person
) -> LiveTable | DailyRun:
    """The deal that a person is to play today, or their run if it has none left."""
    day, user_id = day_of(now), person.user_id
    store.moderation.require_not_banned(guild_id, user_id)
    if live := tables.seated("daily", guild_id, user_id):
        if not timing.daily_is_over(live.table, now):
            return live
        await tables.change_unless_over(live, endings.expire)
    run = await store.daily.run(guild_id, user_id, day)
    if run.finished:
        return run
    if len(run.table_ids) > len(run.margins):
        return _deal_in_play(tables, guild_id, user_id, day)
    seeds = await store.daily.seeds(guild_id, day)
    if await store.daily.tried_before_being_forgotten(seeds[0], day, user_id):
        raise Refusal("daily_tried", until=midnight_after(day))
    number = len(run.margins) + 1
    config = TableConfig(PRESET, RULES)
    blank = Table(guild_id, channel_id, config, kind=DAILY, daily=DailyDeal(day, number))
    try:
        return await tables.open(blank, _deal, person, seeds[number - 1])
    except (AlreadySeated, AlreadyDealt):
        return _deal_in_play(tables, guild_id, user_id, day)


def _deal_in_play(tables: Tables, guild_id: int, user_id: int, day: int) -> LiveTable:
    """Another press got there first, or else the deal was closed before its end."""
    if live := tables.seated("daily", guild_id, user_id):
        return live
    raise Refusal("daily_closed", until=midnight_after(day))
