"""Carries over into a restored backup what must not be undone.

That is who has been forgotten since, which ids have been used, and what Discord has been sent.
"""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from engine.standings.recaps import last_day_due
from storage.backup import connect_existing
from storage.forgetting import forget_in_copy, mark_of, schema_of
from storage.tables import UNSETTLED
from storage.tournaments import UNSETTLED_TOURNAMENT
from storage.transaction import Parameters, Row, Transaction

NEVER_REUSED = ("tables", "players", "results", "saved_rules", "tournaments", "series")
# Faster than the bot can use ids, so an id based on the time is higher than any used before.
IDS_A_SECOND = 100

_IDENTITY = "SELECT key FROM bar_key"  # drawn at random, once for each database
_ALIVE_AT = "SELECT alive_at FROM uptime"
_PROGRESS = (_ALIVE_AT, "SELECT seq FROM sqlite_sequence WHERE name = 'tables'")
_FORGOTTEN = "SELECT key, guild_id FROM players WHERE user_id IS NULL"
# The same as in migration 14. The copy may be older, and an older release ignores them.
_OWN_TABLES = """
    CREATE TABLE IF NOT EXISTS restores (id INTEGER PRIMARY KEY, whole_until REAL);
    CREATE TABLE IF NOT EXISTS forgotten (mark BLOB PRIMARY KEY, asking INTEGER) WITHOUT ROWID;
"""
_AVOIDED = """CREATE TABLE IF NOT EXISTS avoided (
    user_id  INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, other_id)
) WITHOUT ROWID"""  # as in migration 18


def carry_over(replaced: Path, copy: Path, now: float) -> bool:
    """Returns whether `replaced` could say who has been forgotten since `copy` was taken."""
    identities = _read(replaced, _IDENTITY), _read(copy, _IDENTITY)
    is_related = not all(identities) or identities[0] == identities[1]
    forgotten = _read(replaced, _FORGOTTEN) if is_related else None
    restores = _only_in(replaced, copy, "restores") if is_related else set()
    marks = _only_in(replaced, copy, "forgotten") if is_related else set()
    # If `replaced` was itself restored without its predecessor, it knows nothing of what happened
    # between each of these times and that restore.
    gaps = [whole_until for _, whole_until in restores if whole_until is not None]
    taken_at = _number(copy, _ALIVE_AT)
    is_later = (
        forgotten is not None
        and all(_number(replaced, sql) >= _number(copy, sql) for sql in _PROGRESS)
        and all(taken_at < whole_until for whole_until in gaps)
    )
    marked = _marked_in(copy, {mark for mark, _ in marks}, identities[0] or [])
    with connect_existing(copy) as connection, connection:
        connection.row_factory = Row
        connection.executescript(_OWN_TABLES)
        connection.executemany("REPLACE INTO forgotten VALUES (?, ?)", marks)
        connection.executemany("INSERT INTO restores VALUES (?, ?)", restores)
        connection.execute(
            "INSERT INTO restores VALUES (random(), ?)", (None if is_later else taken_at,)
        )
        _keep_forgetting(connection, forgotten or [])
        forget_in_copy(connection, marked)
        restored = _RestoredCopy(Transaction(connection), replaced if is_later else None, now)
        restored.keep_preferences()
        restored.keep_game_alerts()
        restored.keep_avoided()
        restored.keep_roles_and_events()
        restored.keep_nights_called_off()
        restored.reuse_no_ids()
        restored.redraw_messages()
        restored.remove_messages_of_lost_games()
        restored.post_nothing_twice()
    return is_later and not gaps


def _read(path: Path, sql: str) -> list[Row] | None:
    """None if the file is missing or damaged, or its schema is too old for the query."""
    try:
        with connect_existing(path) as connection:
            connection.row_factory = Row
            return connection.execute(sql).fetchall()
    except sqlite3.Error:
        return None


def _number(path: Path, sql: str) -> float:
    return max((float(number) for (number,) in _read(path, sql) or ()), default=0)


def _only_in(replaced: Path, copy: Path, table: str) -> set[tuple[Any, ...]]:
    new, old = (
        set(map(tuple, _read(one, f"SELECT * FROM {table}") or ())) for one in (replaced, copy)
    )
    return new - old


def _marked_in(copy: Path, marks: set[bytes], identity: list[Row]) -> set[int]:
    return {
        user_id
        for (key,) in identity
        for table in ("players", "preferences")
        for (user_id,) in _read(copy, f"SELECT user_id FROM {table} WHERE user_id") or ()
        if mark_of(key, user_id) in marks
    }


def _keep_forgetting(connection: sqlite3.Connection, forgotten: list[Row]) -> None:
    linked = "SELECT user_id FROM players WHERE key = ? AND guild_id = ? AND user_id"
    user_ids = {user_id for one in forgotten for (user_id,) in connection.execute(linked, one)}
    forget_in_copy(connection, user_ids)
    # Also record forgotten players who joined after this backup, in case a later one is restored.
    connection.executemany("INSERT OR IGNORE INTO players (key, guild_id) VALUES (?, ?)", forgotten)


class _RestoredCopy:
    """Edits the copy without migrating it, so that the release that wrote it can still open it."""

    def __init__(self, copy: Transaction, later: Path | None, now: float) -> None:
        self._copy = copy
        self._schema = schema_of(copy)
        self._later = later  # the database being replaced, if it is readable and newer
        self._now = now

    def _read(self, sql: str) -> list[Row] | None:
        return _read(self._later, sql) if self._later else None

    def _write(self, since_schema: int, sql: str, rows: Iterable[Parameters] | None) -> None:
        if self._schema >= since_schema:
            self._copy.run_many(sql, rows or ())

    def keep_preferences(self) -> None:
        """Take the newer rows: a forgotten person who never played shows only as a missing row."""
        rows = self._read("SELECT * FROM preferences")
        if rows is None or self._schema < 9:
            return
        self._copy.run("DELETE FROM preferences")
        known = [name for _, name, *_ in self._copy.run("PRAGMA table_info(preferences)")]
        for row in rows:
            values = {name: value for name, value in dict(row).items() if name in known}
            self._copy.run(
                f"INSERT INTO preferences ({', '.join(values)}) VALUES (:{', :'.join(values)})",
                values,
            )

    def keep_game_alerts(self) -> None:
        """Or someone who has stopped those pings since would get them again."""
        rows = self._read("SELECT pinged_at, player_key FROM game_alerts")
        if rows is not None:
            columns = "key, guild_id, user_id, name, username, absent"
            self._write(  # those who first came after the backup
                17,
                f"INSERT OR IGNORE INTO players ({columns}) VALUES (?, ?, ?, ?, ?, ?)",
                self._read(f"SELECT {columns} FROM players JOIN game_alerts ON player_key = key"),
            )
            self._write(17, "DELETE FROM game_alerts", [()])
            self._write(
                17, "INSERT INTO game_alerts SELECT key, ? FROM players WHERE key = ?", rows
            )

    def keep_avoided(self) -> None:
        rows = self._read("SELECT user_id, other_id FROM avoided")
        if rows is not None:
            self._copy.run(_AVOIDED)
            self._copy.run("DELETE FROM avoided")
            self._copy.run_many("INSERT INTO avoided VALUES (?, ?)", rows)

    def keep_roles_and_events(self) -> None:
        """These rows say what is on Discord now, which a backup does not change."""
        for name in ("given_roles", "server_events"):
            if (rows := self._read(f"SELECT * FROM {name}")) is not None:
                self._write(19, f"DELETE FROM {name}", [()])
                self._write(19, f"INSERT INTO {name} VALUES (?, ?, ?, ?, ?)", rows)
        self._write(  # or a role that an admin has withdrawn would be pinged or given again
            19,
            "UPDATE series SET ping_role_id = ?, champion_role_id = ? WHERE id = ?",
            self._read("SELECT ping_role_id, champion_role_id, id FROM series"),
        )
        self._write(
            19,
            "UPDATE tournaments SET reminder = 'sent' WHERE id = ? AND starts_at = ?",
            self._read("SELECT id, starts_at FROM tournaments WHERE reminder = 'sent'"),
        )

    def keep_nights_called_off(self) -> None:
        """Or people would be pinged for a game night that a moderator has stopped or skipped."""
        self._write(
            19,
            """UPDATE tournaments SET phase = 'over', ending = 'skipped', deadline = NULL,
                   shown_revision = NULL WHERE id = ? AND phase = 'sign_up'""",
            self._read("SELECT id FROM tournaments WHERE ending = 'skipped'"),
        )
        stopped = self._read("SELECT id FROM series WHERE is_stopped")
        self._write(19, "UPDATE series SET is_stopped = 1 WHERE id = ?", stopped)

    def reuse_no_ids(self) -> None:
        """Buttons carry ids, so an old button would otherwise act on something new."""
        past_all = int(self._now * IDS_A_SECOND)
        sequences = "SELECT name, seq FROM sqlite_sequence"
        later = self._read(sequences)
        given = [(name, past_all) for name in NEVER_REUSED] if later is None else later
        last = {row["name"]: row["seq"] for row in self._copy.run(sequences)}
        for name, number in given:
            last[name] = max(number, last.get(name, 0))
        self._copy.run("DELETE FROM sqlite_sequence")
        self._copy.run_many("INSERT INTO sqlite_sequence VALUES (?, ?)", last.items())
        self._write(10, "UPDATE puzzlers SET step = MAX(step + 1, ?)", [(past_all,)])

    def redraw_messages(self) -> None:
        """Messages on Discord are ahead of the backup, and may have been posted again since."""
        for since, name, unsettled, messages in (
            (1, "tables", UNSETTLED, ("message_id", "ping_id", "ping_step")),
            (7, "tournaments", UNSETTLED_TOURNAMENT, ("message_id",)),
        ):
            if self._schema < since:
                continue
            redrawn = self._copy.run(
                f"UPDATE {name} SET shown_revision = NULL WHERE {unsettled} RETURNING id"
            )
            columns, ids = ", ".join(messages), ", ".join(str(one) for (one,) in redrawn)
            self._copy.run_many(
                f"UPDATE {name} SET ({columns}) = ({', '.join('?' * len(messages))}) WHERE id = ?",
                self._read(f"SELECT {columns}, id FROM {name} WHERE id IN ({ids})") or (),
            )
        self._write(13, "UPDATE application SET commands = NULL", [()])

    def remove_messages_of_lost_games(self) -> None:
        """Games opened since the backup would look open for ever. Finished ones' messages stay."""
        for since, name, column, condition in (
            (1, "tables", "message_id", "phase != 'over'"),
            (1, "tables", "ping_id", "TRUE"),
            (7, "tournaments", "message_id", "phase != 'over'"),
        ):
            newest = f"SELECT COALESCE(MAX(id), 0) FROM {name}"
            last = self._copy.run(newest)[0][0] if self._schema >= since else 0
            lost = f"FROM {name} WHERE id > {last} AND {column} AND {condition}"
            self._remove_at_start(self._read(f"SELECT {column}, channel_id {lost}"))
        self._remove_at_start(self._read("SELECT id, channel_id FROM deal_pings"))
        self._write(
            7,
            "INSERT OR IGNORE INTO threads VALUES (?, ?, ?, ?)",  # so that they are archived
            self._read("SELECT id, guild_id, tournament_id, table_number FROM threads"),
        )

    def _remove_at_start(self, messages: list[Row] | None) -> None:
        """At start the bot deletes the messages in `deal_pings`. Negative ids match no table."""
        rows = [(one, channel_id, -one) for one, channel_id in messages or ()]
        self._write(5, "REPLACE INTO deal_pings VALUES (?, ?, ?, 0)", rows)

    def post_nothing_twice(self) -> None:
        self._write(
            12,
            """UPDATE recaps SET daily_through = MAX(daily_through, ?),
                   weekly_through = MAX(weekly_through, ?) WHERE guild_id = ?""",
            self._recaps_done(),
        )
        self._write(
            7,
            "UPDATE meetings SET pinged = 1 WHERE tournament_id = ? AND table_id = ?",
            self._read("SELECT tournament_id, table_id FROM meetings WHERE pinged"),
        )
        self._write(
            5,
            "UPDATE daily_runs SET shared = 1 WHERE guild_id = ? AND day = ? AND player_key = ?",
            self._read("SELECT guild_id, day, player_key FROM daily_runs WHERE shared"),
        )
        self._write(
            3,
            "INSERT OR IGNORE INTO daily_tries VALUES (?, ?)",
            self._read("SELECT day, mark FROM daily_tries"),
        )

    def _recaps_done(self) -> Iterable[Parameters] | None:
        done = self._read("SELECT daily_through, weekly_through, guild_id FROM recaps")
        if done is not None or self._schema < 12:
            return done
        # Any that has fallen due may have been posted.
        return [
            (last_day_due("daily", self._now, zone), last_day_due("weekly", self._now, zone), guild)
            for guild, zone in self._copy.run(
                """SELECT guild_id, COALESCE(time_zone, 'UTC')
                   FROM recaps LEFT JOIN server_settings USING (guild_id)"""
            )
        ]
