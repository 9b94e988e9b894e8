"""Puts a backup in the database's place, and keeps what was there."""

import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.backup import back_up, connect_existing
from storage.errors import CannotCopy
from storage.lock import lock_database
from storage.migrate import migrations


def restore_backup(backup: Path, path: Path, keep_as: Path) -> None:
    """Raises `CannotCopy`, or `CannotOpen` if the bot is running."""
    lock = lock_database(path)
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".restore-") as folder:
            copy = Path(folder, "restored.db")
            _check(backup)
            back_up(backup, copy)
            _allow_for_newer_messages(copy, _last_table_id(path))
            # A log left by a crash belongs to the old file, and would corrupt the new one.
            for suffix in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{suffix}")).exists():
                    old.rename(f"{keep_as}{suffix}")
            copy.rename(path)
    except (OSError, sqlite3.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise CannotCopy(f"Can't restore {backup}: {why}.") from error
    finally:
        lock.release()


def _check(backup: Path) -> None:
    with connect_existing(backup) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        [(health,)] = connection.execute("PRAGMA quick_check(1)")
        ours = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchall()
    if not (version and ours):
        raise CannotCopy(f"Can't restore {backup}: it is not a Crazy Eights database.")
    if version > max(migrations()):
        raise CannotCopy(f"Can't restore {backup}: a newer release wrote it, so upgrade the bot.")
    if health != "ok":
        raise CannotCopy(f"Can't restore {backup}: it is damaged, so try an earlier backup.")


def _last_table_id(path: Path) -> int:
    try:
        with connect_existing(path) as connection:
            rows = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'tables'")
            return max((int(last) for (last,) in rows), default=0)
    except sqlite3.Error:
        return 0  # lost or damaged, which is what backups are for


def _allow_for_newer_messages(copy: Path, last_table_id: int) -> None:
    """Discord's messages are ahead of a backup: redraw them, and never reuse their buttons' ids."""
    with connect_existing(copy) as connection, connection:
        connection.execute("UPDATE tables SET shown_revision = NULL WHERE phase != 'over'")
        last_table_id = max(last_table_id, _last_table_id(copy))
        connection.execute("DELETE FROM sqlite_sequence WHERE name = 'tables'")
        connection.execute("INSERT INTO sqlite_sequence VALUES ('tables', ?)", (last_table_id,))
