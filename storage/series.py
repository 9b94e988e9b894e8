"""Weekly tournaments: their schedules, their past weeks, their standings and their role."""

from typing import NamedTuple

from engine.table.config import TableConfig
from engine.table.table import Person
from engine.tournament.series import PastWeek, Series, SeriesStanding
from engine.tournament.tournament import FINAL_TABLE
from storage.boards import UNLISTED
from storage.database import BaseStore
from storage.players import PERSON, person_in
from storage.saved_rules import read_rules, written_rules
from storage.transaction import Row

_PLAIN = [field for field in Series._fields if field != "config"]
_COLUMNS = [*_PLAIN, "preset", "rules", "pace"]


class GivenRole(NamedTuple):
    series_id: int
    guild_id: int
    role_id: int
    user_id: int
    is_given: bool


class SeriesStore(BaseStore):
    async def save(self, series: Series) -> Series:
        """One with no id gets the next."""
        config = series.config
        [(series_id,)] = await self._database.execute(
            f"""REPLACE INTO series ({", ".join(_COLUMNS)}) VALUES (:{", :".join(_COLUMNS)})
                RETURNING id""",
            series._asdict()
            | {"id": series.id or None, "preset": config.preset, "pace": config.pace}
            | {"rules": written_rules(config.rules)},
        )
        return series._replace(id=series_id)

    async def get(self, series_id: int) -> Series | None:
        rows = await self._database.read("SELECT * FROM series WHERE id = ?", (series_id,))
        return _series_in(rows[0]) if rows else None

    async def running(self, guild_id: int | None = None) -> list[Series]:
        rows = await self._database.read(
            "SELECT * FROM series WHERE NOT is_stopped AND guild_id = COALESCE(?, guild_id)",
            (guild_id,),
        )
        return list(map(_series_in, rows))

    async def lately_stopped(self, guild_id: int) -> list[Series]:
        rows = await self._database.read(
            "SELECT * FROM series WHERE is_stopped AND guild_id = ? ORDER BY id DESC LIMIT 3",
            (guild_id,),
        )
        return list(map(_series_in, rows))

    async def last_played_at(self, series_id: int) -> float:
        sql = "SELECT MAX(starts_at) FROM tournaments WHERE series_id = ? AND round > 0"
        return float(await self._database.read_value(sql, (series_id,)) or 0)

    async def past_weeks(self, series: Series) -> list[PastWeek]:
        """Since its time was last chosen, newest first."""
        rows = await self._database.read(
            """SELECT starts_at, ending FROM tournaments
               WHERE series_id = ? AND id > ? AND phase = 'over' ORDER BY id DESC""",
            (series.id, series.since_id),
        )
        return [PastWeek(*row) for row in rows]

    async def last_finished_id(self, series_id: int) -> int:
        sql = "SELECT TOTAL(id) FROM (SELECT MAX(id) AS id FROM tournaments WHERE series_id = ?"
        return int(await self._database.read_value(f"{sql} AND phase = 'over')", (series_id,)))

    async def champion(self, series_id: int) -> Person | None:
        """The latest. None too if they have been forgotten, hidden or banned, or have left."""
        rows = await self._database.read(
            f"""SELECT {PERSON} FROM players WHERE user_id AND NOT (hidden OR absent)
                AND key NOT IN (SELECT player_key FROM bars WHERE player_key) AND key = (
                    SELECT champion_key FROM tournaments WHERE series_id = ? AND champion_key
                    ORDER BY id DESC LIMIT 1)""",
            (series_id,),
        )
        return person_in(rows[0]) if rows else None

    async def with_a_forgotten_champion(self) -> list[int]:
        """The ids of those that are running."""
        rows = await self._database.read(
            """SELECT id FROM series JOIN players ON key = (
                   SELECT champion_key FROM tournaments WHERE series_id = series.id AND champion_key
                   ORDER BY id DESC LIMIT 1)
               WHERE user_id IS NULL AND NOT is_stopped"""
        )
        return [series_id for (series_id,) in rows]

    async def standings(self, series: Series) -> list[SeriesStanding]:
        """By titles and then by points from the rounds, over the weeks that were played out."""
        rows = await self._database.read(
            f"""SELECT {PERSON}, titles, points, nights FROM players JOIN (
                    SELECT player_key, COUNT(DISTINCT IIF(champion_key = player_key, one.id, NULL))
                               AS titles,
                           SUM(IIF(meetings.number = {FINAL_TABLE}, 0,
                                   json_extract(meetings.points, '$[' || seat.key || ']')))
                               AS points,
                           COUNT(DISTINCT one.id) AS nights
                    FROM tournaments AS one JOIN meetings ON meetings.tournament_id = one.id
                    JOIN json_each(meetings.entrants) AS seat
                    JOIN entrants
                        ON entrants.tournament_id = one.id AND entrants.number = seat.value
                    WHERE series_id = :series AND ending = 'played_out' AND status != 'removed'
                    GROUP BY player_key) ON players.key = player_key
                WHERE players.key NOT IN ({UNLISTED})
                ORDER BY titles DESC, points DESC, nights, players.key""",
            {"series": series.id, "guild": series.guild_id},
        )
        return [SeriesStanding(person_in(row), *row[4:]) for row in rows]

    async def with_roles(self) -> list[int]:
        """The ids of those that have a champion's role to give or to take back."""
        rows = await self._database.read(
            "SELECT id FROM series WHERE champion_role_id UNION SELECT series_id FROM given_roles"
        )
        return [series_id for (series_id,) in rows]

    async def giving_roles(self, guild_id: int) -> list[Series]:
        """One that has stopped counts too, as its last champion keeps the role."""
        rows = await self._database.read(
            "SELECT * FROM series WHERE guild_id = ? AND champion_role_id", (guild_id,)
        )
        return list(map(_series_in, rows))

    async def given_roles(self) -> list[GivenRole]:
        return [GivenRole(*row) for row in await self._database.read("SELECT * FROM given_roles")]

    async def save_given_role(self, given: GivenRole) -> None:
        await self._database.execute("REPLACE INTO given_roles VALUES (?, ?, ?, ?, ?)", given)

    async def drop_given_role(self, series_id: int) -> None:
        await self._database.execute("DELETE FROM given_roles WHERE series_id = ?", (series_id,))


def _series_in(row: Row) -> Series:
    values = {name: row[name] for name in _PLAIN}
    values |= {flag: bool(row[flag]) for flag in ("threads", "is_stopped")}
    return Series(
        config=TableConfig(row["preset"], read_rules(row["rules"]), row["pace"]), **values
    )
