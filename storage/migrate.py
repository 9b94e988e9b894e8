"""Applies migrations/NNN_name.sql in order. SQLite's `user_version` holds the last one applied."""

import logging
import sqlite3
from importlib.resources import files
from pathlib import Path

from storage.backup import back_up
from storage.errors import CannotCopy, CannotOpen

log = logging.getLogger(__name__)


def migrations() -> dict[int, str]:
    scripts = files("storage").joinpath("migrations").iterdir()
    return {
        int(script.name.partition("_")[0]): script.read_text(encoding="utf-8")
        for script in scripts
        if script.name.endswith(".sql")
    }


def usable_version(connection: sqlite3.Connection) -> int:
    """Only reads, so that a database that is refused stays as it was."""
    [(version,)] = connection.execute("PRAGMA user_version")
    if version > max(migrations()):
        raise CannotOpen("it was written by a newer release, so upgrade the bot")
    if version == 0 and connection.execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall():
        raise CannotOpen("it holds another program's tables, so change DATABASE_PATH")
    return int(version)


def migrate(connection: sqlite3.Connection, version: int, path: Path) -> None:
    scripts = migrations()
    if 0 < version < max(scripts):
        _back_up_first(path, version)
    for number in sorted(scripts):
        if number > version:
            connection.executescript(
                f"BEGIN IMMEDIATE; {scripts[number]}; PRAGMA user_version = {number}; COMMIT;"
            )


def _back_up_first(path: Path, version: int) -> None:
    # One name for each schema, so that restarting into a failing migration can't fill the disk.
    copy = path.with_name(f"{path.stem}.schema-{version}.db")
    note = ", in place of an earlier one" if copy.exists() else ""
    try:
        back_up(path, copy)
    except CannotCopy as error:
        why = error.__cause__
        raise CannotOpen(f"the backup before its upgrade, {copy.name}, failed ({why})") from error
    log.info("Upgrading the database; a backup is at %s%s", copy, note)
