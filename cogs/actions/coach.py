"""Presses on Hint, Review and Record."""

import asyncio
from io import BytesIO

import discord

from cogs.actions.playing import require_seat
from cogs.delivery.emojis import CardEmojis
from cogs.delivery.failures import REQUEST_ERRORS
from cogs.delivery.hands import Hands
from cogs.delivery.reply import Reply
from cogs.screens.coaching import review_screen
from cogs.screens.ids import ButtonId
from cogs.screens.language import say
from cogs.screens.parts import Screen, lines
from engine.coach.hint import hint
from engine.refusals import Refusal
from engine.table import play
from services import review as looking_back
from services.live import LiveTable
from services.tables import Tables
from services.worker import Worker
from storage.tables import TableStore


class Coach:
    def __init__(
        self, tables: Tables, store: TableStore, hands: Hands, emojis: CardEmojis, worker: Worker
    ) -> None:
        self._tables = tables
        self._store = store
        self._hands = hands
        self._emojis = emojis
        self._worker = worker
        self._one_review_at_a_time = asyncio.Lock()  # so that reviews can't fill the worker
        self._waiting: set[int] = set()

    async def hint(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        require_seat(reply, live)
        play.require_hints(live.table)
        with self._hands.about_to_answer(live, reply.user_id):
            game, advice = live.view(reply.user_id).game, None
            if game and game.turn == game.seat:
                advice = await self._worker.run(hint, game)
                now = live.view().game
                advice = advice if now and now.step == game.step else None
            await self._hands.redraw(reply, live, advice)

    async def review(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        looking_back.require_day_over(live, self._tables.now())
        looking_back.reviewers_seat(live, reply.user_id)
        if reply.user_id in self._waiting:
            raise Refusal("review_under_way")
        self._waiting.add(reply.user_id)
        try:
            sent = await reply.tell(Screen(say("⏳ The expert is going over your game…")))
            moves = await self._store.moves(live.table.id)
            async with self._one_review_at_a_time:
                review = await looking_back.review_seat(live, reply.user_id, moves, self._worker)
        finally:
            self._waiting.discard(reply.user_id)
        await sent.edit(review_screen(live.table, review, self._emojis.faces_for(reply.user_id)))

    async def record(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        looking_back.require_day_over(live, self._tables.now())
        content = await asyncio.to_thread(looking_back.record_file, live)
        game, name = live.view().game, f"crazy-eights-{live.table.id}.jsonl"
        assert game is not None
        command = " ".join(["crazy-eights", "verify", name, "--fingerprint", game.fingerprint])
        sent = await reply.tell(say("⏳ Fetching the record…"))
        try:
            await sent.edit(
                lines(
                    say(
                        "Every deal and move, and the seed behind the fingerprint. To check it, "
                        "run:"
                    ),
                    f"`{command}`",
                ),
                discord.File(BytesIO(content), name),
            )
        except REQUEST_ERRORS:
            await sent.edit(say("Discord did not take the file; press Record again later."))
