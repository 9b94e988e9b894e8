import asyncio

from model.table import MoveRow, Person, Seat, Table, Terms
from storage.database import Database
from storage.tables import Change, TableStore


async def test_moves_saved_together_each_reach_their_own_table_with_its_clock(tmp_path):
    database = Database(tmp_path / "test.db")
    await database.open()
    store, changes = TableStore(database), []
    for number in range(1, 41):
        seats = (Seat(Person(number, "p")), Seat(level="easy"))
        table = Table(1, 2, "standard", Terms().rules, "normal", seats, number, "playing")
        await store.save(Change(None, table))
        moved = table._replace(
            deadline=1e9 + number / 7,
            remind_at=number / 3 if number % 3 else None,
            reminded=number % 2 == 0,
            revision=100 + number,
        )
        moves = tuple(MoveRow(step, number % 2, "draw", "person") for step in range(number % 4))
        changes.append(Change(table, moved, moves=moves))

    await asyncio.gather(*map(store.save, changes))
    stored = [await store.get(change.table.id) for change in changes]
    await database.close()
    assert [one.table for one in stored] == [change.table for change in changes]
    assert [tuple(one.moves) for one in stored] == [change.moves for change in changes]
