"""Notices a database that is not sound, which SQLite alone would often go on using."""

import logging
import os
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from storage.errors import CannotOpen, WriteFailed, cannot_use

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


class _Unsound(sqlite3.DatabaseError):
    """A fault that SQLite does not raise by itself."""


def fault_in(error: Exception, path: Path) -> str | None:
    """What is wrong with the file, if that is what the error means."""
    if isinstance(error, _Unsound):
        return str(error)
    fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    with suppress(OSError):
        if fault == _DAMAGED and path.stat().st_size % _SECTOR:
            return _CUT
    return fault


def check_pages(connection: sqlite3.Connection, path: Path) -> None:
    """Read the whole file, and raise an error that `fault_in` knows unless it is sound."""
    [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
    if path.stat().st_size % _SECTOR:  # SQLite reads the missing end as zeros
        raise _Unsound(_CUT)
    if verdict != "ok":
        raise _Unsound(_DAMAGED)


def check_files(path: Path) -> None:
    """Raise `CannotOpen` before SQLite can make things worse.

    It would give a read-only file's logs the same mode, or apply one file's log to another.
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
    """As a database in use always is, and a backup never."""
    file.seek(18)
    return file.read(1) == b"\2"


class Watch:
    """Keeps an eye on a database in use. After one fault it refuses everything."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._opened = {file: file.stat() for file in (path, Path(f"{path}-wal"))}
        self._file = path.open("rb", buffering=0)
        self._fault: str | None = None

    def close(self) -> None:
        """Only after the connections: closing the file drops all of this process's locks on it."""
        self._file.close()

    def check(self) -> None:
        if fault := self._fault or self._look():
            raise self._give_up(fault)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn SQLite's errors into `WriteFailed`, but for those that blame the statement."""
        try:
            yield
        except sqlite3.Error as error:
            if fault := fault_in(error, self._path):
                raise self._give_up(fault) from error
            # A wrong column or bad syntax is an OperationalError too, with the generic code.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
            if isinstance(error, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR:
                raise WriteFailed(str(error)) from error
            raise

    def _look(self) -> str | None:
        try:
            for file, opened in self._opened.items():
                if not os.path.samestat(now := file.stat(), opened):
                    return f"{file.name} has been replaced"
                if file == self._path and now.st_size % _SECTOR:
                    return _CUT
            # `cp` keeps the file and changes its contents.
            return None if _is_in_wal_mode(self._file) else "it has been overwritten"
        except FileNotFoundError:
            return f"{file.name} has been deleted or moved"
        except OSError as error:
            return f"it can't be read ({error.strerror})"

    def _give_up(self, fault: str) -> WriteFailed:
        if not self._fault:
            self._fault = fault
            log.error("%s", cannot_use(self._path, f"{fault}, so stop the bot and {RESTORE}"))
        return WriteFailed("the database is not sound")
