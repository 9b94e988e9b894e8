"""One database file, and the stores that share it."""

from pathlib import Path

from storage.boards import BoardStore
from storage.database import Database
from storage.defaults import DefaultsStore
from storage.postings import PostingStore
from storage.tables import TableStore


class Store:
    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.tables = TableStore(self.database)
        self.postings = PostingStore(self.database)
        self.defaults = DefaultsStore(self.database)
        self.boards = BoardStore(self.database)
