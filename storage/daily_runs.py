"""A server's daily deals, and each player's run through them."""

import hmac
import secrets

from engine.shuffle import SEED_BYTES
from engine.standings.boards import DAILY_DEALS, DailyHistory, DailyRun, PastRun
from engine.table.table import Table
from storage.boards import DAILY_SCORE, UNLISTED
from storage.database import BaseStore
from storage.errors import AlreadyDealt
from storage.players import PLAYER_KEY
from storage.transaction import Transaction

HISTORY_PAGE_SIZE = 7

_SEEDS = "SELECT seed FROM daily_seeds WHERE guild_id = :guild AND day = :day ORDER BY deal"
_RUN = f"guild_id = :guild AND day = :day AND player_key = {PLAYER_KEY}"
_FINISHED = f"player_key = {PLAYER_KEY} AND finished = {DAILY_DEALS}"


def _try_hash(first_seed: bytes, user_id: int) -> bytes:
    return hmac.digest(first_seed, str(user_id).encode(), "sha256")


class DailyStore(BaseStore):
    async def seeds(self, guild_id: int, day: int) -> list[bytes]:
        """Drawn when first asked for, so that nothing predicts them."""
        values = {"guild": guild_id, "day": day}

        def draw(transaction: Transaction) -> None:
            transaction.run_many(
                "INSERT OR IGNORE INTO daily_seeds (guild_id, day, deal, seed) VALUES (?, ?, ?, ?)",
                [
                    (guild_id, day, deal + 1, secrets.token_bytes(SEED_BYTES))
                    for deal in range(DAILY_DEALS)
                ],
            )

        while not (rows := await self._database.read(_SEEDS, values)):
            await self._database.write(draw)
        return [seed for (seed,) in rows]

    async def tried_before_being_forgotten(self, first_seed: bytes, day: int, user_id: int) -> bool:
        marked = "SELECT 1 FROM daily_tries WHERE day = ? AND mark = ?"
        return bool(await self._database.read(marked, (day, _try_hash(first_seed, user_id))))

    async def run(self, guild_id: int, user_id: int, day: int) -> DailyRun:
        values = {"guild": guild_id, "user": user_id, "day": day}
        deals = await self._database.read(
            f"""SELECT id, IIF(results.ending = 'played_out', points, NULL) AS margin
                FROM seats CROSS JOIN tables ON id = seats.table_id
                LEFT JOIN results ON results.table_id = id
                LEFT JOIN result_seats AS theirs
                    ON theirs.sequence = results.sequence AND theirs.seat = seats.seat
                WHERE seats.player_key = {PLAYER_KEY} AND daily_day = :day ORDER BY daily_deal""",
            values,
        )
        [(streak, shared, previous_day, best)] = await self._database.read(
            f"""SELECT (SELECT streak FROM daily_runs WHERE {_RUN}),
                       (SELECT shared FROM daily_runs WHERE {_RUN}),
                       (SELECT MAX(day) FROM daily_runs
                        WHERE player_key = {PLAYER_KEY} AND day < :day),
                       (SELECT MAX(margin) FROM daily_runs WHERE {_FINISHED} AND day < :day)""",
            values,
        )
        margins = tuple(deal["margin"] for deal in deals if deal["margin"] is not None)
        table_ids = tuple(deal["id"] for deal in deals)
        return DailyRun(day, table_ids, margins, streak or 0, previous_day, bool(shared), best)

    async def history(self, guild_id: int, user_id: int, page: int) -> DailyHistory:
        values = {"guild": guild_id, "user": user_id, "skip": page * HISTORY_PAGE_SIZE}
        rows = await self._database.read(
            f"""SELECT day, finished, margin, IIF(player_key IN ({UNLISTED}), NULL, 1 + (
                    SELECT COUNT(*) FROM daily_runs
                    WHERE guild_id = :guild AND day = own.day AND {DAILY_SCORE} > own.score
                        AND player_key NOT IN ({UNLISTED})))
                FROM (SELECT *, {DAILY_SCORE} AS score FROM daily_runs
                      WHERE player_key = {PLAYER_KEY}
                      ORDER BY day DESC LIMIT {HISTORY_PAGE_SIZE + 1} OFFSET :skip) AS own
                ORDER BY day DESC""",
            values,
        )
        best = await self._database.read(
            f"""SELECT day, margin FROM daily_runs WHERE {_FINISHED}
                ORDER BY margin DESC, day LIMIT 1""",
            values,
        )
        runs = [PastRun(*row) for row in rows[:HISTORY_PAGE_SIZE]]
        has_older = len(rows) > len(runs)
        return DailyHistory(runs, page, has_older, (best[0][0], best[0][1]) if best else None)

    async def set_shared(self, guild_id: int, user_id: int, day: int, *, shared: bool) -> bool:
        """Returns whether that changed anything, so that of two presses only one shares."""
        sql = f"UPDATE daily_runs SET shared = :to WHERE {_RUN} AND shared != :to RETURNING 1"
        values = {"guild": guild_id, "user": user_id, "day": day, "to": shared}
        return bool(await self._database.execute(sql, values))


def _run_of(table: Table) -> dict[str, object]:
    assert table.daily
    day, deal = table.daily
    return {"guild": table.guild_id, "day": day, "deal": deal, "user": table.host_id}


def note_deal(transaction: Transaction, table: Table) -> None:
    """Each deal of a run is dealt once, and only after the one before it is finished."""
    values = _run_of(table)
    transaction.run(
        f"""INSERT OR IGNORE INTO daily_runs
                (guild_id, day, player_key, dealt, finished, margin, streak)
            VALUES (:guild, :day, {PLAYER_KEY}, 0, 0, 0, 0)""",
        values,
    )
    if not transaction.run(
        f"""UPDATE daily_runs SET dealt = :deal
            WHERE {_RUN} AND dealt = :deal - 1 AND finished = dealt RETURNING 1""",
        values,
    ):
        raise AlreadyDealt


def note_margin(transaction: Transaction, table: Table, margin: int) -> None:
    transaction.run(
        f"""UPDATE daily_runs
            SET finished = finished + 1, margin = margin + :margin,
                streak = IIF(finished + 1 < {DAILY_DEALS}, 0, 1 + COALESCE(
                    (SELECT streak FROM daily_runs AS before
                     WHERE before.player_key = daily_runs.player_key AND before.day = :day - 1), 0))
            WHERE {_RUN}""",
        _run_of(table) | {"margin": margin},
    )


def mark_tries(transaction: Transaction, user_id: int, day: int) -> None:
    """Keep a hash for each daily begun today, so that being forgotten gives no second try."""
    begun = transaction.run(
        """SELECT seed FROM players
           JOIN daily_runs AS runs ON player_key = key AND runs.day = :day
           JOIN daily_seeds AS seeds ON seeds.guild_id = runs.guild_id AND seeds.day = :day
           WHERE user_id = :user AND deal = 1""",
        {"user": user_id, "day": day},
    )
    transaction.run_many(
        "INSERT OR IGNORE INTO daily_tries (day, mark) VALUES (?, ?)",
        [(day, _try_hash(seed, user_id)) for (seed,) in begun],
    )
