"""Applies migrations/NNN_name.sql in order. SQLite's `user_version` holds the last one applied."""

from importlib.resources import files

import aiosqlite

from storage.errors import CannotOpen


def migrations() -> dict[int, str]:
    scripts = files("storage").joinpath("migrations").iterdir()
    return {
        int(script.name.partition("_")[0]): script.read_text(encoding="utf-8")
        for script in scripts
        if script.name.endswith(".sql")
    }


async def migrate(connection: aiosqlite.Connection) -> None:
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    scripts = migrations()
    if version > max(scripts):
        raise CannotOpen("it was written by a newer release, so upgrade the bot")
    for number in sorted(scripts):
        if number > version:
            await connection.executescript(
                f"BEGIN IMMEDIATE; {scripts[number]}; PRAGMA user_version = {number}; COMMIT;"
            )
