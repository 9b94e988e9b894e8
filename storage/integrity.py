"""Detects a damaged, deleted or replaced database, which SQLite would often go on using."""

import logging
import os
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from storage.errors import CannotOpen, StorageUnavailable, cannot_use

log = logging.getLogger(__name__)

RESTORE = "put a backup in its place with `crazy-eights restore FILE`"
_SECTOR = 512  # every page size is a multiple, and so is whatever a full disk leaves
_DAMAGED = "it is damaged"
_CUT = "it has been cut short"
_FAULTS = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: "it is damaged or is not a database",
    sqlite3.SQLITE_READONLY: "it is read-only",
}


class _FileFault(sqlite3.DatabaseError):
    """A fault that SQLite does not raise by itself."""


def fault_in(error: Exception, path: Path) -> str | None:
    """What is wrong with the file, if that is what the error means."""
    if isinstance(error, _FileFault):
        return str(error)
    fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    with suppress(OSError):
        if fault == _DAMAGED and path.stat().st_size % _SECTOR:
            return _CUT
    return fault


def check_pages(connection: sqlite3.Connection, path: Path) -> None:
    """Read the whole file. If it is damaged, raise an error that `fault_in` can describe."""
    [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
    if path.stat().st_size % _SECTOR:  # SQLite reads the missing end as zeros
        raise _FileFault(_CUT)
    if verdict != "ok":
        raise _FileFault(_DAMAGED)


def check_files(path: Path) -> None:
    """Raise `CannotOpen` before SQLite can make things worse.

    SQLite would give a read-only file a read-only log, or apply one file's log to another.
    """
    wal, shm = Path(f"{path}-wal"), Path(f"{path}-shm")
    files = (path.parent, path, wal, shm)
    if stuck := [str(file) for file in files if file.exists() and not os.access(file, os.W_OK)]:
        mend = f"`chmod u+w {shlex.join(stuck)}`"
        raise CannotOpen(f"it is read-only, so run {mend} and check the owner, or {RESTORE}")
    if wal.exists():
        with suppress(FileNotFoundError), path.open("rb") as file:
            if _is_in_wal_mode(file):
                return
        raise CannotOpen(
            f"it has been deleted or replaced, so {RESTORE}, or delete {wal} to go on without it"
        )


def _is_in_wal_mode(file: BinaryIO) -> bool:
    """A database in use always is, and a backup never is."""
    file.seek(18)
    return file.read(1) == b"\2"


class FileGuard:
    """Guards a database in use. After one fault, it refuses every read and write."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._opened = {file: file.stat() for file in (path, Path(f"{path}-wal"))}
        self._file = path.open("rb", buffering=0)
        self._fault: str | None = None

    def close(self) -> None:
        """Call it after closing the connections, as it drops this process's locks on the file."""
        self._file.close()

    def check_file(self) -> None:
        """Call it before each commit: SQLite would commit to a file that has been deleted."""
        if self._fault:
            raise _FileFault(self._fault)
        try:
            for file, opened in self._opened.items():
                if not os.path.samestat(now := file.stat(), opened):
                    raise _FileFault(f"{file.name} has been replaced")
                if file == self._path and now.st_size % _SECTOR:
                    raise _FileFault(_CUT)
            if not _is_in_wal_mode(self._file):  # `cp` keeps the inode and changes the contents
                raise _FileFault("it has been overwritten")
        except FileNotFoundError:
            raise _FileFault(f"{file.name} has been deleted or moved") from None
        except OSError as error:
            raise _FileFault(f"it can't be read ({error.strerror})") from error

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Turn SQLite's errors into `StorageUnavailable`, unless the statement was at fault."""
        if self._fault:
            raise StorageUnavailable("the database is not sound")
        try:
            yield
        except sqlite3.Error as error:
            if fault := fault_in(error, self._path):
                if not self._fault:
                    self._fault = fault
                    advice = f"{fault}, so stop the bot and {RESTORE}"
                    log.error("%s", cannot_use(self._path, advice))
                raise StorageUnavailable("the database is not sound") from error
            # A wrong column or bad syntax is an OperationalError too, with the generic code.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
                raise StorageUnavailable(str(error)) from error
            raise
