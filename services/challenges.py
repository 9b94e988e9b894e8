"""How soon one person may challenge another again. Each challenge is a ping."""

from engine.refusals import Refusal
from engine.table.table import Table
from engine.table.timing import DAY, MINUTE, WEEK
from services.tables import Tables
from storage.store import Store

FIRST_WAIT_SECONDS = 10 * MINUTE


async def require_may_challenge(
    tables: Tables, store: Store, now: float, blank: Table, challenger_id: int, opponent_id: int
) -> None:
    """The wait doubles with each challenge in a row that led to no game, up to a day."""
    guild_id = blank.guild_id
    if opponent_id != challenger_id and tables.seated("people", blank.channel_id, opponent_id):
        raise Refusal("opponent_is_seated")
    if store.moderation.is_banned(guild_id, opponent_id):
        raise Refusal("opponent_cannot_play")
    pair = [challenger_id, opponent_id]
    unplayed = await store.tables.unplayed_challenges(
        guild_id, challenger_id, opponent_id, now - WEEK
    )
    if unplayed and unplayed[0][0] == "closed":
        del unplayed[0]  # withdrawing the first is free, as its rules may have been wrong
    if unplayed:
        until = unplayed[-1][1] + min(DAY, FIRST_WAIT_SECONDS * 2 ** (len(unplayed) - 1))
        if now < until:
            raise Refusal("challenged_lately", until=until)
    for live in tables.of_person(challenger_id, guild_id):
        if live.table.phase == "challenge" and live.table.user_ids == pair:
            raise Refusal("challenge_is_open", channel_id=live.table.channel_id)
