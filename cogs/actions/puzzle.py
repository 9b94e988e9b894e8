"""`/eights puzzle`."""

import secrets
from collections.abc import Awaitable, Callable

from cogs.delivery.emojis import CardEmojis
from cogs.delivery.reply import Reply
from cogs.screens.ids import Press
from cogs.screens.parts import Screen
from cogs.screens.puzzle import AGAIN, NEXT, no_puzzle_screen, puzzle_screen
from engine.cards import Card
from engine.puzzles.progress import FIRST_RATING, Puzzler, depth_for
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
        puzzler = await self._store.of(reply.user_id)
        if puzzler is None:
            puzzler = await self._store.begin(reply.person, await self._find(FIRST_RATING))
        elif puzzler.has_counted:
            puzzler = await self._store.advance(puzzler.given(await self._find(puzzler.rating)))
        await self._show(reply.user_id, reply.hand_over, puzzler)

    async def press(self, reply: Reply, press: Press) -> None:
        """A button that is out of date, and Back, only show how things stand."""
        puzzler, naming = await self._store.of(reply.user_id), None
        if puzzler is None:
            await reply.replace_or_tell(no_puzzle_screen())
            return
        if (press.table_id, press.step) == (puzzler.key, puzzler.step):
            board = await self._board(puzzler)
            if changed := await self._changed(puzzler, board, press.argument):
                puzzler = await self._store.advance(changed)
            elif board.verdict == "open":
                naming = {str(one): one for one in board.view.choices.need_suit}.get(press.argument)
        await self._show(reply.user_id, reply.replace_or_tell, puzzler, naming)

    async def _changed(self, puzzler: Puzzler, board: Board, asked: str) -> Puzzler | None:
        if asked == NEXT and puzzler.has_counted:
            return puzzler.given(await self._find(puzzler.rating))
        if asked == AGAIN and board.verdict == "failed":
            return puzzler.again()
        move = {str(move): move for move in board.view.choices.moves()}.get(asked)
        if move is None or board.verdict != "open":
            return None
        return puzzler.moved(await self._board(puzzler._replace(moves=(*board.moves, move))))

    async def _find(self, rating: int) -> Puzzle:
        puzzle = None
        while puzzle is None:
            puzzle = await self._worker.run(find, depth_for(rating), secrets.randbits(SEED_BITS))
        return puzzle

    async def _board(self, puzzler: Puzzler) -> Board:
        return await self._worker.run(board_after, puzzler.puzzle, puzzler.moves)

    async def _show(
        self,
        user_id: int,
        send: Callable[[Screen], Awaitable[object]],
        puzzler: Puzzler,
        naming: Card | None = None,
    ) -> None:
        board = await self._board(puzzler)
        await self._emojis.send(
            user_id, lambda faces: send(puzzle_screen(puzzler, board, faces, naming))
        )
