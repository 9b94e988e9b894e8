"""One database file, and the stores that share it."""

from pathlib import Path

from storage.boards import BoardStore
from storage.counting import recount
from storage.daily import DailyStore
from storage.database import Database
from storage.defaults import DefaultsStore
from storage.postings import PostingStore
from storage.retention import RetentionStore
from storage.seasons import SeasonStore
from storage.stats import StatsStore
from storage.tables import TableStore


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.tables = TableStore(self.database)
        self.postings = PostingStore(self.database)
        self.defaults = DefaultsStore(self.database)
        self.seasons = SeasonStore(self.database)
        self.boards = BoardStore(self.database, self.seasons)
        self.stats = StatsStore(self.database)
        self.daily = DailyStore(self.database)
        self.retention = RetentionStore(self.database)

    async def open(self, now: float) -> None:
        await self.database.open()
        await recount(self.database, now)
