"""A server's seasons. A new one starts standings and ratings afresh, and keeps every result."""

from storage.database import Database

PRESENT_SEASON = "(SELECT COALESCE(MAX(number), 1) FROM seasons WHERE guild_id = :guild)"
IN_THIS_SEASON = (
    "sequence > (SELECT COALESCE(MAX(after_sequence), 0) FROM seasons WHERE guild_id = :guild)"
)


class SeasonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def present(self, guild_id: int) -> int:
        [(number,)] = await self._database.read(f"SELECT {PRESENT_SEASON}", {"guild": guild_id})
        return int(number)

    async def start_after(self, guild_id: int, season: int, now: float) -> bool:
        """End `season`. Returns False if it was over already."""
        started = await self._database.write(
            lambda transaction: transaction.run(
                f"""INSERT INTO seasons (guild_id, number, after_sequence, started_at)
                SELECT :guild, :season + 1,
                       COALESCE((SELECT seq FROM sqlite_sequence WHERE name = 'results'), 0), :now
                WHERE :season = {PRESENT_SEASON} RETURNING 1""",
                {"guild": guild_id, "season": season, "now": now},
            )
        )
        return bool(started)
