"""A server's leaderboards and seasons."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.house import LEVELS
from engine.periods import Period, first_day_of, local_day, local_midnight_after, span
from engine.standings.boards import (
    BOARDS_WITH_PERIODS,
    DAILY_DEALS,
    DAYS_COUNTED,
    FIRST_PLACE_POINTS,
    Board,
    BoardPage,
    Standing,
    usual_period,
)
from engine.standings.tally import PEOPLE
from storage.database import Database
from storage.players import PERSON, PLAYER_KEY, person_in
from storage.servers import ServerStore
from storage.transaction import Row

PAGE_SIZE = 10

_SHOWN_FIRST: tuple[Board, ...] = ("wins", "house", "daily")
# Word for word the condition of the index `players_unlisted`, so that SQLite uses it.
UNLISTED = """SELECT key FROM players
    WHERE guild_id = :guild AND (user_id IS NULL OR hidden OR absent)"""
DAILY_SCORE = "finished * 100000 + margin"  # more finished deals beat any margin
_SEASON = "(SELECT COALESCE(MAX(number), 1) FROM seasons WHERE guild_id = :guild)"


class _Ranking(NamedTuple):
    source: str
    score: str  # equal scores share a place
    figures: str
    tiebreak: str = "games"  # orders those who share one


_STANDINGS = (
    "standings AS s WHERE s.guild_id = :guild AND period = :period AND division = :division"
)
_BY_WINS = _Ranking(_STANDINGS, "wins", "wins, games, points, best_streak")
_RANKINGS: Mapping[Board, _Ranking] = {
    "rating": _Ranking(
        # Someone who has only walked out has a rating, but no rated game.
        "ratings AS s WHERE s.guild_id = :guild AND season = :season AND games > 0",
        "ROUND(mu)",
        "CAST(ROUND(mu) AS INTEGER) AS rating, games",
        "games DESC",
    ),
    "wins": _BY_WINS,
    "points": _BY_WINS._replace(source=f"{_STANDINGS} AND points > 0", score="points"),
    "house": _BY_WINS,
    "daily": _Ranking(
        "daily_runs AS s WHERE s.guild_id = :guild AND day = :day",
        DAILY_SCORE,
        "finished, margin, streak",
        "streak DESC",
    ),
}
_FINISHED_RUNS = f"""daily_runs WHERE guild_id = :guild AND day BETWEEN :first_day AND :day
    AND finished = {DAILY_DEALS} AND player_key NOT IN ({UNLISTED})"""
_BY_BEST_DAYS = _Ranking(
    f"""(SELECT player_key, SUM(IIF(nth <= :days_counted, points, 0)) AS points, COUNT(*) AS days
         FROM (SELECT player_key, MAX(1, {FIRST_PLACE_POINTS} + 1 - place) AS points,
                      ROW_NUMBER() OVER (PARTITION BY player_key ORDER BY place) AS nth
               FROM (SELECT player_key, RANK() OVER (PARTITION BY day ORDER BY margin DESC) AS place
                     FROM {_FINISHED_RUNS}))
         GROUP BY player_key) WHERE TRUE""",
    "points",
    "points, days",
    "days",
)
_DAILY_RANKINGS: Mapping[Period, _Ranking] = {
    "today": _RANKINGS["daily"],
    "week": _BY_BEST_DAYS,
    "month": _BY_BEST_DAYS,
    "all": _Ranking(
        f"""(SELECT player_key, MAX(margin) AS margin, COUNT(*) AS days
             FROM {_FINISHED_RUNS} GROUP BY player_key) WHERE TRUE""",
        "margin",
        "margin, days",
        "days",
    ),
}


class BoardStore:
    def __init__(self, database: Database, servers: ServerStore) -> None:
        self._database = database
        self._servers = servers

    async def season(self, guild_id: int) -> int:
        return int(await self._database.read_value(f"SELECT {_SEASON}", {"guild": guild_id}))

    async def end_season(self, guild_id: int, season: int, now: float) -> bool:
        """Start standings and ratings afresh. Returns False if `season` was over already."""
        started = await self._database.execute(
            f"""INSERT INTO seasons (guild_id, number, after_sequence, started_at)
                SELECT :guild, :season + 1,
                       COALESCE((SELECT seq FROM sqlite_sequence WHERE name = 'results'), 0), :now
                WHERE :season = {_SEASON} RETURNING 1""",
            {"guild": guild_id, "season": season, "now": now},
        )
        return bool(started)

    async def page(
        self,
        guild_id: int,
        user_id: int,
        now: float,
        board: Board,
        period: Period | None,
        page: int = 0,
        page_size: int = PAGE_SIZE,
    ) -> BoardPage:
        """For an earlier day or week, give a `now` at its end."""
        zone = "UTC" if board == "daily" else (await self._servers.settings(guild_id)).time_zone
        season, day = await self.season(guild_id), local_day(now, zone)
        period = period if period and board in BOARDS_WITH_PERIODS else usual_period(board)
        values = {"guild": guild_id, "season": season, "day": day, "user": user_id}
        values["first_day"] = first_day_of(period, day)
        values["days_counted"] = DAYS_COUNTED.get(period, 0)
        divisions = [
            _Division(
                self._database,
                _DAILY_RANKINGS[period] if board == "daily" else _RANKINGS[board],
                values | {"period": span(season, period, day), "division": level or PEOPLE},
                level,
            )
            for level in (list(LEVELS)[::-1] if board == "house" else [None])
        ]
        sizes = [await division.size() for division in divisions]
        pages = max(1, -(-sum(sizes) // page_size))
        page = min(page, pages - 1)
        standings: list[Standing] = []
        own: list[Standing] = []
        skip = page * page_size
        for division, size in zip(divisions, sizes, strict=True):
            if skip < size and len(standings) < page_size:
                standings += await division.part(skip, page_size - len(standings))
            skip = max(0, skip - size)
            own += await division.own()
        hidden = not own and await self._database.read(f"{UNLISTED} AND user_id = :user", values)
        ends_at = local_midnight_after(day, zone)
        return BoardPage(
            board, period, season, day, standings, own, page, pages, zone, ends_at, bool(hidden)
        )

    async def first_with_entries(
        self, guild_id: int, user_id: int, now: float, period: Period | None
    ) -> BoardPage:
        for board in _SHOWN_FIRST:
            page = await self.page(guild_id, user_id, now, board, period)
            if page.standings:
                return page
        return await self.page(guild_id, user_id, now, _SHOWN_FIRST[0], period)


class _Division:
    """One ranking. People who are forgotten, hidden or absent are left out of it."""

    def __init__(
        self, database: Database, ranking: _Ranking, values: Mapping[str, object], level: str | None
    ) -> None:
        self._database, self._ranking, self._values, self._level = database, ranking, values, level
        # Few players are unlisted, so this is far cheaper than a join.
        self._listed = f"{ranking.source} AND player_key NOT IN ({UNLISTED})"

    async def _read(self, sql: str, **values: object) -> list[Row]:
        return await self._database.read(sql, {**self._values, **values})

    async def size(self) -> int:
        return int((await self._read(f"SELECT COUNT(*) FROM {self._listed}"))[0][0])

    async def _place(self, score: float) -> int:
        above = f"SELECT COUNT(*) FROM {self._listed} AND {self._ranking.score} > :score"
        return 1 + int((await self._read(above, score=score))[0][0])

    async def _rows(self, narrowing: str, **values: object) -> list[Row]:
        _, score, figures, tiebreak = self._ranking
        return await self._read(
            f"""SELECT {PERSON}, chosen.*
                FROM (SELECT player_key, {score} AS score, {figures}
                      FROM {self._listed} {narrowing}) AS chosen
                CROSS JOIN players ON key = player_key
                ORDER BY score DESC, {tiebreak}, player_key""",
            **values,
        )

    def _standing(self, place: int, row: Row) -> Standing:
        figures = dict(zip(row.keys()[6:], row[6:], strict=True))
        return Standing(place, person_in(row), self._level, figures)

    async def part(self, skip: int, count: int) -> list[Standing]:
        rows = await self._rows(
            f"ORDER BY score DESC, {self._ranking.tiebreak}, player_key LIMIT :count OFFSET :skip",
            count=count,
            skip=skip,
        )
        standings: list[Standing] = []
        for number, row in enumerate(rows):
            if number == 0:
                place = await self._place(row["score"]) if skip else 1
            elif row["score"] != rows[number - 1]["score"]:
                place = skip + number + 1
            standings.append(self._standing(place, row))
        return standings

    async def own(self) -> list[Standing]:
        rows = await self._rows(f"AND player_key = {PLAYER_KEY}")
        return [self._standing(await self._place(row["score"]), row) for row in rows]
