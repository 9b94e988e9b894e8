"""Where each server's recaps go, and the last day posted or skipped for each kind."""

from typing import get_args

from engine.standings.recaps import DAYS_COVERED, Recap, RecapKind, last_day_due
from storage.database import BaseStore
from storage.servers import settings_in
from storage.transaction import Transaction

_THROUGH: dict[RecapKind, str] = {"daily": "daily_through", "weekly": "weekly_through"}


class RecapStore(BaseStore):
    async def channel(self, guild_id: int) -> int | None:
        sql = "SELECT channel_id FROM recaps WHERE guild_id = ?"
        return next((one for (one,) in await self._database.read(sql, (guild_id,))), None)

    async def choose(self, guild_id: int, channel_id: int | None, now: float) -> None:
        """The channel gets only what falls due from now on."""

        def work(transaction: Transaction) -> None:
            zone = settings_in(transaction, guild_id).time_zone
            transaction.run(
                """INSERT INTO recaps (guild_id, channel_id, daily_through, weekly_through)
                   VALUES (:guild, :channel, :daily, :weekly)
                   ON CONFLICT DO UPDATE SET channel_id = :channel,
                       daily_through = MAX(daily_through, :daily),
                       weekly_through = MAX(weekly_through, :weekly)""",
                {"guild": guild_id, "channel": channel_id}
                | {kind: last_day_due(kind, now, zone) for kind in get_args(RecapKind)},
            )

        await self._database.write(work)

    async def upcoming(self, now: float) -> list[Recap]:
        """Each server's next recap of each kind, which may be due already."""
        rows = await self._database.read(
            """SELECT recaps.*, COALESCE(time_zone, 'UTC') AS zone
               FROM recaps LEFT JOIN server_settings USING (guild_id)
               WHERE channel_id IS NOT NULL"""
        )
        return [
            Recap(row["guild_id"], row["channel_id"], kind, row[through], row["zone"])
            .following()
            .first_fresh(now)
            for row in rows
            for kind, through in _THROUGH.items()
        ]

    async def claim(self, recap: Recap) -> bool:
        """Mark it as posted. Only one caller gets True, and only that one may post it."""
        through = _THROUGH[recap.kind]
        sql = f"""UPDATE recaps SET {through} = :last_day
                  WHERE guild_id = :guild_id AND channel_id = :channel_id AND {through} < :last_day
                  RETURNING 1"""
        return bool(await self._database.execute(sql, recap._asdict()))

    async def release(self, recap: Recap) -> None:
        """Undo a claim, for a recap that is known not to have been posted."""
        through = _THROUGH[recap.kind]
        await self._database.execute(
            f"""UPDATE recaps SET {through} = :before
                WHERE guild_id = :guild_id AND {through} = :last_day""",
            recap._asdict() | {"before": recap.last_day - DAYS_COVERED[recap.kind]},
        )
