"""Puts a backup in the database's place, and keeps what was there."""

import os
import sqlite3
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.backup import back_up, connect_existing, is_ours, sync_folder
from storage.carry_over import carry_over
from storage.database import lock_database
from storage.errors import CannotCopy
from storage.integrity import check_pages, fault_in
from storage.migrate import migrations


def restore_backup(backup: Path, path: Path, keep_as: Path, now: float | None = None) -> bool:
    """Raises `CannotCopy`, or `CannotOpen` if the bot is running.

    Returns whether the old database could say who has been forgotten since the backup.
    """
    lock = lock_database(path)
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".restore-") as folder:
            copy = Path(folder, "restored.db")
            _check(backup)
            back_up(backup, copy)
            knew = carry_over(path, copy, time.time() if now is None else now)
            _give_to_the_owner_of(path if path.exists() else path.parent, copy)
            # A log left by a crash belongs to the old file, and would corrupt the new one.
            for suffix in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{suffix}")).exists():
                    old.rename(f"{keep_as}{suffix}")
            copy.rename(path)
            sync_folder(path.parent)
            return knew
    except (OSError, sqlite3.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        if fault := fault_in(error, backup):
            why = f"{fault}, so try an earlier backup"
        raise CannotCopy(f"Can't restore {backup}: {why}.") from error
    finally:
        lock.release()


def _check(backup: Path) -> None:
    with connect_existing(backup) as connection:
        [(version,)] = connection.execute("PRAGMA user_version")
        check_pages(connection, backup)
        ours = is_ours(connection)
    if not ours:
        raise CannotCopy(f"Can't restore {backup}: it is not a Crazy Eights database.")
    if version > max(migrations()):
        raise CannotCopy(f"Can't restore {backup}: a newer release wrote it, so upgrade the bot.")


def _give_to_the_owner_of(model: Path, copy: Path) -> None:
    """Otherwise a restore by root would leave a file that the bot can't open."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = model.stat()
        os.chown(copy, owner.st_uid, owner.st_gid)
