import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from storage.database import Database, write_deadline
from storage.errors import CannotOpen, StorageUnavailable
from storage.migrate import migrations

ADD = "INSERT INTO players (guild_id, user_id) VALUES (1, ?)"


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "test.db")
    await database.open()
    yield database
    await database.close()


@pytest.fixture
async def statements(database):
    traced = []
    await database._writer.call(lambda connection: connection.set_trace_callback(traced.append))
    return traced


async def user_ids(database):
    return [row[0] for row in await database.read("SELECT user_id FROM players ORDER BY 1")]


async def test_a_new_database_is_in_wal_mode_at_the_latest_version(database):
    assert (await database.read("PRAGMA journal_mode"))[0][0] == "wal"
    assert (await database.read("PRAGMA user_version"))[0][0] == max(migrations())


async def test_a_migration_that_fails_leaves_nothing_behind(database, monkeypatch):
    await database.close()
    latest = max(migrations())
    more = {latest + 1: "CREATE TABLE good (x)", latest + 2: "CREATE TABLE half (x); NONSENSE"}
    monkeypatch.setattr("storage.migrate.migrations", lambda: migrations() | more)
    with pytest.raises(CannotOpen):
        await database.open()
    with closing(sqlite3.connect(database.path)) as plain:
        assert plain.execute("PRAGMA user_version").fetchone() == (latest + 1,)
        names = {name for (name,) in plain.execute("SELECT name FROM sqlite_master")}
    assert "good" in names and "half" not in names


async def test_a_database_from_a_newer_release_is_refused(database):
    await database.execute("PRAGMA user_version = 999", ())
    await database.close()
    with pytest.raises(CannotOpen, match="newer release"):
        await database.open()


async def test_a_file_that_is_no_database_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database, though long enough to be taken for one.")
    with pytest.raises(CannotOpen, match=r"notes\.txt: .* is not a database"):
        await Database(tmp_path / "notes.txt").open()


async def test_one_failed_transaction_does_not_erase_another(database):
    def failing(transaction):
        transaction.run(ADD, (1,))
        raise RuntimeError

    writes = [database.execute(ADD, (0,)), database.write(failing), database.execute(ADD, (2,))]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert isinstance(results[1], RuntimeError)
    assert await user_ids(database) == [0, 2]


async def test_a_cancelled_caller_does_not_cut_its_transaction_short(database):
    begun, cancelled = threading.Event(), threading.Event()

    def two_inserts(transaction):
        transaction.run(ADD, (1,))
        begun.set()
        cancelled.wait(60)
        transaction.run(ADD, (2,))

    caller = asyncio.create_task(database.write(two_inserts))
    await asyncio.to_thread(begun.wait)
    caller.cancel()
    await asyncio.wait([caller])
    cancelled.set()
    await database.execute(ADD, (3,))
    assert await user_ids(database) == [1, 2, 3]


async def test_writes_give_up_on_a_locked_database_and_work_once_it_clears(database, monkeypatch):
    monkeypatch.setattr("storage.database.WRITE_PATIENCE_SECONDS", 0.3)
    with closing(sqlite3.connect(database.path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        writes = [database.execute(ADD, (number,)) for number in range(50)]
        results = await asyncio.gather(*writes, return_exceptions=True)
    assert all(isinstance(result, StorageUnavailable) for result in results)
    await database.execute(ADD, (99,))
    assert await user_ids(database) == [99]


async def test_each_write_waits_for_a_locked_database_until_its_own_deadline(database):
    def add(number, patience):
        deadline = write_deadline(patience)
        return asyncio.create_task(database.write(lambda work: work.run(ADD, (number,)), deadline))

    with closing(sqlite3.connect(database.path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        patient, hasty = add(1, 600), add(2, 0.2)
        with pytest.raises(StorageUnavailable):
            await asyncio.wait_for(hasty, 60)
    await patient
    assert await user_ids(database) == [1]


async def test_writes_that_wait_together_share_a_commit_and_get_their_own_results(
    database, statements
):
    def add(number):
        return database.write(lambda work: work.run(f"{ADD} RETURNING user_id", (number,))[0][0])

    assert await asyncio.gather(*map(add, range(20))) == list(range(20))
    assert statements.count("COMMIT") == 1


async def test_closing_finishes_the_writes_that_were_asked_for(database):
    writes = [asyncio.create_task(database.execute(ADD, (number,))) for number in range(3)]
    await asyncio.sleep(0)
    await database.close()
    await asyncio.gather(*writes)
    await database.open()
    assert await user_ids(database) == [0, 1, 2]


async def test_writes_at_fault_fail_alone_and_the_rest_keep_their_order_and_their_commit(
    database, statements
):
    writes = [database.execute(ADD, (number,)) for number in (5, 1, 2, 1, 3, 5, 4)]
    results = await asyncio.gather(*writes, return_exceptions=True)
    refused = [isinstance(result, sqlite3.IntegrityError) for result in results]
    assert refused == [False, False, False, True, False, True, False]
    order = await database.read("SELECT user_id FROM players ORDER BY rowid")
    assert [row[0] for row in order] == [5, 1, 2, 3, 4]
    assert statements.count("COMMIT") == 1


async def test_when_a_full_disk_undoes_a_shared_commit_no_write_in_it_is_accepted(database):
    await database.execute("CREATE TABLE filler (x)", ())
    await database.execute("PRAGMA max_page_count = 1", ())  # or as many as it has
    writes = [
        database.execute(ADD, (1,)),
        database.execute("INSERT INTO filler VALUES (zeroblob(1000000))", ()),
        database.execute(ADD, (2,)),
    ]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [repr(result) for result in results] == [
        "StorageUnavailable('database or disk is full')"
    ] * 3
    await database.execute(ADD, (3,))
    assert await user_ids(database) == [3]


async def test_a_commit_waits_for_the_disk(database):
    full = 2
    assert await database.write(lambda work: work.run("PRAGMA synchronous")[0][0]) == full


@pytest.mark.parametrize("use", ["read", "execute"])
@pytest.mark.parametrize("sql", ["SELECT nmae FROM players", "SELECT 1 FROM nobody", "SELCT 1"])
async def test_a_mistake_in_a_statement_is_not_blamed_on_the_database(database, use, sql):
    with pytest.raises(sqlite3.OperationalError):
        await getattr(database, use)(sql, ())
    assert await user_ids(database) == []
