"""One player's record on a server."""

from engine.house import LEVELS
from engine.periods import EVER, day_of, span
from engine.places import NO_SERVER, STRANGERS
from engine.standings.boards import DAILY_DEALS, DailyRecord, HeadToHead, PuzzleRecord, Stats
from engine.standings.tally import PEOPLE, Totals
from engine.table.awards import ACHIEVEMENTS
from storage.database import BaseStore
from storage.players import PLAYER_KEY
from storage.standings import TOTALS

CHART_GAMES = 100
IN_THIS_SEASON = (
    "sequence > (SELECT COALESCE(MAX(after_sequence), 0) FROM seasons WHERE guild_id = :guild)"
)


class StatsStore(BaseStore):
    async def of(self, guild_id: int, user_id: int, caller_id: int, now: float) -> Stats:
        read, values = self._database.read, {"guild": guild_id, "user": user_id}
        season = await self._database.read_value(
            "SELECT COALESCE(MAX(number), 1) FROM seasons WHERE guild_id = :guild", values
        )
        newest_first = await read(
            f"""SELECT mu_before, mu_after, games FROM rating_changes
                WHERE player_key = {PLAYER_KEY} AND {IN_THIS_SEASON}
                  AND (mu_before != mu_after OR COALESCE(rating_reason, boards_reason) IS NULL)
                ORDER BY sequence DESC LIMIT {CHART_GAMES}""",
            values,
        )
        titles = await self._database.read_value(
            f"""SELECT COUNT(*) FROM tournaments
                WHERE guild_id = :guild AND champion_key = {PLAYER_KEY}""",
            values,
        )
        rows = await read(f"SELECT name FROM achievements WHERE player_key = {PLAYER_KEY}", values)
        changes, earned = newest_first[::-1], {name for (name,) in rows}
        is_own = caller_id == user_id
        return Stats(
            await self._totals(guild_id, user_id, EVER),
            await self._totals(guild_id, user_id, span(season, "all", day_of(now))),
            changes[-1]["games"] if changes else 0,
            (*(one["mu_before"] for one in changes[:1]), *(one["mu_after"] for one in changes)),
            None if is_own else await self._against(guild_id, user_id, caller_id),
            titles,
            await self._daily(guild_id, user_id, day_of(now)),
            # Puzzles span every server, so only their player may bring them into this one.
            await self._puzzles(user_id) if is_own else None,
            tuple(name for name in ACHIEVEMENTS if name in earned),
            (await self._totals(STRANGERS, user_id, EVER)).get(PEOPLE) if is_own else None,
        )

    async def _totals(self, guild_id: int, user_id: int, period: str) -> dict[str, Totals]:
        divisions = ", ".join(f"'{division}'" for division in (PEOPLE, *LEVELS))
        rows = await self._database.read(
            f"""SELECT division, {TOTALS} FROM standings
                WHERE guild_id = :guild AND period = :period AND division IN ({divisions})
                  AND player_key = {PLAYER_KEY}""",
            {"guild": guild_id, "user": user_id, "period": period},
        )
        return {division: Totals(*figures) for division, *figures in rows}

    async def _daily(self, guild_id: int, user_id: int, today: int) -> DailyRecord | None:
        # Yesterday's streak stands for as long as today's run can still add to it.
        [row] = await self._database.read(
            f"""SELECT COUNT(*), SUM(finished = :deals), SUM(finished),
                       MAX(IIF(finished = :deals, margin, NULL)),
                       MAX(IIF(day >= :today - 1, streak, 0)), MAX(streak),
                       SUM(IIF(day = :today, finished, 0)), SUM(IIF(day = :today, margin, 0))
                FROM daily_runs WHERE player_key = {PLAYER_KEY}""",
            {"guild": guild_id, "user": user_id, "today": today, "deals": DAILY_DEALS},
        )
        return DailyRecord(*row) if row[0] else None

    async def _puzzles(self, user_id: int) -> PuzzleRecord | None:
        rows = await self._database.read(
            f"SELECT rating, solved, tried FROM puzzlers WHERE player_key = {PLAYER_KEY} AND tried",
            {"guild": NO_SERVER, "user": user_id},
        )
        return PuzzleRecord(*rows[0]) if rows else None

    async def _against(self, guild_id: int, user_id: int, caller_id: int) -> HeadToHead:
        """Leaves out games as partners. The teams are the even seats and the odd ones."""
        [row] = await self._database.read(
            f"""SELECT TOTAL(theirs.place < mine.place), TOTAL(theirs.place > mine.place),
                       TOTAL(theirs.place = mine.place)
                FROM result_seats AS theirs JOIN result_seats AS mine USING (sequence)
                WHERE theirs.player_key = {PLAYER_KEY}
                  AND mine.player_key = {PLAYER_KEY.replace(":user", ":caller")}
                  AND theirs.verdict IN ('win', 'loss') AND mine.verdict IN ('win', 'loss')
                  AND (theirs.seat % 2 != mine.seat % 2 OR NOT EXISTS (
                      SELECT 1 FROM results
                      WHERE sequence = theirs.sequence AND json_extract(rules, '$.teams')))""",
            {"guild": guild_id, "user": user_id, "caller": caller_id},
        )
        return HeadToHead(*map(int, row))
