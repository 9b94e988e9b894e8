import os
import re
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from cli.main import app
from tests.manual import ROOT
from tests.storage.support import DAMAGE

FIXTURE = ROOT / "tests/fixtures/schema-3.sqlite"
DATABASE = Path("crazy-eights.db")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_PATH", raising=False)
    shutil.copy(FIXTURE, DATABASE)


def command(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def refusal(*arguments):
    result = command(*arguments)
    assert result.exit_code and result.output.count("\n") == 1
    return result.output


def sql(path, query):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(query).fetchall()


def test_a_backup_is_one_private_file():
    assert command("backup", "copy.db").exit_code == 0
    assert {path.name for path in Path().iterdir()} == {"copy.db", DATABASE.name}
    assert sql("copy.db", "SELECT * FROM moves") == sql(DATABASE, "SELECT * FROM moves")
    assert os.name != "posix" or stat.S_IMODE(Path("copy.db").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("crazy-eights.db", "exists already"),
        ("crazy-eights.db-wal", "needs the name"),
        (".", "is a folder"),
        ("nowhere/copy.db", "no folder"),
    ],
)
def test_a_backup_overwrites_nothing(name, cause):
    assert cause in refusal("backup", name)
    assert DATABASE.read_bytes() == FIXTURE.read_bytes()


def dated(*years):
    Path("backups").mkdir(exist_ok=True)
    files = [Path(f"backups/crazy-eights.backup-{year}0101-000000-000000.db") for year in years]
    for file in files:
        file.touch()
    return files


def test_the_timers_command_keeps_the_newest_backups_and_whatever_else_is_there():
    unit = (ROOT / "deploy" / "crazy-eights-backup.service").read_text()
    line = re.search("^ExecStart=\\S+ (.*)", unit, re.MULTILINE)[1]
    old, mine = dated(*range(2000, 2020)), Path("backups/crazy-eights.backup-2001.db")
    mine.touch()
    assert command(*line.replace("/var/backups/crazy-eights", "backups").split()).exit_code == 0
    [new] = set(Path("backups").iterdir()) - {*old, mine}
    assert set(Path("backups").iterdir()) == {*old[-13:], mine, new}
    assert sql(new, "SELECT * FROM moves") == sql(DATABASE, "SELECT * FROM moves")


def test_a_backup_is_kept_even_if_the_clock_dates_it_before_the_others():
    dated(2998, 2999)
    assert command("backup", "backups", "--keep", "1").exit_code == 0
    [kept] = Path("backups").iterdir()
    assert kept.stat().st_size


def test_a_backup_that_fails_deletes_no_earlier_one():
    earlier = dated(2000, 2001)
    DATABASE.write_bytes(FIXTURE.read_bytes()[:-100])
    assert "cut short" in refusal("backup", "backups", "--keep", "1")
    assert sorted(Path("backups").iterdir()) == earlier


def test_a_backup_that_fails_leaves_no_file():
    DATABASE.write_text("Not a database, though long enough to be taken for one.")
    assert "not a database" in refusal("backup", "copy.db")
    DATABASE.unlink()
    assert "There is no database at" in refusal("backup", "copy.db")
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a Crazy Eights database"),
        (lambda path: path.write_text("Some notes. " * 20), "not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:8192]), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 999"), "newer release"),
        (Path.unlink, "no file"),
    ],
)
def test_a_bad_backup_is_not_restored(spoil, cause):
    spoil(Path(shutil.copy(FIXTURE, "copy.db")))
    assert cause in refusal("restore", "copy.db")
    assert DATABASE.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize(("spoil", "cause"), DAMAGE)
def test_a_damaged_backup_is_not_restored(spoil, cause):
    spoil(Path(shutil.copy(FIXTURE, "copy.db")))
    said = refusal("restore", "copy.db")
    assert cause in said and "try an earlier backup" in said
    assert DATABASE.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize(("spoil", "cause"), DAMAGE)
def test_a_damaged_database_is_not_backed_up_and_can_be_restored(spoil, cause):
    spoil(DATABASE)
    said = refusal("backup", "copy.db")
    assert cause in said and "`crazy-eights restore FILE`" in said
    assert not Path("copy.db").exists()
    assert command("restore", str(FIXTURE)).exit_code == 0
    assert command("backup", "copy.db").exit_code == 0


def test_a_file_that_could_not_be_restored_is_not_backed_up():
    DATABASE.write_bytes(b"")
    assert "not a Crazy Eights database" in refusal("backup", "copy.db")


def test_a_restore_does_not_bring_back_someone_who_has_been_forgotten_since():
    sql(DATABASE, "UPDATE players SET user_id = NULL, name = NULL WHERE name = 'ann'")
    assert "forget-me" not in command("restore", str(FIXTURE)).output
    assert sql(DATABASE, "SELECT name FROM players") == [(None,), ("bob",), ("cat",)]
    assert b"ann" not in DATABASE.read_bytes().replace(b"channel", b"")


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs root")
def test_a_restore_by_root_keeps_the_databases_owner():
    os.chown(DATABASE, 1234, 1234)
    assert command("restore", str(FIXTURE)).exit_code == 0
    assert DATABASE.stat().st_uid == 1234


def test_recount_rebuilds_the_boards():
    ever = "SELECT period, player_key, games, wins, streak FROM standings WHERE period LIKE '%all'"
    before = sql(DATABASE, ever)
    sql(DATABASE, "DELETE FROM standings")
    assert "recounted: 1" in command("recount").output
    assert before and sql(DATABASE, ever) == before


def test_a_restore_redraws_open_tables_and_reuses_no_ids():
    sql(DATABASE, "UPDATE sqlite_sequence SET seq = 500 WHERE name = 'tables'")
    assert command("restore", str(FIXTURE)).exit_code == 0
    assert sql(DATABASE, "SELECT seq FROM sqlite_sequence WHERE name = 'tables'") == [(500,)]
    assert set(sql(DATABASE, "SELECT shown_revision FROM tables WHERE phase != 'over'")) == {
        (None,)
    }


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("Ruined. " * 20)])
def test_a_lost_or_ruined_database_is_restored(spoil):
    spoil(DATABASE)
    assert "must do so again" in command("restore", str(FIXTURE)).output
    assert sql(DATABASE, "SELECT * FROM moves") == sql(FIXTURE, "SELECT * FROM moves")
