"""One player's record on a server."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.house import LEVELS
from model.periods import EVER
from model.tally import PEOPLE, Totals
from storage.counting import TOTALS
from storage.database import Database
from storage.players import PLAYER_KEY
from storage.seasons import PRESENT_SEASON

CHART_GAMES = 100


class HeadToHead(NamedTuple):
    """Games in which the player came ahead of the caller, behind them, and level."""

    ahead: int
    behind: int
    level: int


@dataclass(frozen=True, slots=True)
class Stats:
    totals: Mapping[str, Totals]  # by division, over every season
    rated_games: int  # this season, as are the ratings
    ratings: tuple[float, ...]  # before the last rated games, and after each
    against_caller: HeadToHead | None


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
                WHERE player_key = {PLAYER_KEY} AND sequence > COALESCE(
                    (SELECT after_sequence FROM seasons
                     WHERE guild_id = :guild AND number = {PRESENT_SEASON}), 0)
                ORDER BY day DESC, sequence DESC LIMIT {CHART_GAMES}""",
            values,
        )
        changes = newest_first[::-1]
        return Stats(
            {division: Totals(*figures) for division, *figures in totals},
            changes[-1]["games"] if changes else 0,
            (*(one["mu_before"] for one in changes[:1]), *(one["mu_after"] for one in changes)),
            None if caller_id == user_id else await self._against(guild_id, user_id, caller_id),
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
