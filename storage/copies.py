"""The copies that the bot itself leaves beside its database, before an upgrade or a restore."""

import logging
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from storage.errors import StorageUnavailable
from storage.forgetting import forget_in_copy

log = logging.getLogger(__name__)

_LOGS = ("-wal", "-shm")
_BUSY_WAIT_SECONDS = 1


def copies_of(database: Path) -> list[Path]:
    """A stray -wal or -shm file counts too: a restore keeps those even if the database is lost."""
    path = database.resolve()
    ours = re.compile(
        rf"({re.escape(path.stem)}\.(schema-\d+|replaced-\d{{8}}-\d{{6}}-\d{{6}})\.db)(-wal|-shm)?"
    )
    names = {found[1] for file in path.parent.iterdir() if (found := ours.fullmatch(file.name))}
    return [path.with_name(name) for name in sorted(names)]


def unfinished_copies_of(database: Path) -> list[Path]:
    """The temporary files of a backup or restore that is running, or was killed."""
    folder = database.resolve().parent
    return [
        file
        for pattern in (".backup-*/partial.db", ".restore-*/**/*.db")
        for file in folder.glob(pattern)
    ]


def delete_copy(copy: Path) -> None:
    try:
        for suffix in (*_LOGS, "-journal", ""):
            Path(f"{copy}{suffix}").unlink(missing_ok=True)
        log.info("Deleted the old copy %s", copy)
    except OSError as error:
        log.warning("Can't delete the old copy %s: %s", copy, error.strerror)


def forget_in_copies(database: Path, user_id: int) -> None:
    """Raises `StorageUnavailable` if a copy is in use. A damaged copy is logged and skipped."""
    in_use = []
    for copy in filter(Path.is_file, copies_of(database)):
        try:
            with closing(sqlite3.connect(copy, timeout=_BUSY_WAIT_SECONDS)) as connection:
                with connection:
                    forget_in_copy(connection, [user_id])
                [(is_busy, *_)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            is_busy = getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not is_busy:
                log.warning("Someone could not be forgotten in %s, so delete it: %s", copy, error)
        if is_busy:
            in_use.append(copy.name)
    if in_use:
        raise StorageUnavailable(f"another program is using {', '.join(in_use)}")
