"""Deletes data: of forgotten people, of servers that removed the bot, and whatever has expired."""

import asyncio
import json
from collections.abc import Callable, Collection

from engine.periods import DAY_SECONDS, day_of
from engine.places import is_server
from storage.copies import copies_of, delete_copy, forget_in_copies, unfinished_copies_of
from storage.daily_runs import mark_tries
from storage.database import Database
from storage.errors import StorageUnavailable
from storage.forgetting import mark_if_restored, unlink
from storage.preferences import PreferenceStore
from storage.transaction import Row, Transaction

KEPT_AFTER_REMOVAL_SECONDS = 30 * DAY_SECONDS
# Discord never says when an app with no bot user is removed, so only long disuse can show it.
KEPT_UNUSED_SECONDS = 365 * DAY_SECONDS
CHAT_KEPT_UNUSED_SECONDS = 90 * DAY_SECONDS
COPIES_KEPT_SECONDS = 14 * DAY_SECONDS
BATCH = 500  # rows to a transaction, so that a move never waits long behind one
TABLES_A_BATCH = 20  # each takes hundreds of moves with it

_THEIR_PLAYERS = "player_key IN (SELECT key FROM players WHERE guild_id = :guild)"
_THEIRS = "guild_id = :guild"
_ERASE_AT = f"""noticed_at + CASE WHEN guild_id < 0 THEN {CHAT_KEPT_UNUSED_SECONDS}
    WHEN commands_only THEN {KEPT_UNUSED_SECONDS} ELSE {KEPT_AFTER_REMOVAL_SECONDS} END"""
# Each SQL table, its primary key, and the condition for one server's rows.
# Seats, moves and scores go with their tables.
_SERVER_DATA = (
    ("results", "sequence", _THEIRS),
    ("tables", "id", _THEIRS),
    ("tournaments", "id", _THEIRS),
    ("series", "id", _THEIRS),
    ("given_roles", "series_id", _THEIRS),
    ("server_events", "tournament_id", _THEIRS),
    ("threads", "id", _THEIRS),
    ("bars", "mark", _THEIRS),
    ("server_settings", "guild_id", _THEIRS),
    ("server_languages", "guild_id", _THEIRS),
    ("recaps", "guild_id", _THEIRS),
    ("welcomes", "guild_id", _THEIRS),
    ("rating_changes", "player_key, day, sequence", _THEIR_PLAYERS),
    ("ratings", "guild_id, season, player_key", _THEIRS),
    ("standings", "guild_id, period, division, player_key", _THEIRS),
    ("daily_runs", "guild_id, day, player_key", _THEIRS),
    ("daily_seeds", "guild_id, day, deal", _THEIRS),
    ("seasons", "guild_id, number", _THEIRS),
    ("saved_rules", "id", _THEIRS),
    ("players", "key", _THEIRS),
    ("server_defaults", "guild_id", _THEIRS),
    ("recounts", "guild_id", _THEIRS),
    ("departures", "guild_id", _THEIRS),
)


class RetentionStore:
    def __init__(
        self, database: Database, preferences: PreferenceStore, erased: Callable[[int], None]
    ) -> None:
        self._database = database
        self._preferences = preferences
        self._erased = erased

    async def forget(self, user_id: int, now: float) -> None:
        def work(transaction: Transaction) -> None:
            mark_tries(transaction, user_id, day_of(now))
            mark_if_restored(transaction, user_id)
            unlink(transaction, user_id)

        await self._database.write(work)

    async def erase_traces(self, user_id: int) -> None:
        """Erase them from the WAL and the bot's copies, or raise `StorageUnavailable`."""
        is_empty = await self._database.truncate_wal()
        await asyncio.to_thread(forget_in_copies, self._database.path, user_id)
        if not (is_empty or await self._database.truncate_wal()):
            raise StorageUnavailable("a reader of the database keeps its log from being emptied")
        # Last, as a backup that is still reading has been waited for by now.
        for copy in await asyncio.to_thread(unfinished_copies_of, self._database.path):
            await asyncio.to_thread(delete_copy, copy)

    async def servers(self) -> set[int]:
        """The ids of the servers that have any stored data."""
        tables = (
            *("players", "server_defaults", "server_settings", "bars", "threads", "series"),
            *("seasons", "daily_seeds", "departures", "recaps", "server_languages", "welcomes"),
            *("given_roles", "server_events"),
        )
        rows = await self._database.read(
            " UNION ".join(f"SELECT guild_id FROM {one}" for one in tables)
        )
        return {guild_id for (guild_id,) in rows if is_server(guild_id)}

    async def note_presence(
        self, present: Collection[int], gone: Collection[int], now: float
    ) -> None:
        def note(transaction: Transaction) -> None:
            transaction.run(
                "DELETE FROM departures WHERE guild_id IN (SELECT value FROM json_each(?))",
                (json.dumps(list(present)),),
            )
            transaction.run_many(
                "INSERT OR IGNORE INTO departures (guild_id, noticed_at) VALUES (?, ?)",
                [(guild_id, now) for guild_id in gone],
            )

        await self._database.write(note)

    async def note_use_without_the_bot(self, guild_id: int, now: float) -> None:
        await self._database.execute(
            "REPLACE INTO departures (guild_id, noticed_at, commands_only) VALUES (?, ?, 1)",
            (guild_id, now),
        )

    async def next_erasure(self) -> float | None:
        [(erase_at,)] = await self._database.read(f"SELECT MIN({_ERASE_AT}) FROM departures")
        return None if erase_at is None else float(erase_at)

    async def sweep(self, now: float) -> None:
        await self._delete("daily_tries", "day, mark", "day < :today", {"today": day_of(now)})
        for (guild_id,) in await self._database.read(
            f"SELECT guild_id FROM departures WHERE {_ERASE_AT} <= ?", (now,)
        ):
            self._erased(guild_id)
            for table, key, theirs in _SERVER_DATA:
                # It stops if the server brings the bot back.
                still_gone = f"{theirs} AND :guild IN (SELECT guild_id FROM departures)"
                await self._delete(table, key, still_gone, {"guild": guild_id})
        await self._preferences.drop_unneeded()
        await self._database.truncate_wal()

    async def delete_old_copies(self, now: float) -> None:
        """Ages are kept in the database, because forgetting someone changes a file's own time."""
        path = self._database.path
        found = await asyncio.to_thread(lambda: copies_of(path) + unfinished_copies_of(path))
        copies = {str(copy.relative_to(path.resolve().parent)): copy for copy in found}

        def note(transaction: Transaction) -> list[Row]:
            transaction.run(
                "DELETE FROM copies WHERE name NOT IN (SELECT value FROM json_each(?))",
                (json.dumps(list(copies)),),
            )
            transaction.run_many(
                "INSERT OR IGNORE INTO copies VALUES (?, ?)", [(name, now) for name in copies]
            )
            return transaction.run(
                "SELECT name FROM copies WHERE noticed_at <= ?", (now - COPIES_KEPT_SECONDS,)
            )

        for (name,) in await self._database.write(note):
            await asyncio.to_thread(delete_copy, copies[name])

    async def _delete(self, table: str, key: str, condition: str, values: dict[str, int]) -> None:
        batch = min(BATCH, TABLES_A_BATCH) if table == "tables" else BATCH
        some = f"SELECT {key} FROM {table} WHERE {condition} LIMIT {batch}"
        while await self._database.read(some, values):
            await self._database.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", values)
