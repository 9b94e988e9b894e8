"""The people at a table: its seats, and its notes about them."""

from collections import defaultdict

from engine.table.table import FORGOTTEN, Note, Person, Seat, Table
from storage.database import Database
from storage.players import KEY_OF, PERSON, note_players, person_in
from storage.transaction import Parameters, Row, Transaction


async def seats_and_notes(
    database: Database, chosen: str, parameters: Parameters
) -> tuple[defaultdict[int, list[Seat]], defaultdict[int, list[Note]]]:
    """Seats and notes by table id, for the tables that match the SQL condition `chosen`."""
    notes: defaultdict[int, list[Note]] = defaultdict(list)
    sitters: dict[int, Person] = {}  # by key
    for row in await database.read(
        f"""SELECT table_notes.*, {PERSON} FROM table_notes LEFT JOIN players ON key = player_key
            WHERE {chosen} ORDER BY table_notes.rowid""",
        parameters,
    ):
        person = sitters[row["player_key"]] = person_in(row)
        notes[row["table_id"]].append(
            Note(row["what"], person, row["seat"], row["step"], row["until"], row["wins"])
        )
    seats: defaultdict[int, list[Seat]] = defaultdict(list)
    for row in await database.read(
        f"""SELECT seats.*, {PERSON} FROM seats LEFT JOIN players ON key = player_key
            WHERE {chosen} ORDER BY table_id, seat""",
        parameters,
    ):
        seats[row["table_id"]].append(_seat(row, sitters))
    return seats, notes


def _seat(row: Row, sitters: dict[int, Person]) -> Seat:
    person, missed = None if row["level"] else person_in(row), row["missed"]
    gone = bool(row["has_left"]), bool(row["was_removed"])
    if row["sitter_key"] is None:
        return Seat(person, row["level"], missed, *gone)
    dealt_to = Seat(person, row["level"], 0, *gone)
    return Seat(sitters.get(row["sitter_key"], FORGOTTEN), missed=missed, dealt_to=dealt_to)


def save_people(
    transaction: Transaction, before: Table | None, table: Table, *, were_dealt: bool
) -> None:
    if table.notes != (before.notes if before else ()):
        _replace_notes(transaction, table)
    if before is None or before.seats != table.seats:
        (_update_seats if were_dealt else _replace_seats)(transaction, table)


def _replace_notes(transaction: Transaction, table: Table) -> None:
    note_players(transaction, table.guild_id, [note.person for note in table.notes])
    transaction.run("DELETE FROM table_notes WHERE table_id = ?", (table.id,))
    transaction.run_many(
        f"""INSERT INTO table_notes (table_id, player_key, what, seat, step, until, wins)
            VALUES (?, {KEY_OF}, ?, ?, ?, ?, ?)""",
        [(table.id, who.user_id, table.guild_id, what, *rest) for what, who, *rest in table.notes],
    )


def _replace_seats(transaction: Transaction, table: Table) -> None:
    note_players(transaction, table.guild_id, [seat.person for seat in table.seats if seat.person])
    transaction.run("DELETE FROM seats WHERE table_id = ?", (table.id,))
    transaction.run_many(
        f"""INSERT INTO seats (table_id, seat, player_key, level, missed, has_left)
            VALUES (?, ?, {KEY_OF}, ?, ?, 0)""",
        [
            (table.id, number, seat.owner_id, table.guild_id, seat.level, seat.missed)
            for number, seat in enumerate(table.seats)
        ],
    )


def _update_seats(transaction: Transaction, table: Table) -> None:
    rows = []
    for number, (seat, dealt) in enumerate(zip(table.seats, table.as_dealt.seats, strict=True)):
        sitter = seat.owner_id if seat.dealt_to else None, table.guild_id
        rows.append((seat.missed, dealt.left, dealt.removed, *sitter, table.id, number))
    transaction.run_many(
        f"""UPDATE seats SET missed = ?, has_left = ?, was_removed = ?, sitter_key = {KEY_OF}
            WHERE table_id = ? AND seat = ?""",
        rows,
    )
