"""`/eights puzzle`, and its buttons."""

import secrets
from collections.abc import Awaitable, Callable

from discord import app_commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Id, Step, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.puzzles.screens import AGAIN, NEXT, no_puzzle_screen, puzzle_screen
from engine.cards import Card
from engine.puzzles.progress import FIRST_RATING, PuzzleProgress, depth_for
from engine.puzzles.puzzle import Attempt, Puzzle, attempt_after, find

SEED_BITS = 62


class PuzzlesCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._store = bot.store.puzzles

    @app_commands.command(
        description=translated("Solve a puzzle: all cards are face up, and only one move wins")
    )
    @replies(Rate.LOOKUP)
    async def puzzle(self, reply: Reply) -> None:
        await self.open(reply)

    @on_button("puzzles", rate=Rate.LOOKUP)
    async def open(self, reply: Reply) -> None:
        progress = await self._store.of(reply.user_id)
        if progress is None:
            progress = await self._store.begin(reply.person, await self._find(FIRST_RATING))
        elif progress.has_counted:
            progress = await self._store.advance(progress.given(await self._find(progress.rating)))
        await self._show(reply.user_id, reply.tell_and_keep, progress)

    @on_button("puzzle", rate=Rate.LOOKUP)
    async def press(self, reply: Reply, player_key: Id, step: Step, asked: str = "") -> None:
        """A button that is out of date, and Back, only show how things stand."""
        progress, wild = await self._store.of(reply.user_id), None
        if progress is None:
            await reply.replace_or_tell(no_puzzle_screen())
            return
        if (player_key, step) == (progress.key, progress.step):
            attempt = await self._attempt(progress)
            if changed := await self._changed(progress, attempt, asked):
                progress = await self._store.advance(changed)
            elif attempt.verdict == "open":
                wild = {str(one): one for one in attempt.view.choices.need_suit}.get(asked)
        await self._show(reply.user_id, reply.replace_or_tell, progress, wild)

    async def _changed(
        self, progress: PuzzleProgress, attempt: Attempt, asked: str
    ) -> PuzzleProgress | None:
        if asked == NEXT and progress.has_counted:
            return progress.given(await self._find(progress.rating))
        if asked == AGAIN and attempt.verdict == "failed":
            return progress.again()
        move = {str(move): move for move in attempt.view.choices.moves()}.get(asked)
        if move is None or attempt.verdict != "open":
            return None
        return progress.moved(await self._attempt(progress._replace(moves=(*attempt.moves, move))))

    async def _find(self, rating: int) -> Puzzle:
        puzzle = None
        while puzzle is None:
            puzzle = await self.bot.worker.run(find, depth_for(rating), secrets.randbits(SEED_BITS))
        return puzzle

    async def _attempt(self, progress: PuzzleProgress) -> Attempt:
        return await self.bot.worker.run(attempt_after, progress.puzzle, progress.moves)

    async def _show(
        self,
        user_id: int,
        send: Callable[[Screen], Awaitable[object]],
        progress: PuzzleProgress,
        wild: Card | None = None,
    ) -> None:
        attempt = await self._attempt(progress)
        await self.bot.card_emojis.send(
            user_id, lambda faces: send(puzzle_screen(progress, attempt, faces, wild))
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(PuzzlesCog(bot))
