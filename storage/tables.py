"""Saves and loads tables, with their seats, moves, running scores and results."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

from engine.events import HandResult
from engine.game import ENGINE_VERSION
from engine.rules import Rules
from model.periods import DAY_SECONDS
from model.table import FORGOTTEN, MoveRow, Person, RatingChange, Result, Seat, Table
from storage import daily_runs
from storage.connection import Parameters, Row, Transaction
from storage.counting import count_result
from storage.database import Database

# Word for word the condition of the index `tables_unsettled`, so that SQLite uses it.
UNSETTLED = "phase != 'over' OR shown_revision IS NOT revision OR ping_id IS NOT NULL"


@dataclass(slots=True)
class Change:
    """All that one transaction writes about a table."""

    before: Table | None
    table: Table
    seed: bytes | None = field(default=None, repr=False)  # given once, at the deal
    moves: tuple[MoveRow, ...] = ()
    hands: tuple[HandResult, ...] = ()
    result: Result | None = None


@dataclass(frozen=True, slots=True)
class StoredTable:
    table: Table
    seed: bytes | None = field(repr=False)
    moves: list[MoveRow]
    fault: str | None  # why this release can't use it


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_id(self) -> int:
        rows = await self._database.read("SELECT seq FROM sqlite_sequence WHERE name = 'tables'")
        return int(rows[0]["seq"]) if rows else 0

    async def save(self, change: Change, deadline: float | None = None) -> tuple[RatingChange, ...]:
        """Returns what the change's result, if it has one, did to the ratings."""
        return await self._database.write(lambda transaction: _save(transaction, change), deadline)

    async def rating_changes(self, table_id: int) -> tuple[RatingChange, ...]:
        return _rating_changes(await self._database.read(_RATING_CHANGES, (table_id,)))

    async def unsettled(self) -> list[StoredTable]:
        """The open tables, and finished ones whose messages are behind."""
        return await self._load(UNSETTLED, ())

    async def get(self, table_id: int) -> StoredTable | None:
        return next(iter(await self._load("id = ?", (table_id,))), None)

    async def _load(self, condition: str, parameters: Parameters) -> list[StoredTable]:
        chosen = f"table_id IN (SELECT id FROM tables WHERE {condition})"
        rows = await self._database.read(f"SELECT * FROM tables WHERE {condition}", parameters)
        seats: defaultdict[int, list[Seat]] = defaultdict(list)
        for row in await self._database.read(
            f"""SELECT * FROM seats LEFT JOIN players ON key = player_key
                WHERE {chosen} ORDER BY table_id, seat""",
            parameters,
        ):
            person = (
                None
                if row["level"]
                else (Person(row["user_id"], row["name"]) if row["user_id"] else FORGOTTEN)
            )
            seat = Seat(person, row["level"], row["missed"], bool(row["has_left"]))
            seats[row["table_id"]].append(seat)
        moves: defaultdict[int, list[MoveRow]] = defaultdict(list)
        for table_id, *move in await self._database.read(
            f"""SELECT table_id, step, seat, move, mover FROM moves
                WHERE {chosen} ORDER BY table_id, step""",
            parameters,
        ):
            moves[table_id].append(MoveRow(*move))
        return [_stored(row, seats[row["id"]], moves[row["id"]]) for row in rows]


_FIXED = ("id", "guild_id", "channel_id", "opened_at", "rematch_of", "daily_day", "daily_deal")
_CHANGING = (
    *("phase", "kind", "preset", "pace", "ending", "rules"),
    *("deadline", "remind_at", "reminded", "revision"),
)
_ALL = (*_FIXED, *_CHANGING)
_INSERT = f"INSERT INTO tables ({', '.join(_ALL)}) VALUES (:{', :'.join(_ALL)})"
_UPDATE = f"UPDATE tables SET {', '.join(f'{one} = :{one}' for one in _CHANGING)} WHERE id = :id"


@lru_cache(maxsize=256)
def written_rules(rules: Rules) -> str:
    return json.dumps(rules.as_json(), separators=(",", ":"))


@lru_cache(maxsize=256)
def read_rules(text: str) -> Rules:
    return Rules().changed(json.loads(text))


def _stored(row: Row, seats: list[Seat], moves: list[MoveRow]) -> StoredTable:
    try:
        rules, fault = read_rules(row["rules"]), None
    except ValueError as error:
        rules, fault = Rules(), f"its rules can't be read: {error}"
    values = {column: row[column] for column in _ALL}
    values |= {"rules": rules, "reminded": bool(row["reminded"])}
    table = Table(seats=tuple(seats), **values)
    if row["engine_version"] not in (None, ENGINE_VERSION):
        fault = f"it was played with engine version {row['engine_version']}"
    return StoredTable(table, row["seed"], moves, fault)


def _save(transaction: Transaction, change: Change) -> tuple[RatingChange, ...]:
    before, table = change.before, change.table
    _save_row(transaction, before, table)
    if before is None or before.seats != table.seats:
        dealt = before is not None and before.phase == "playing"
        (_update_seats if dealt else _replace_seats)(transaction, table)
    if change.seed:
        transaction.run(
            "UPDATE tables SET seed = ?, engine_version = ? WHERE id = ?",
            (change.seed, ENGINE_VERSION, table.id),
        )
    for row in change.moves:
        transaction.run(
            "INSERT INTO moves (table_id, step, seat, move, mover) VALUES (?, ?, ?, ?, ?)",
            (table.id, row.step, row.seat, row.move, row.mover),
        )
    for hand in change.hands:
        transaction.run_many(
            "INSERT INTO scores (table_id, hand, seat, points, total) VALUES (?, ?, ?, ?, ?)",
            [
                (table.id, hand.number, seat, points, hand.totals[seat])
                for seat, points in enumerate(hand.points)
            ],
        )
    if table.kind == "daily" and before is None:
        daily_runs.note_deal(transaction, table)
    if change.result is None:
        return ()
    _save_result(transaction, table, change.result)
    return _rating_changes(transaction.run(_RATING_CHANGES, (table.id,)))


def _save_row(transaction: Transaction, before: Table | None, table: Table) -> None:
    values = {column: getattr(table, column) for column in _ALL}
    values["rules"] = written_rules(table.rules)
    transaction.run(_UPDATE if before else _INSERT, values)
    if table.kind == "daily" and table.phase == "over":
        # It has no public message that could be behind.
        transaction.run("UPDATE tables SET shown_revision = revision WHERE id = :id", values)


_RATING_CHANGES = f"""
    SELECT seat, mu_before, mu_after, games
    FROM results JOIN result_seats AS theirs USING (sequence)
    JOIN rating_changes AS changes ON changes.player_key = theirs.player_key
        AND day = CAST(finished_at / {DAY_SECONDS} AS INTEGER)
        AND changes.sequence = results.sequence
    WHERE table_id = ?"""


def _rating_changes(rows: list[Row]) -> tuple[RatingChange, ...]:
    return tuple(RatingChange(*row) for row in rows)


def _replace_seats(transaction: Transaction, table: Table) -> None:
    transaction.run_many(
        """INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name""",
        [(table.guild_id, s.person.user_id, s.person.name) for s in table.seats if s.person],
    )
    transaction.run("DELETE FROM seats WHERE table_id = ?", (table.id,))
    transaction.run_many(
        """INSERT INTO seats (table_id, seat, player_key, level, missed, has_left)
           VALUES (?, ?, (SELECT key FROM players WHERE user_id = ? AND guild_id = ?), ?, 0, 0)""",
        [
            (table.id, number, seat.owner_id, table.guild_id, seat.level)
            for number, seat in enumerate(table.seats)
        ],
    )


def _update_seats(transaction: Transaction, table: Table) -> None:
    transaction.run_many(
        "UPDATE seats SET missed = ?, has_left = ? WHERE table_id = ? AND seat = ?",
        [(seat.missed, seat.left, table.id, number) for number, seat in enumerate(table.seats)],
    )


def _save_result(transaction: Transaction, table: Table, result: Result) -> None:
    [(sequence,)] = transaction.run(
        """INSERT INTO results
               (table_id, guild_id, preset, rules, ending, kind, scoring, finished_at, level, hands)
           SELECT id, guild_id, preset, rules, ?, ?, ?, ?, ?, ? FROM tables WHERE id = ?
           RETURNING sequence""",
        (
            result.ending,
            result.kind,
            table.rules.scoring,
            result.finished_at,
            result.level,
            result.hands,
            table.id,
        ),
    )
    transaction.run_many(
        """INSERT INTO result_seats
               (sequence, seat, player_key, level, place, verdict, points, best_hand)
           SELECT ?, seat, player_key, level, ?, ?, ?, ?
           FROM seats WHERE table_id = ? AND seat = ?""",
        [
            (sequence, s.place, s.verdict, s.points, s.best_hand, table.id, number)
            for number, s in enumerate(result.seats)
        ],
    )
    if table.kind != "daily":
        count_result(transaction, table.guild_id, sequence)
    elif result.ending == "played_out":
        daily_runs.note_margin(transaction, table, result.seats[0].points)
