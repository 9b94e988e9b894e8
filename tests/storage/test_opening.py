# ruff: noqa: RUF001
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from storage.errors import CannotOpen
from storage.migrate import migrations
from storage.store import Store
from tests.storage.support import FIXTURE, open_and_close, sql

LATEST = max(migrations())


@pytest.fixture
async def due_for_upgrade(tmp_path, monkeypatch):
    path = shutil.copy(FIXTURE, tmp_path / "games.db")
    await open_and_close(path)
    more = {LATEST + 1: "DELETE FROM moves"}
    monkeypatch.setattr("storage.migrate.migrations", lambda: migrations() | more)
    return path


async def test_a_backup_is_taken_before_a_migration(due_for_upgrade, tmp_path):
    before = sql(due_for_upgrade, "SELECT * FROM moves")
    await open_and_close(due_for_upgrade)
    copy = tmp_path / f"games.schema-{LATEST}.db"
    assert before and not sql(due_for_upgrade, "SELECT * FROM moves")
    assert sql(copy, "SELECT * FROM moves") == before
    assert sql(copy, "PRAGMA user_version") == [(LATEST,)]


async def test_without_its_backup_there_is_no_migration(due_for_upgrade, tmp_path):
    (tmp_path / f"games.schema-{LATEST}.db").mkdir()
    with pytest.raises(CannotOpen, match="backup before its upgrade"):
        await open_and_close(due_for_upgrade)
    assert sql(due_for_upgrade, "SELECT * FROM moves")


async def test_a_new_or_current_database_needs_no_backup(tmp_path):
    for _ in range(2):
        await open_and_close(tmp_path / "games.db")
    assert not list(tmp_path.glob("*schema*"))


async def test_one_process_may_open_a_database_twice(tmp_path):
    first = Store(tmp_path / "games.db")
    await first.open()
    try:
        await open_and_close(tmp_path / "games.db")
    finally:
        await first.close()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nowhere/games.db", "folder does not exist"), (".", "a folder"), ("shop.db", "another prog")],
)
async def test_a_wrong_path_is_named(tmp_path, name, cause):
    sql(tmp_path / "shop.db", "CREATE TABLE orders (x)")
    with pytest.raises(CannotOpen, match=cause):
        await open_and_close(tmp_path / name)
    assert not (tmp_path / "nowhere").exists()
    assert sql(tmp_path / "shop.db", "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.skipif(os.name != "posix", reason="needs Unix modes")
async def test_a_new_database_is_private(tmp_path):
    await open_and_close(tmp_path / "games.db")
    assert (tmp_path / "games.db").stat().st_mode & 0o777 == 0o600


async def test_another_application_is_refused_unless_it_adopts_the_database(tmp_path):
    path = tmp_path / "games.db"
    await open_and_close(path, 111)
    with pytest.raises(CannotOpen, match="application 111 and this token to 222"):
        await open_and_close(path, 222)
    await open_and_close(path, 222, adopt=True)
    await open_and_close(path, 222)


async def test_a_damaged_database_is_named(tmp_path):
    path = shutil.copy(FIXTURE, tmp_path / "games.db")
    await open_and_close(path)
    for (table,) in sql(path, "SELECT name FROM sqlite_master WHERE sql LIKE '%guild_id%'"):
        sql(path, f"DROP TABLE IF EXISTS {table}")
    with pytest.raises(CannotOpen, match=r"games\.db: no such table"):
        await open_and_close(path)


async def test_an_upgrade_keeps_saved_rules_and_cuts_old_links_to_the_forgotten(tmp_path):
    path = shutil.copy(FIXTURE.with_name("schema-13.sqlite"), tmp_path / "games.db")
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            """INSERT INTO saved_rules VALUES (1, 1, 'isık', 'Işık', 'duel', '{}', 1),
                   (2, 1, 'isik', 'Isik', 'duel', '{}', 4), (3, 1, 'gone', 'Gone', 'duel', '{}', 4);
               DELETE FROM saved_rules WHERE id = 3;
               INSERT INTO bars VALUES (x'01', 1, 1), (x'02', 1, 4);
               INSERT INTO puzzlers VALUES (1, 2, '', 0, '', 1000, 0, 0, NULL, 0);
               UPDATE tables SET guild_id = 0 WHERE phase = 'over';
               UPDATE players SET user_id = NULL, name = NULL WHERE key = 1;"""
        )
    await open_and_close(path, adopt=True)
    assert sql(path, "SELECT id, name FROM saved_rules") == [(1, "Işık"), (2, "Isik")]
    assert sql(path, "SELECT seq FROM sqlite_sequence WHERE name LIKE '%saved_rules'") == [(3,)]
    assert sql(path, "SELECT player_key FROM bars") == [(None,), (4,)]
    assert not sql(path, "SELECT * FROM puzzlers")
    assert sql(path, "SELECT channel_id FROM tables WHERE guild_id = 0") == [(0,)]
