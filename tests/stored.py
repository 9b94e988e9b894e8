"""Looks through a database by its schema, and restores one under a `Club`."""

import sqlite3
from contextlib import closing

from storage.backup import back_up
from storage.restore import restore_backup


def columns_where(path, test):
    """Every `table.column` with a value that passes the test."""
    with closing(sqlite3.connect(path)) as database:
        columns = database.execute(
            """SELECT one.name, field.name FROM sqlite_master AS one, pragma_table_info(one.name)
               AS field WHERE one.type = 'table'"""
        ).fetchall()
        return {
            f"{table}.{column}"
            for table, column in columns
            if any(test(value) for (value,) in database.execute(f"SELECT [{column}] FROM {table}"))
        }


def holding(club, who, path=None):
    """The columns that hold someone's id, even inside some text."""
    path = path or club.settings.database_path
    return columns_where(path, lambda value: str(who.id) in str(value))


def take_backup(club, name="backup.db"):
    path = club.settings.database_path
    back_up(path, path.with_name(name))
    return path.with_name(name)


async def restore(club, backup, *, lost=False):
    """Returns whether it knew who has been forgotten since."""
    path, now = club.settings.database_path, club.env.now()
    await club.stop()
    club.leaks.close()
    if lost:
        path.unlink()
    earlier = len(list(path.parent.glob("*.replaced-*.db")))
    keep_as = path.with_name(f"{path.stem}.replaced-{now:%Y%m%d-%H%M%S}-{earlier:06}.db")
    knew = restore_backup(backup, path, keep_as, now.timestamp())
    club.leaks._database, club.leaks._games = sqlite3.connect(path), {}
    await club.restart()
    return knew
