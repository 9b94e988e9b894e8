"""One database file, and the stores that share it."""

import logging
import sqlite3
from pathlib import Path

from filelock import BaseFileLock

from storage.application import CommandStore, claim
from storage.boards import BoardStore
from storage.daily_runs import DailyStore
from storage.database import Database, lock_database
from storage.errors import StorageUnavailable, cannot_use
from storage.game_alerts import GameAlertStore
from storage.messages import MessageStore
from storage.moderation import ModerationStore
from storage.players import PlayerStore
from storage.preferences import PreferenceStore
from storage.puzzles import PuzzleStore
from storage.recaps import RecapStore
from storage.retention import RetentionStore
from storage.saved_rules import SavedRulesStore
from storage.series import SeriesStore
from storage.server_events import ServerEventStore
from storage.servers import ServerStore
from storage.standings import recount
from storage.stats import StatsStore
from storage.strangers import StrangerStore
from storage.tables import TableStore
from storage.tournaments import TournamentStore
from storage.usage import UsageStore

log = logging.getLogger(__name__)


class Store:
    def __init__(self, path: Path) -> None:
        self._lock: BaseFileLock | None = None
        self.database = Database(path)
        self.tables = TableStore(self.database)
        self.tournaments = TournamentStore(self.database)
        self.moderation = ModerationStore(self.database)
        self.preferences = PreferenceStore(self.database)
        self.commands = CommandStore(self.database)
        self.puzzles = PuzzleStore(self.database)
        self.players = PlayerStore(self.database)
        self.messages = MessageStore(self.database)
        self.servers = ServerStore(self.database)
        self.saved_rules = SavedRulesStore(self.database)
        self.boards = BoardStore(self.database, self.servers)
        self.stats = StatsStore(self.database)
        self.daily = DailyStore(self.database)
        self.recaps = RecapStore(self.database)
        self.strangers = StrangerStore(self.database)
        self.series = SeriesStore(self.database)
        self.server_events = ServerEventStore(self.database)
        self.usage = UsageStore(self.database)
        self.game_alerts = GameAlertStore(self.database)
        self.retention = RetentionStore(self.database, self.preferences, self.servers.erased)

    async def open(self, application_id: int = 0, *, adopt: bool = False) -> None:
        """Raises `CannotOpen`, having closed again. A bot gives its `application_id`."""
        path = self.database.path
        self._lock = self._lock or lock_database(path)
        try:
            is_new = not (path.exists() and path.stat().st_size)
            await self.database.open()
            if application_id:
                await claim(self.database, application_id, adopt=adopt)
            await recount(self.database)
            await self.moderation.load()
            await self.preferences.load()
            await self.servers.load()
        except BaseException as error:
            await self.close()
            if isinstance(error, StorageUnavailable | sqlite3.Error):
                raise cannot_use(path, error) from error
            raise
        log.info("Database %s (%s)", path.resolve(), "new" if is_new else "existing")

    async def close(self) -> None:
        await self.database.close()
        lock, self._lock = self._lock, None
        if lock:
            lock.release()
