import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from storage.backup import back_up
from storage.database import Database
from storage.errors import CannotOpen, StorageUnavailable
from storage.migrate import migrations
from storage.restore import restore_backup
from tests.storage.support import DAMAGE, FIXTURE, cut_short, open_and_close, sql, zero_a_page

ADD = "INSERT INTO players (guild_id, user_id) VALUES (1, 99)"
WAY_BACK = "`crazy-eights restore FILE`"
NOBODY = 65534


@pytest.fixture
async def path(tmp_path):
    """A database with games in it, and `backup.db` beside it."""
    path = shutil.copy(FIXTURE, tmp_path / "games.db")
    await open_and_close(path)
    back_up(path, backup_of(path))
    return path


def backup_of(path):
    return path.with_name("backup.db")


@pytest.fixture
async def running(path):
    database = Database(path)
    await database.open()
    yield database
    await database.close()


async def comes_back_from_its_backup(path):
    restore_backup(backup_of(path), path, keep_as=path.with_name("old.db"))
    await open_and_close(path)
    return sql(path, "SELECT * FROM moves") == sql(backup_of(path), "SELECT * FROM moves") != []


@pytest.mark.parametrize(("spoil", "cause"), DAMAGE)
async def test_damage_is_named_at_start_with_the_way_back(path, spoil, cause):
    spoil(path)
    with pytest.raises(CannotOpen, match=f"games.db: {cause}.*{WAY_BACK}"):
        await open_and_close(path)
    assert await comes_back_from_its_backup(path)


def replace(path):
    shutil.copy(backup_of(path), path.with_name("new.db")).replace(path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "games.db has been deleted"),
        (lambda path: Path(f"{path}-wal").unlink(), "games.db-wal has been deleted"),
        (replace, "games.db has been replaced"),
        (lambda path: shutil.copy(backup_of(path), path), "it has been overwritten"),
        (cut_short, "it has been cut short"),
    ],
)
@pytest.mark.parametrize("is_read_first", [False, True])
async def test_a_file_spoilt_under_the_bot_refuses_the_next_commit_and_all_after_it_logging_once(
    running, path, caplog, spoil, cause, is_read_first
):
    await running.execute(ADD, ())
    spoil(path)
    if is_read_first:
        await running.read("SELECT 1")
    for use in ("execute", "read", "execute"):
        with pytest.raises(StorageUnavailable):
            await getattr(running, use)("SELECT 1", ())
    await running.truncate_wal()
    await running.close()
    [record] = caplog.records
    assert cause in record.message and WAY_BACK in record.message and not record.exc_info
    assert await comes_back_from_its_backup(path)


async def test_the_log_is_not_emptied_into_a_file_that_has_been_overwritten(running, path):
    await running.execute(ADD, ())
    shutil.copy(backup_of(path), path)
    assert not await running.truncate_wal()
    assert path.read_bytes() == backup_of(path).read_bytes()


async def test_a_write_is_not_accepted_if_the_file_goes_while_it_is_under_way(running, path):
    with pytest.raises(StorageUnavailable):
        await running.write(lambda transaction: (transaction.run(ADD), path.unlink()))


@pytest.mark.parametrize(
    ("use", "statement"),
    [("read", "SELECT * FROM moves"), ("execute", "UPDATE moves SET seat = 0")],
)
async def test_a_zeroed_page_that_is_met_while_running_stops_all_writing(
    running, path, caplog, use, statement
):
    await running.execute("PRAGMA shrink_memory", ())  # or the page would not be read again
    zero_a_page(path)
    with pytest.raises(StorageUnavailable):
        await getattr(running, use)(statement, ())
    with pytest.raises(StorageUnavailable):
        await running.execute(ADD, ())
    assert not sql(path, "SELECT * FROM players WHERE user_id = 99")
    [sentence] = caplog.messages
    assert "it is damaged, so stop the bot" in sentence and WAY_BACK in sentence


async def test_a_database_that_turns_read_only_while_running_is_logged_once(running, caplog):
    await running.write(lambda transaction: transaction.run("PRAGMA query_only = ON"))
    for _ in range(2):
        with pytest.raises(StorageUnavailable):
            await running.execute(ADD, ())
    [sentence] = caplog.messages
    assert "it is read-only" in sentence


async def test_another_programs_checkpoint_or_backup_is_no_fault(running, path):
    with closing(sqlite3.connect(path)) as other:
        other.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    back_up(path, path.with_name("second.db"))
    await running.execute(ADD, ())
    assert await running.read("SELECT * FROM players WHERE user_id = 99")


@pytest.mark.parametrize("spoil", [Path.unlink, replace])
async def test_a_restart_on_a_deleted_or_replaced_file_waits_for_the_host(running, path, spoil):
    await running.execute(ADD, ())
    spoil(path)
    await running.close()
    with pytest.raises(CannotOpen, match=rf"replaced.*{WAY_BACK}, or delete \S*games.db-wal"):
        await open_and_close(path)
    Path(f"{path}-wal").unlink()  # noqa: ASYNC240
    await open_and_close(path)
    assert not sql(path, "SELECT * FROM players WHERE user_id = 99")


@pytest.fixture
def ordinary_users_path(path, monkeypatch):
    """Root may write to anything, so it becomes another user, who can't enter root's folders."""
    scripts, is_root = migrations(), os.geteuid() == 0
    monkeypatch.setattr("storage.migrate.migrations", lambda: scripts)
    contents = path.read_bytes()
    if is_root:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        with TemporaryDirectory(dir="/tmp") as folder:
            Path(folder, "my games.db").write_bytes(contents)
            yield Path(folder, "my games.db")
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


def obey(sentence):
    subprocess.run(re.search("`(chmod .*?)`", sentence)[1], shell=True, check=True)


@pytest.mark.skipif(os.name != "posix", reason="needs Unix modes")
@pytest.mark.parametrize("was_read", [False, True])
async def test_a_read_only_database_is_refused_and_works_after_what_the_sentence_says(
    ordinary_users_path, was_read
):
    path = ordinary_users_path
    path.chmod(0o400)
    if was_read:  # which leaves logs that are read-only too
        sql(path, "SELECT * FROM moves")
    with pytest.raises(CannotOpen, match=f"it is read-only.*{WAY_BACK}") as refusal:
        await open_and_close(path)
    obey(str(refusal.value))
    await open_and_close(path, application_id=2, adopt=True)
    assert sql(path, "SELECT id FROM application") == [(2,)]
