"""A server's leaderboards, added up from its results."""

from dataclasses import dataclass
from typing import Literal

from engine.house import LEVELS
from storage.database import Database

Board = Literal["wins", "points", "house"]
PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    name: str
    level: str | None  # on the house board, which has a ranking for each level
    wins: int
    games: int
    points: int


@dataclass(frozen=True, slots=True)
class BoardPage:
    board: Board
    standings: list[Standing]
    page: int  # from 0
    pages: int


_STRONGEST_FIRST = "CASE level {} END DESC".format(
    " ".join(f"WHEN '{level}' THEN {strength}" for strength, level in enumerate(LEVELS))
)


class BoardStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, guild_id: int, board: Board, page: int = 0) -> BoardPage:
        rows = await self._database.read(
            f"""
            WITH totals AS (
                SELECT player_key,
                       IIF(kind = 'house', results.level, NULL) AS level,
                       SUM(verdict = 'win') AS wins,
                       COUNT(*) AS games,
                       SUM(IIF(scoring = 'collect', points, 0)) AS points
                FROM results JOIN result_seats USING (sequence)
                WHERE guild_id = :guild AND kind = :kind AND verdict != 'void'
                GROUP BY 1, 2
            )
            SELECT RANK() OVER (
                       PARTITION BY level ORDER BY IIF(:board = 'points', points, wins) DESC
                   ) AS place,
                   name, level, wins, games, points, COUNT(*) OVER () AS entries
            FROM totals JOIN players ON key = player_key
            ORDER BY {_STRONGEST_FIRST}, place, games, key
            LIMIT {PAGE_SIZE} OFFSET :page * {PAGE_SIZE}
            """,
            {
                "guild": guild_id,
                "kind": "house" if board == "house" else "people",
                "board": board,
                "page": page,
            },
        )
        if not rows and page:
            return await self.page(guild_id, board)
        pages = -(-rows[0]["entries"] // PAGE_SIZE) if rows else 1
        return BoardPage(board, [Standing(*row[:-1]) for row in rows], page, pages)

    async def first_with_entries(self, guild_id: int) -> BoardPage:
        wins = await self.page(guild_id, "wins")
        if wins.standings:
            return wins
        house = await self.page(guild_id, "house")
        return house if house.standings else wins
