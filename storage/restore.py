"""Puts a backup in the database's place, and keeps what was there."""

import os
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.backup import back_up, connect_existing, is_ours
from storage.errors import CannotCopy
from storage.lock import lock_database
from storage.migrate import migrations
from storage.soundness import check_pages, fault_in


def restore_backup(backup: Path, path: Path, keep_as: Path) -> bool:
    """Raises `CannotCopy`, or `CannotOpen` if the bot is running.

    Returns whether the old database could say who has been forgotten since the backup.
    """
    lock = lock_database(path)
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".restore-") as folder:
            copy = Path(folder, "restored.db")
            _check(backup)
            back_up(backup, copy)
            _allow_for_what_is_newer(path, copy)
            knew = _keep_forgetting(path, copy)
            _give_to_the_owner_of(path if path.exists() else path.parent, copy)
            # A log left by a crash belongs to the old file, and would corrupt the new one.
            for suffix in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{suffix}")).exists():
                    old.rename(f"{keep_as}{suffix}")
            copy.rename(path)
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


def _keep_forgetting(path: Path, copy: Path) -> bool:
    try:
        with connect_existing(path) as connection:
            forgotten = connection.execute(
                "SELECT key, guild_id FROM players WHERE user_id IS NULL"
            ).fetchall()
    except sqlite3.Error:
        return False
    with connect_existing(copy) as connection, connection:
        connection.execute("PRAGMA secure_delete = ON")
        connection.executemany(
            "UPDATE players SET user_id = NULL, name = NULL WHERE key = ? AND guild_id = ?",
            forgotten,
        )
        theirs = "player_key IN (SELECT key FROM players WHERE user_id IS NULL)"
        connection.execute(
            f"""UPDATE tables SET phase = 'over', ending = 'closed', deadline = NULL
                WHERE phase IN ('lobby', 'challenge')
                AND id IN (SELECT table_id FROM seats WHERE {theirs})"""
        )
        connection.execute(
            f"""UPDATE seats SET has_left = 1 WHERE {theirs}
                AND table_id IN (SELECT id FROM tables WHERE phase = 'playing')"""
        )
    return True


def _give_to_the_owner_of(model: Path, copy: Path) -> None:
    """Or a restore by root would leave a file that the bot can't open."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = model.stat()
        os.chown(copy, owner.st_uid, owner.st_gid)


def _last_id(path: Path, table: str) -> int:
    try:
        with connect_existing(path) as connection:
            rows = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,))
            return max((int(last) for (last,) in rows), default=0)
    except sqlite3.Error:
        return 0  # lost or damaged, which is what backups are for


def _allow_for_what_is_newer(path: Path, copy: Path) -> None:
    """Discord's messages are ahead of a backup: redraw them. No id is ever given out twice."""
    last = {name: max(_last_id(path, name), _last_id(copy, name)) for name in ("tables", "players")}
    with connect_existing(copy) as connection, connection:
        connection.execute("UPDATE tables SET shown_revision = NULL WHERE phase != 'over'")
        connection.execute("DELETE FROM sqlite_sequence WHERE name IN (?, ?)", tuple(last))
        connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", last.items())
