"""Removes a person from a database: the live one, or a copy that may have an older schema."""

import hmac
import sqlite3
from collections.abc import Iterable

from engine.table.kinds import KINDS
from storage.transaction import Transaction

_KEYS = "(SELECT key FROM players WHERE user_id = :user)"
_THEIR_TABLES = f"id IN (SELECT table_id FROM seats WHERE player_key IN {_KEYS})"
_IN_PLAY = "(SELECT phase FROM tables WHERE id = table_id) = 'playing'"

# Each statement comes with the first schema that has its columns.
_UNLINK = (
    (7, f"DELETE FROM table_notes WHERE what != 'sat' AND player_key IN {_KEYS}"),
    # A ban's hash can be computed from their id, so it must not link to their games.
    (7, f"UPDATE bars SET player_key = NULL WHERE player_key IN {_KEYS}"),
    (9, "DELETE FROM preferences WHERE user_id = :user"),
    (10, f"DELETE FROM puzzlers WHERE player_key IN {_KEYS}"),
    (17, f"DELETE FROM game_alerts WHERE player_key IN {_KEYS}"),
    (18, "DELETE FROM avoided WHERE :user IN (user_id, other_id)"),
    (19, "DELETE FROM given_roles WHERE user_id = :user"),
    # Discord gives the same DM channel to anyone with the bot's token and their id.
    (
        1,
        f"""UPDATE tables SET channel_id = 0, message_id = NULL, shown_revision = revision
            WHERE guild_id = 0 AND {_THEIR_TABLES}""",
    ),
    (1, "UPDATE players SET user_id = NULL, name = NULL WHERE user_id = :user"),
)
_CLOSE = "UPDATE tables SET phase = 'over', ending = 'closed', deadline = NULL, remind_at = NULL"
# For copies only. The running bot gives up seats through its live tables and tournaments.
_KINDS_WITH_OTHERS = ", ".join(f"'{name}'" for name, kind in KINDS.items() if not kind.solo)
_GIVE_UP_SEATS = (
    (1, f"UPDATE tables SET shown_revision = NULL WHERE phase != 'over' AND {_THEIR_TABLES}"),
    (1, f"{_CLOSE} WHERE phase IN ('lobby', 'challenge') AND {_THEIR_TABLES}"),
    (1, f"UPDATE seats SET has_left = 1 WHERE player_key IN {_KEYS} AND {_IN_PLAY}"),
    (7, f"UPDATE seats SET sitter_key = NULL WHERE sitter_key IN {_KEYS} AND {_IN_PLAY}"),
    (
        1,
        f"""{_CLOSE} WHERE phase = 'playing' AND {_THEIR_TABLES}
            AND kind NOT IN ({_KINDS_WITH_OTHERS})""",
    ),
    (
        7,
        f"""UPDATE entrants SET status = 'withdrawn' WHERE player_key IN {_KEYS}
            AND status != 'removed'
            AND tournament_id IN (SELECT id FROM tournaments WHERE phase != 'over')""",
    ),
)


def schema_of(transaction: Transaction) -> int:
    return int(transaction.run("PRAGMA user_version")[0][0])


def unlink(transaction: Transaction, user_id: int) -> None:
    """Unlink a person from their games on every server. Other people's figures do not change."""
    _run(transaction, _UNLINK, user_id)


def mark_of(key: bytes, user_id: int) -> bytes:
    """A keyed hash, which recognises a forgotten person without storing their id."""
    return hmac.digest(key, f"forgotten:{user_id}".encode(), "sha256")


def mark_if_restored(transaction: Transaction, user_id: int) -> None:
    """After a restore, keep their hash: a newer backup may have rows that this database lacks."""
    for (key,) in transaction.run("SELECT key FROM bar_key WHERE EXISTS (SELECT 1 FROM restores)"):
        transaction.run("REPLACE INTO forgotten VALUES (?, random())", (mark_of(key, user_id),))


def forget_in_copy(connection: sqlite3.Connection, user_ids: Iterable[int]) -> None:
    """The caller commits."""
    transaction = Transaction(connection)
    transaction.run("PRAGMA secure_delete = ON")
    for user_id in user_ids:
        if schema_of(transaction) >= 7:
            _leave_sign_ups(transaction, user_id)
        _run(transaction, _GIVE_UP_SEATS, user_id)
        unlink(transaction, user_id)


def _run(transaction: Transaction, statements: Iterable[tuple[int, str]], user_id: int) -> None:
    schema = schema_of(transaction)
    for since, sql in statements:
        if schema >= since:
            transaction.run(sql, {"user": user_id})


def _leave_sign_ups(transaction: Transaction, user_id: int) -> None:
    for entry in transaction.run(
        f"""DELETE FROM entrants WHERE player_key IN {_KEYS}
            AND tournament_id IN (SELECT id FROM tournaments WHERE phase = 'sign_up')
            RETURNING tournament_id, number""",
        {"user": user_id},
    ):
        # Entrants are numbered without gaps. Negate them first, so that no two clash meanwhile.
        transaction.run(
            "UPDATE entrants SET number = -number WHERE tournament_id = ? AND number > ?", entry
        )
        transaction.run("UPDATE entrants SET number = -number - 1 WHERE number < 0")
