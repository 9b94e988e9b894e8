"""One player's record on a server."""

from engine.house import LEVELS
from model.boards import HeadToHead, Stats
from model.periods import EVER
from model.tally import PEOPLE, Totals
from storage.counting import TOTALS
from storage.database import Database
from storage.players import PLAYER_KEY
from storage.seasons import IN_THIS_SEASON

CHART_GAMES = 100


class StatsStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int, user_id: int, caller_id: int) -> Stats:
        read, values = self._database.read, {"guild": guild_id, "user": user_id}
        divisions = ", ".join(f"'{division}'" for division in (PEOPLE, *LEVELS))
        totals = await read(
            f"""SELECT division, {TOTALS} FROM standings
                WHERE guild_id = :guild AND period = '{EVER}' AND division IN ({divisions})
                  AND player_key = {PLAYER_KEY}""",
            values,
        )
        newest_first = await read(
            f"""SELECT mu_before, mu_after, games FROM rating_changes
                WHERE player_key = {PLAYER_KEY} AND {IN_THIS_SEASON}
                  AND (mu_before != mu_after OR COALESCE(rating_reason, boards_reason) IS NULL)
                ORDER BY sequence DESC LIMIT {CHART_GAMES}""",
            values,
        )
        [(titles,)] = await read(
            f"""SELECT COUNT(*) FROM tournaments
                WHERE guild_id = :guild AND champion_key = {PLAYER_KEY}""",
            values,
        )
        changes = newest_first[::-1]
        return Stats(
            {division: Totals(*figures) for division, *figures in totals},
            changes[-1]["games"] if changes else 0,
            (*(one["mu_before"] for one in changes[:1]), *(one["mu_after"] for one in changes)),
            None if caller_id == user_id else await self._against(guild_id, user_id, caller_id),
            titles,
        )

    async def _against(self, guild_id: int, user_id: int, caller_id: int) -> HeadToHead:
        [row] = await self._database.read(
            f"""SELECT TOTAL(theirs.place < mine.place), TOTAL(theirs.place > mine.place),
                       TOTAL(theirs.place = mine.place)
                FROM result_seats AS theirs JOIN result_seats AS mine USING (sequence)
                WHERE theirs.player_key = {PLAYER_KEY}
                  AND mine.player_key = {PLAYER_KEY.replace(":user", ":caller")}
                  AND theirs.verdict IN ('win', 'loss') AND mine.verdict IN ('win', 'loss')""",
            {"guild": guild_id, "user": user_id, "caller": caller_id},
        )
        return HeadToHead(*map(int, row))
