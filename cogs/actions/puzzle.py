"""`/eights puzzle`."""

import secrets
from collections.abc import Awaitable, Callable

from cogs.delivery.emojis import CardEmojis
from cogs.delivery.reply import Reply
from cogs.screens.ids import ButtonId
from cogs.screens.parts import Screen
from cogs.screens.puzzle import AGAIN, NEXT, no_puzzle_screen, puzzle_screen
from engine.cards import Card
from engine.puzzles.progress import FIRST_RATING, PuzzleProgress, depth_for
from engine.puzzles.puzzle import Board, Puzzle, board_after, find
from services.worker import Worker
from storage.puzzles import PuzzleStore

SEED_BITS = 62


class Puzzles:
    def __init__(self, store: PuzzleStore, emojis: CardEmojis, worker: Worker) -> None:
        self._store = store
        self._emojis = emojis
        self._worker = worker

    async def open(self, reply: Reply) -> None:
        progress = await self._store.of(reply.user_id)
        if progress is None:
            progress = await self._store.begin(reply.person, await self._find(FIRST_RATING))
        elif progress.has_counted:
            progress = await self._store.advance(progress.given(await self._find(progress.rating)))
        await self._show(reply.user_id, reply.hand_over, progress)

    async def press(self, reply: Reply, press: ButtonId) -> None:
        """A button that is out of date, and Back, only show how things stand."""
        progress, naming = await self._store.of(reply.user_id), None
        if progress is None:
            await reply.replace_or_tell(no_puzzle_screen())
            return
        if (press.table_id, press.step) == (progress.key, progress.step):
            board = await self._board(progress)
            if changed := await self._changed(progress, board, press.argument):
                progress = await self._store.advance(changed)
            elif board.verdict == "open":
                naming = {str(one): one for one in board.view.choices.need_suit}.get(press.argument)
        await self._show(reply.user_id, reply.replace_or_tell, progress, naming)

    async def _changed(
        self, progress: PuzzleProgress, board: Board, asked: str
    ) -> PuzzleProgress | None:
        if asked == NEXT and progress.has_counted:
            return progress.given(await self._find(progress.rating))
        if asked == AGAIN and board.verdict == "failed":
            return progress.again()
        move = {str(move): move for move in board.view.choices.moves()}.get(asked)
        if move is None or board.verdict != "open":
            return None
        return progress.moved(await self._board(progress._replace(moves=(*board.moves, move))))

    async def _find(self, rating: int) -> Puzzle:
        puzzle = None
        while puzzle is None:
            puzzle = await self._worker.run(find, depth_for(rating), secrets.randbits(SEED_BITS))
        return puzzle

    async def _board(self, progress: PuzzleProgress) -> Board:
        return await self._worker.run(board_after, progress.puzzle, progress.moves)

    async def _show(
        self,
        user_id: int,
        send: Callable[[Screen], Awaitable[object]],
        progress: PuzzleProgress,
        naming: Card | None = None,
    ) -> None:
        board = await self._board(progress)
        await self._emojis.send(
            user_id, lambda faces: send(puzzle_screen(progress, board, faces, naming))
        )
