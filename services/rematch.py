"""The table that follows a finished one."""

from functools import partial
from typing import Literal

from engine.refusals import Refusal
from engine.table import lobby
from engine.table.kinds import LESSON, PRACTICE
from engine.table.table import FORGOTTEN, Person, Table
from services import challenges
from services.live import LiveTable
from services.seeds import new_seed
from services.tables import Tables
from storage.database import write_deadline
from storage.store import Store


async def open_or_join(
    tables: Tables,
    store: Store,
    now: float,
    old: LiveTable,
    person: Person,
    channel_id: int,
    level: str | None,
    *,
    private_solo: bool,
) -> tuple[LiveTable, Literal["opened", "joined", "dealt"]]:
    """Returns the rematch, and what this did. A `level` replaces that of every house seat."""
    table = old.table
    if table.daily:
        raise Refusal("daily_has_no_rematch")
    if table.tournament:
        raise Refusal("tournament_has_no_rematch")
    if table.phase != "over":
        raise Refusal("not_over")
    lobby.require_not_kept_out(table, person.user_id)
    if table.seat_ever_held_by(person.user_id) is None:
        raise Refusal("not_a_player")
    async with old.locked(write_deadline()):
        if live := tables.rematch_of(table.id):
            if live.table.is_challenge and live.table.user_ids[1:] == [person.user_id]:
                has_dealt = await tables.change(live, lobby.accept, person.user_id, new_seed)
                return live, "dealt" if has_dealt else "joined"
            await tables.change(live, lobby.join, person)
            return live, "joined"
        at_once = table.kind.solo and not table.noted("rematch")
        blank = Table(
            table.guild_id,
            channel_id,
            table.config,
            rematch_of=table.id,
            is_private=at_once and (private_solo or table.kind.teaches),
            is_closed=table.is_closed,
            notes=tuple(note for note in table.notes if note.what == "kept_out"),
        )
        if opponent := opponent_of(table, person.user_id):
            await challenges.require_may_challenge(
                tables, store, now, blank, person.user_id, opponent.user_id
            )
            return await tables.open(blank, lobby.challenge_person, person, opponent), "opened"
        if at_once and table.kind in (PRACTICE, LESSON):
            blank = blank._replace(kind=table.kind)
        levels = tuple(level or seat.level for seat in table.seats if seat.level)
        if at_once:
            deal = partial(lobby.challenge_house, new_seed=new_seed)
            return await tables.open(blank, deal, person, levels), "opened"
        return await tables.open(blank, lobby.open_lobby, person, levels), "opened"


def opponent_of(table: Table, user_id: int) -> Person | None:
    """Whom to challenge again, if the game was a challenge between these two."""
    people = [seat.person for seat in table.as_dealt.seats if seat.person and not seat.removed]
    others = [one for one in people if one.user_id != user_id and one != FORGOTTEN]
    return others[0] if table.is_challenge and len(people) == 2 and len(others) == 1 else None
