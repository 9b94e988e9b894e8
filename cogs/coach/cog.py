"""Hint and Review."""

import asyncio
from functools import partial

from cogs.coach.screens import hint_line, review_screen
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n import say
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.common.ui.parts import Screen
from cogs.play import Advice, AnyTable, Hands, PressedTable, require_seat
from engine.coach.hint import hint
from engine.table import play
from services.finished_games import require_day_over, review_seat, reviewers_seat


class CoachCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._one_review_at_a_time = asyncio.Lock()  # so that reviews can't fill the worker
        self._waiting: set[int] = set()

    @on_button("hint", rate=Rate.LOOKUP)
    async def give_a_hint(self, reply: Reply, live: PressedTable) -> None:
        require_seat(reply, live)
        play.require_hints(live.table)
        hands, game, advice = self.bot.shared(Hands), live.view(reply.user_id).game, None
        with hands.pause_edits(live, reply.user_id):
            if game and game.turn == game.seat:
                found = await self.bot.worker.run(hint, game)
                if found and (now := live.view().game) and now.step == game.step:
                    advice = Advice(partial(hint_line, live.table, found))
            await hands.redraw(reply, live, advice)

    @on_button("review", rate=Rate.LOOKUP)
    async def review(self, reply: Reply, live: AnyTable) -> None:
        require_day_over(live, self.bot.now())
        reviewers_seat(live, reply.user_id)  # refuses anyone else
        if reply.user_id in self._waiting:
            raise UserError(say("Your review is on its way! Give it a few seconds."))
        self._waiting.add(reply.user_id)
        try:
            sent = await reply.tell(Screen(say("⏳ The expert is going over your game…")))
            moves = await self.bot.store.tables.moves(live.table.id)
            async with self._one_review_at_a_time:
                review = await review_seat(live, reply.user_id, moves, self.bot.worker)
        finally:
            self._waiting.discard(reply.user_id)
        faces = self.bot.card_emojis.faces_for(reply.user_id)
        await sent.edit(review_screen(live.table, review, faces))


async def setup(bot: Bot) -> None:
    await bot.add_cog(CoachCog(bot))
