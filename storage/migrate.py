"""Applies migrations/NNN_name.sql in order. SQLite's `user_version` holds the last one applied."""

import asyncio
import logging
from importlib.resources import files
from pathlib import Path

import aiosqlite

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


async def usable_version(connection: aiosqlite.Connection) -> int:
    """Only reads, so that a database that is refused stays as it was."""
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > max(migrations()):
        raise CannotOpen("it was written by a newer release, so upgrade the bot")
    if version == 0 and await connection.execute_fetchall("SELECT 1 FROM sqlite_master LIMIT 1"):
        raise CannotOpen("it holds another program's tables, so change DATABASE_PATH")
    return int(version)


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    scripts = migrations()
    if 0 < version < max(scripts):
        await _back_up_first(connection, version)
    for number in sorted(scripts):
        if number > version:
            await connection.executescript(
                f"BEGIN IMMEDIATE; {scripts[number]}; PRAGMA user_version = {number}; COMMIT;"
            )


async def _back_up_first(connection: aiosqlite.Connection, version: int) -> None:
    [(file,)] = await connection.execute_fetchall(
        "SELECT file FROM pragma_database_list WHERE name = 'main'"
    )
    path = Path(file)
    # One name for each schema, so that restarting into a failing migration can't fill the disk.
    copy = path.with_name(f"{path.stem}.schema-{version}.db")
    note = ", in place of an earlier one" if copy.exists() else ""
    try:
        await asyncio.to_thread(back_up, path, copy)
    except CannotCopy as error:
        why = error.__cause__
        raise CannotOpen(f"the backup before its upgrade, {copy.name}, failed ({why})") from error
    log.info("Upgrading the database; a backup is at %s%s", copy, note)
