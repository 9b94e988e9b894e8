"""Keeps standings and ratings in step with the results: one at a time, or all over again."""

import json
from functools import partial
from itertools import groupby

from engine.periods import DAY_SPANS, EVER, first_day_span_kept
from engine.places import NO_SERVER, STRANGERS
from engine.standings.limits import NEWCOMERS, Entry, Rival, TeamBot, as_partner
from engine.standings.ratings import Rating
from engine.standings.tally import PEOPLE, ChangeRow, CountedResult, Tally, Totals
from engine.table.kinds import KINDS
from storage.database import Database
from storage.transaction import Parameters, Row, Transaction

TOTALS = ", ".join(Totals._fields)
_RATING = ", ".join(Rating._fields)
_RIVAL = ", ".join(Rival._fields)
_IN_TEAMS = "json_extract(rules, '$.teams')"


def count_result(transaction: Transaction, guild_id: int, sequence: int) -> None:
    """Add a result to the boards, in the transaction that stores it."""
    for result in _results(transaction, "sequence = ?", (sequence,)):
        tally = Tally()
        _load(transaction, guild_id, tally, result)
        tally.add(result)
        _drop_earlier_opponents(tally, result)
        _store(transaction, guild_id, tally)
        transaction.run(
            "DELETE FROM standings WHERE guild_id = ? AND period >= ? AND period < ?",
            (guild_id, DAY_SPANS, first_day_span_kept(result.day)),
        )


async def ask_for_recounts(database: Database) -> None:
    await database.execute("INSERT OR IGNORE INTO recounts SELECT DISTINCT guild_id FROM results")


async def recount(database: Database) -> int:
    """Add up again the results of each server that needs it. Returns how many did."""

    def one_server(transaction: Transaction, guild_id: int) -> None:
        for table in ("rating_changes", "rivals"):
            transaction.run(
                f"""DELETE FROM {table}
                    WHERE player_key IN (SELECT key FROM players WHERE guild_id = ?)""",
                (guild_id,),
            )
        for table in ("standings", "ratings", "recounts"):
            transaction.run(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
        tally, latest_first = Tally(), sorted(_forgotten(transaction, guild_id), reverse=True)
        for result in _results(transaction, "guild_id = ?", (guild_id,)):
            while latest_first and latest_first[-1][0] < result.sequence:
                tally.forgotten.add(latest_first.pop()[1])
            tally.add(result)
        _store(transaction, guild_id, tally)

    servers = await database.read("SELECT guild_id FROM recounts")
    for (guild_id,) in servers:
        await database.write(partial(one_server, guild_id=guild_id))
    return len(servers)


def _results(
    transaction: Transaction, condition: str, parameters: Parameters
) -> list[CountedResult]:
    rows = transaction.run(
        f"""SELECT sequence,
                   (SELECT COALESCE(MAX(number), 1) FROM seasons
                    WHERE seasons.guild_id = results.guild_id AND after_sequence < sequence),
                   guild_id, local_day, kind, results.level, ending, result_seats.level,
                   player_key, place, verdict, IIF(scoring = 'collect', points, 0), best_hand,
                   has_left, IIF({_IN_TEAMS}, seat % 2, NULL)
            FROM results JOIN result_seats USING (sequence)
            WHERE {condition} AND (player_key IS NOT NULL OR {_IN_TEAMS})
            ORDER BY sequence, seat""",
        parameters,
    )
    results = (_counted(list(seats)) for _, seats in groupby(rows, lambda row: row[0]))
    return [result for result in results if result]


def _counted(seats: list[Row]) -> CountedResult | None:
    sequence, season, guild_id, day, name, level, ending = seats[0][:7]
    kind = KINDS[name]
    division = {"people": PEOPLE, "house": level}.get(kind.board or "")
    if not division:
        return None
    bots = tuple(TeamBot(team=row[-1], level=row[7]) for row in seats if row[7])
    # Bot partners can carry a player, so such a win is not ranked with those won alone.
    is_carried = kind.board == "house" and bool(bots)
    return CountedResult(
        sequence,
        season,
        day,
        division,
        [Entry(*row[8:]) for row in seats if not row[7]],
        rated=kind.rated,
        played_out=ending == "played_out",
        on_boards=guild_id not in (NO_SERVER, STRANGERS) and not is_carried,
        bots=bots,
    )


def _forgotten(transaction: Transaction, guild_id: int) -> list[tuple[int, int]]:
    """For each forgotten player: the last result's sequence number at the time, and their key."""
    rows = transaction.run(
        """SELECT forgotten_after, key FROM players
           WHERE user_id IS NULL AND guild_id = ? AND forgotten_after IS NOT NULL""",
        (guild_id,),
    )
    return [(after, key) for after, key in rows]


def _load(transaction: Transaction, guild_id: int, tally: Tally, result: CountedResult) -> None:
    values = result._asdict() | {
        "guild": guild_id,
        "periods": json.dumps([EVER, *result.spans]),
        "players": json.dumps([entry.player_key for entry in result.entries]),
    }
    theirs = "player_key IN (SELECT value FROM json_each(:players))"
    for period, key, *totals in transaction.run(
        f"""SELECT period, player_key, {TOTALS} FROM standings
            WHERE guild_id = :guild AND period IN (SELECT value FROM json_each(:periods))
              AND division = :division AND {theirs}""",
        values,
    ):
        tally.standings[period][result.division, key] = Totals(*totals)
    if not result.rated:
        return
    tally.forgotten = {key for _, key in _forgotten(transaction, guild_id)}
    season, rivals = tally.seasons[result.season], f"rivals WHERE season = :season AND {theirs}"
    for key, other, *rival in transaction.run(
        f"SELECT player_key, other_key, {_RIVAL} FROM {rivals}", values
    ):
        season.rivals[key][other] = Rival(*rival)
    # Earlier opponents' ratings say which of them are still newcomers.
    for key, *rating in transaction.run(
        f"""SELECT player_key, {_RATING} FROM ratings
            WHERE guild_id = :guild AND season = :season AND player_key IN
                (SELECT value FROM json_each(:players) UNION SELECT other_key FROM {rivals})""",
        values,
    ):
        season.ratings[key] = Rating(*rating)


def _drop_earlier_opponents(tally: Tally, result: CountedResult) -> None:
    """Earlier opponents were only read, so there is no need to write them back."""
    season, keys = tally.seasons[result.season], [entry.player_key for entry in result.entries]
    season.ratings = {key: season.ratings[key] for key in keys if key in season.ratings}
    present = [*keys, NEWCOMERS]
    present += [as_partner(key) for key in present]
    for key, rivals in season.rivals.items():
        season.rivals[key] = {one: rivals[one] for one in present if one in rivals}


def _store(transaction: Transaction, guild_id: int, tally: Tally) -> None:
    transaction.run_many(
        f"""REPLACE INTO standings (guild_id, period, division, player_key, {TOTALS})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        [
            (guild_id, period, *key, *totals)
            for period, standings in tally.standings.items()
            for key, totals in standings.items()
        ],
    )
    for number, season in tally.seasons.items():
        transaction.run_many(
            f"""REPLACE INTO ratings (guild_id, season, player_key, {_RATING})
                VALUES (?, ?, ?, ?, ?, ?, ?)""",
            [(guild_id, number, key, *rating) for key, rating in season.ratings.items()],
        )
        transaction.run_many(
            f"""REPLACE INTO rivals (player_key, season, other_key, {_RIVAL})
                VALUES (?, ?, ?, ?, ?, ?, ?)""",
            [
                (key, number, other, *rival)
                for key, rivals in season.rivals.items()
                for other, rival in rivals.items()
            ],
        )
    transaction.run_many(
        f"""INSERT INTO rating_changes ({", ".join(ChangeRow._fields)})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        tally.changes,
    )
