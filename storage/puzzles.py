from storage.database import Database


class PuzzleStore:
    def __init__(self, database: Database) -> None:
        self._database = database
