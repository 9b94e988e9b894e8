"""Presses on Hint, Review and Record."""

import asyncio
from io import BytesIO

import discord
from discord import Interaction

from cogs.room import Room
from cogs.screens.coaching import review_screen
from cogs.screens.hand import HintQuestion
from cogs.screens.ids import Press
from cogs.screens.notices import AGREED
from cogs.screens.parts import Screen
from engine.house.coach_hint import hint
from tables import looking_back, play
from tables.live import LiveTable
from tables.state import Refusal


class Coach:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._one_review_at_a_time = asyncio.Lock()  # so that reviews can't take every thread
        self._waiting: set[int] = set()

    async def hint(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        user_id, hands = interaction.user.id, self.room.hands
        self.room.require_seat(interaction, live)
        play.require_hints(live.table)
        with hands.about_to_answer(live, user_id):
            if live.table.kind != "practice":
                if press.argument != AGREED:
                    await hands.redraw(interaction, live, HintQuestion())
                    return
                await self.room.tables.change(live, play.start_practice, user_id, press.step)
            game, advice = live.view(user_id).game, None
            if game and game.turn == game.seat and live.table.kind == "practice":
                advice = await asyncio.to_thread(hint, game)
                now = live.view().game
                advice = advice if now and now.step == game.step else None
            await hands.redraw(interaction, live, advice)

    async def review(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        user_id = interaction.user.id
        looking_back.require_day_over(live, self.room.tables.now())
        seat = looking_back.reviewers_seat(live, user_id)
        if user_id in self._waiting:
            raise Refusal("Your review is on its way; give it a few seconds.")
        self._waiting.add(user_id)
        try:
            waiting = Screen("⏳ The expert is going over your game…")
            await interaction.response.send_message(view=waiting, ephemeral=True)
            stored = await self.room.store.tables.get(live.table.id)
            assert stored is not None
            async with self._one_review_at_a_time:
                review = await asyncio.to_thread(looking_back.review_seat, live, seat, stored.moves)
        finally:
            self._waiting.discard(user_id)
        screen = review_screen(live.table, review, self.room.emojis.faces)
        await interaction.edit_original_response(view=screen)

    async def record(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        looking_back.require_day_over(live, self.room.tables.now())
        content = await asyncio.to_thread(looking_back.record_file, live)
        game, name = live.view().game, f"crazy-eights-{live.table.id}.jsonl"
        assert game is not None
        await interaction.response.send_message(
            "Every deal and move, and the seed behind the fingerprint. To check it, run:\n"
            f"`crazy-eights verify {name} --fingerprint {game.fingerprint}`",
            file=discord.File(BytesIO(content), name),
            ephemeral=True,
        )
