"""Cutting a person out of a database: the one in use, or a copy that may have an older schema."""

import hmac
import sqlite3
from collections.abc import Iterable

from storage.connection import Transaction

_KEYS = "(SELECT key FROM players WHERE user_id = :user)"
_THEIR_TABLES = f"id IN (SELECT table_id FROM seats WHERE player_key IN {_KEYS})"
_IN_PLAY = "(SELECT phase FROM tables WHERE id = table_id) = 'playing'"

# Each statement comes with the first schema that has its columns.
_UNLINK = (
    (7, f"DELETE FROM table_notes WHERE what != 'sat' AND player_key IN {_KEYS}"),
    # The bar's mark can be worked out from their id, and must not lead on to their games.
    (7, f"UPDATE bars SET player_key = NULL WHERE player_key IN {_KEYS}"),
    (9, "DELETE FROM preferences WHERE user_id = :user"),
    (10, f"DELETE FROM puzzlers WHERE player_key IN {_KEYS}"),
    # Discord gives the same DM channel to anyone with the bot's token and their id.
    (
        1,
        f"""UPDATE tables SET channel_id = 0, message_id = NULL, shown_revision = revision
            WHERE guild_id = 0 AND {_THEIR_TABLES}""",
    ),
    (1, "UPDATE players SET user_id = NULL, name = NULL WHERE user_id = :user"),
)
_CLOSE = "UPDATE tables SET phase = 'over', ending = 'closed', deadline = NULL, remind_at = NULL"
# A running bot does this through its tables and tournaments.
_GIVE_UP_SEATS = (
    (1, f"UPDATE tables SET shown_revision = NULL WHERE phase != 'over' AND {_THEIR_TABLES}"),
    (1, f"{_CLOSE} WHERE phase IN ('lobby', 'challenge') AND {_THEIR_TABLES}"),
    (1, f"UPDATE seats SET has_left = 1 WHERE player_key IN {_KEYS} AND {_IN_PLAY}"),
    (7, f"UPDATE seats SET sitter_key = NULL WHERE sitter_key IN {_KEYS} AND {_IN_PLAY}"),
    (
        1,
        f"""{_CLOSE} WHERE phase = 'playing' AND {_THEIR_TABLES}
            AND kind NOT IN ('people', 'friendly', 'tournament')""",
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
    """On every server. The games stay, so other people's figures do not move."""
    _run(transaction, _UNLINK, user_id)


def mark_of(key: bytes, user_id: int) -> bytes:
    return hmac.digest(key, f"forgotten:{user_id}".encode(), "sha256")


def mark_if_restored(transaction: Transaction, user_id: int) -> None:
    """A later backup may know them by rows that this database never had, and so can't unlink."""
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
        # Entrants are numbered without gaps. Going by way of negatives, no two numbers clash.
        transaction.run(
            "UPDATE entrants SET number = -number WHERE tournament_id = ? AND number > ?", entry
        )
        transaction.run("UPDATE entrants SET number = -number - 1 WHERE number < 0")
