"""Each person's puzzle and puzzle rating, the same on every server."""

from engine.moves import parse_cards, parse_move, written_cards
from engine.places import NO_SERVER
from engine.puzzles.progress import PuzzleProgress
from engine.puzzles.puzzle import Puzzle
from engine.table.table import Person
from storage.database import BaseStore
from storage.players import KEY_OF, note_players
from storage.transaction import Row, Transaction

_COLUMNS = "player_key, depth, cards, step, moves, rating, tried, solved, change, is_retry"
_VALUES = "?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
_THEIRS = f"SELECT {_COLUMNS} FROM puzzlers WHERE player_key = {KEY_OF}"


class PuzzleStore(BaseStore):
    async def of(self, user_id: int) -> PuzzleProgress | None:
        rows = await self._database.read(_THEIRS, (user_id, NO_SERVER))
        return _progress_in(rows[0]) if rows else None

    async def begin(self, person: Person, puzzle: Puzzle) -> PuzzleProgress:
        """Give a first puzzle. If another press got there first, that one's puzzle stays."""

        def insert(transaction: Transaction) -> PuzzleProgress:
            note_players(transaction, NO_SERVER, [person])
            who = person.user_id, NO_SERVER
            [(key,)] = transaction.run(f"SELECT {KEY_OF}", who)
            transaction.run(
                f"INSERT OR IGNORE INTO puzzlers ({_COLUMNS}) VALUES ({_VALUES})",
                _values(PuzzleProgress(key, puzzle)),
            )
            return _progress_in(transaction.run(_THEIRS, who)[0])

        return await self._database.write(insert)

    async def advance(self, progress: PuzzleProgress) -> PuzzleProgress:
        """Stores it unless another press took this step first, and returns what is stored."""

        def update(transaction: Transaction) -> PuzzleProgress:
            transaction.run(
                f"UPDATE puzzlers SET ({_COLUMNS}) = ({_VALUES}) WHERE player_key = ? AND step = ?",
                (*_values(progress), progress.key, progress.step - 1),
            )
            stored = f"SELECT {_COLUMNS} FROM puzzlers WHERE player_key = ?"
            rows = transaction.run(stored, (progress.key,))
            return _progress_in(rows[0]) if rows else progress  # they have just been forgotten

        return await self._database.write(update)


def _values(one: PuzzleProgress) -> tuple[object, ...]:
    depth, top, *piles = one.puzzle
    cards = " ".join(map(written_cards, [(top,), *piles]))
    moves = " ".join(map(str, one.moves))
    record = one.rating, one.tried, one.solved, one.change, one.is_retry
    return one.key, depth, cards, one.step, moves, *record


def _progress_in(row: Row) -> PuzzleProgress:
    (top,), hand, theirs, draw_pile = map(parse_cards, row["cards"].split())
    return PuzzleProgress(
        key=row["player_key"],
        puzzle=Puzzle(row["depth"], top, hand, theirs, draw_pile),
        step=row["step"],
        moves=tuple(map(parse_move, row["moves"].split())),
        rating=row["rating"],
        tried=row["tried"],
        solved=row["solved"],
        change=row["change"],
        is_retry=bool(row["is_retry"]),
    )
