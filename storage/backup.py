"""Takes a consistent copy of a database, which may be in use."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.errors import CannotCopy
from storage.integrity import RESTORE, check_pages, fault_in


def connect_existing(path: Path) -> "closing[sqlite3.Connection]":
    """Unlike a plain `connect`, this never creates the file."""
    if not path.is_file():
        raise sqlite3.OperationalError("there is no such file")
    return closing(sqlite3.connect(path))


def is_ours(connection: sqlite3.Connection) -> bool:
    [(version,)] = connection.execute("PRAGMA user_version")
    tables = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'tables'").fetchall()
    return bool(version and tables)


def sync_folder(folder: Path) -> None:
    """So that a file's new name survives a power cut. Not every system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def back_up(source: Path, target: Path) -> None:
    """Write one snapshot to `target`, whole or not at all. Writers do not wait for it."""
    try:
        with TemporaryDirectory(dir=target.resolve().parent, prefix=".backup-") as folder:
            partial = Path(folder, "partial.db")
            partial.touch(mode=0o600)  # it reveals every hand
            with connect_existing(source) as connection:
                if not is_ours(connection):
                    raise sqlite3.DatabaseError("it is not a Crazy Eights database")
                check_pages(connection, source)
                connection.execute("VACUUM INTO ?", (str(partial),))
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(target)
            sync_folder(target.resolve().parent)
    except (OSError, sqlite3.Error) as error:
        if fault := fault_in(error, source):
            raise CannotCopy(f"Can't copy {source.resolve()}: {fault}, so {RESTORE}.") from error
        why = error.strerror if isinstance(error, OSError) else error
        raise CannotCopy(f"Can't copy {source.resolve()} to {target.resolve()}: {why}.") from error
