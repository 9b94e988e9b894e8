"""Keeps standings and ratings in step with the results: one at a time, or all over again."""

import json
from functools import partial
from itertools import groupby

from model.kinds import KINDS
from model.periods import day_of
from model.ratings import Rating
from model.tally import PEOPLE, ChangeRow, Counted, Entry, Tally, Totals
from storage.connection import Parameters, Transaction
from storage.database import Database
from storage.seasons import IN_THIS_SEASON

TOTALS = ", ".join(Totals._fields)


def count_result(transaction: Transaction, guild_id: int, sequence: int) -> None:
    """Add a result to the boards, in the transaction that stores it."""
    for result in _results(transaction, "sequence = ?", (sequence,)):
        tally = Tally()
        _load(transaction, guild_id, tally, result)
        tally.add(result)
        _store(transaction, guild_id, tally)


async def ask_for_recounts(database: Database) -> None:
    await database.execute(
        "INSERT OR IGNORE INTO recounts SELECT DISTINCT guild_id FROM results", ()
    )


async def recount(database: Database) -> int:
    """Add up again the results of each server that needs it. Returns how many did."""

    def one_server(transaction: Transaction, guild_id: int) -> None:
        transaction.run(
            """DELETE FROM rating_changes
               WHERE player_key IN (SELECT key FROM players WHERE guild_id = ?)""",
            (guild_id,),
        )
        for table in ("standings", "ratings", "recounts"):
            transaction.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
        tally = Tally()
        for result in _results(transaction, "guild_id = ?", (guild_id,)):
            tally.add(result)
        _store(transaction, guild_id, tally)

    servers = await database.read("SELECT guild_id FROM recounts")
    for (guild_id,) in servers:
        await database.write(partial(one_server, guild_id=guild_id))
    return len(servers)


def _results(transaction: Transaction, condition: str, parameters: Parameters) -> list[Counted]:
    rows = transaction.run(
        f"""SELECT sequence,
                   (SELECT COALESCE(MAX(number), 1) FROM seasons
                    WHERE seasons.guild_id = results.guild_id AND after_sequence < sequence),
                   finished_at, kind, results.level,
                   player_key, place, verdict, IIF(scoring = 'collect', points, 0), best_hand
            FROM results JOIN result_seats USING (sequence)
            WHERE {condition} AND player_key IS NOT NULL
            ORDER BY sequence, seat""",
        parameters,
    )
    results = []
    for (sequence, season, finished_at, name, level), seats in groupby(rows, lambda row: row[:5]):
        kind, entries = KINDS[name], [Entry(*row[5:]) for row in seats]
        if division := {"people": PEOPLE, "house": level}.get(kind.board or ""):
            day = day_of(finished_at)
            results.append(Counted(sequence, season, day, division, entries, kind.rated))
    return results


def _load(transaction: Transaction, guild_id: int, tally: Tally, result: Counted) -> None:
    values = result._asdict() | {
        "guild": guild_id,
        "party": result.party,
        "periods": json.dumps(result.spans),
        "players": f"[{result.party}]",
    }
    theirs = "player_key IN (SELECT value FROM json_each(:players))"
    for period, key, *totals in transaction.run(
        f"""SELECT period, player_key, {TOTALS} FROM standings
            WHERE guild_id = :guild AND period IN (SELECT value FROM json_each(:periods))
              AND division = :division AND {theirs}""",
        values,
    ):
        tally.standings[period, result.division, key] = Totals(*totals)
    if not result.rated:
        return
    for key, *rating in transaction.run(
        f"""SELECT player_key, mu, sigma, games FROM ratings
            WHERE guild_id = :guild AND season = :season AND {theirs}""",
        values,
    ):
        tally.ratings[result.season, key] = Rating(*rating)
    [(tally.rated[result.sitting],)] = transaction.run(
        f"""SELECT COUNT(DISTINCT sequence) FROM rating_changes
            WHERE {theirs} AND day = :day AND party = :party AND {IN_THIS_SEASON}""",
        values,
    )


def _store(transaction: Transaction, guild_id: int, tally: Tally) -> None:
    transaction.run_many(
        f"""REPLACE INTO standings (guild_id, period, division, player_key, {TOTALS})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [(guild_id, *key, *totals) for key, totals in tally.standings.items()],
    )
    transaction.run_many(
        """REPLACE INTO ratings (guild_id, season, player_key, mu, sigma, games)
           VALUES (?, ?, ?, ?, ?, ?)""",
        [(guild_id, *key, *rating) for key, rating in tally.ratings.items()],
    )
    transaction.run_many(
        f"INSERT INTO rating_changes ({', '.join(ChangeRow._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        tally.changes,
    )
