"""The table that follows a finished one."""

from contextlib import suppress

from engine.refusals import Refusal, TableOver
from engine.table import lobby, rematch, sitting_in
from engine.table.kinds import LESSON, PRACTICE, WARM_UP
from engine.table.state import TableState
from engine.table.table import FORGOTTEN, Person, Table
from services import challenges
from services.joining import Arrival, join, join_any
from services.live import LiveTable
from services.seeds import new_seed
from services.tables import Tables
from storage.database import write_deadline
from storage.store import Store

WAITING_SECONDS = 5 * 60  # after a game, for which an onlooker keeps their place in the next


async def latest_game(tables: Tables, store: Store, pressed: LiveTable) -> LiveTable:
    """Its players may have gone on to other rematches since, and one of those may be in play."""
    table = pressed.table
    if table.daily:
        raise Refusal("daily_has_no_rematch")
    if table.tournament:
        raise Refusal("tournament_has_no_rematch")
    if table.kind.is_anonymous:
        raise Refusal("unknown_button")
    if table.phase != "over":
        raise Refusal("not_over")
    return await tables.find(await store.tables.latest_game_after(table.id)) or pressed


async def open_or_join(
    tables: Tables,
    store: Store,
    now: float,
    old: LiveTable,
    person: Person,
    channel_id: int,
    level: str | None,
    *,
    guild_id: int,
    private_solo: bool,
) -> tuple[LiveTable, Arrival]:
    """In a solo game, a `level` replaces that of every bot.

    `guild_id` differs from the old table's if that was a chat's, whose server has added the bot.
    """
    store.moderation.require_not_banned(guild_id, person.user_id)
    if not old.is_over:
        return old, await _join(tables, old, person)
    _require_welcome(old.table, person.user_id)
    async with old.locked(write_deadline()):
        table = old.table
        if live := tables.rematch_of(table.id):
            return live, await _join(tables, live, person)
        blank = rematch.next_table(old.view(), channel_id, keeps_the_score=level is None)
        blank = blank._replace(guild_id=guild_id)
        if opponent := _opponent_of(table, person.user_id):
            await challenges.require_may_challenge(
                tables, store, now, blank, person.user_id, opponent.user_id
            )
            return await tables.open(blank, lobby.challenge_person, person, opponent), "opened"
        if table.kind.solo and table.user_ids == [person.user_id] and not table.noted("rematch"):
            return await _play_bots_again(tables, table, blank, person, level, private_solo)
        live = await tables.open(blank, rematch.open_rematch, table, person)
    await _seat_the_waiting(tables, now, old, live)
    with suppress(TableOver):
        await tables.change(live, rematch.deal_if_all_are_in, person.user_id, new_seed)
    return live, "opened"


def _require_welcome(old: Table, user_id: int) -> None:
    """An onlooker may join a rematch, unless the game was one that is kept to its players."""
    lobby.require_not_kept_out(old, user_id)
    was_in_it = old.seat_ever_held_by(user_id) is not None or user_id in old.noted("rematch")
    is_closed_solo = old.kind.solo and (old.is_closed or not old.can_admit_onlookers)
    if not was_in_it and (old.is_challenge or is_closed_solo):
        raise Refusal("not_a_player")


async def _play_bots_again(
    tables: Tables, old: Table, blank: Table, person: Person, level: str | None, is_private: bool
) -> tuple[LiveTable, Arrival]:
    if old.kind is WARM_UP:
        company = await join_any(tables, blank, person, any_game=True)
        return company or (await tables.open(blank, _warm_up_again, person), "opened")
    kind = old.kind if old.kind in (PRACTICE, LESSON) else blank.kind
    blank = blank._replace(kind=kind, is_private=is_private or kind.teaches)
    levels = tuple(level or seat.level for seat in old.seats if seat.level)
    return await tables.open(blank, lobby.challenge_house, person, levels, new_seed), "opened"


async def _join(tables: Tables, live: LiveTable, person: Person) -> Arrival:
    table = live.table
    if table.phase == "playing" and person.user_id in table.user_ids:
        return "joined"
    if table.is_challenge and table.user_ids[1:] == [person.user_id]:
        has_dealt = await tables.change(live, lobby.accept, person.user_id, new_seed)
        return "dealt" if has_dealt else "joined"
    if table.is_challenge and person.user_id not in table.user_ids:
        raise Refusal("not_a_player")
    if table.phase == "playing" and not table.kind.is_warm_up:  # it has gone on without them
        await tables.change(live, sitting_in.wait_for_the_rematch, person)
        return "joined"
    return await join(tables, live, person)


async def _seat_the_waiting(tables: Tables, now: float, old: LiveTable, live: LiveTable) -> None:
    """Only while they can be expected to be about, as missing the game would be a loss."""
    if now - (old.table.ended_at or 0) > WAITING_SECONDS:
        return
    for note in old.table.notes:
        if note.what == "rematch":
            with suppress(Refusal):  # they have found another table, or this one is full
                await tables.change(live, lobby.join, note.person)
                await tables.stop_waiting(old, note.person.user_id)


def _warm_up_again(state: TableState, now: float, person: Person) -> TableState:
    return lobby.warm_up(lobby.open_lobby(state, now, person), now, person.user_id, new_seed)


def _opponent_of(table: Table, user_id: int) -> Person | None:
    """Whom to challenge again, if the game was a challenge between these two."""
    people = [seat.person for seat in table.as_dealt.seats if seat.person and not seat.removed]
    others = [one for one in people if one.user_id != user_id and one != FORGOTTEN]
    return others[0] if table.is_challenge and len(people) == 2 and len(others) == 1 else None
