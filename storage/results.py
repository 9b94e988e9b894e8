"""Stores a game's result, and adds it to the boards or to its daily run."""

from engine.periods import local_day
from engine.table.results import Result
from engine.table.table import Table
from storage import daily_runs
from storage.servers import settings_in
from storage.standings import count_result
from storage.transaction import Transaction

RATING_CHANGES = """
    SELECT seat, mu_before, mu_after, games, rating_reason, boards_reason
    FROM results JOIN result_seats AS theirs USING (sequence)
    JOIN rating_changes AS changes ON changes.player_key = theirs.player_key
        AND day = local_day AND changes.sequence = results.sequence
    WHERE table_id = ?"""


def save_result(transaction: Transaction, table: Table, result: Result) -> None:
    [(sequence,)] = transaction.run(
        """INSERT INTO results (table_id, guild_id, preset, rules,
                                ending, kind, scoring, finished_at, local_day, level, hands)
           SELECT id, guild_id, preset, rules, ?, ?, ?, ?, ?, ?, ? FROM tables WHERE id = ?
           RETURNING sequence""",
        (
            result.ending,
            result.kind.name,
            table.rules.scoring,
            result.finished_at,
            local_day(result.finished_at, settings_in(transaction, table.guild_id).time_zone),
            result.level,
            result.hands,
            table.id,
        ),
    )
    transaction.run_many(
        """INSERT INTO result_seats
               (sequence, seat, player_key, level, place, verdict, points, best_hand, has_left)
           SELECT ?, seat, player_key, level, ?, ?, ?, ?, ?
           FROM seats WHERE table_id = ? AND seat = ?""",
        [
            (sequence, s.place, s.verdict, s.points, s.best_hand, s.was_absent, table.id, number)
            for number, s in enumerate(result.seats)
        ],
    )
    if table.kind.board != "daily":
        count_result(transaction, table.guild_id, sequence)
    elif result.ending == "played_out":
        daily_runs.note_margin(transaction, table, result.seats[0].points)
