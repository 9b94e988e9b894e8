"""The buttons on a hand, the one that opens it, and More on a result."""

from contextlib import suppress

import discord
from discord.ext import commands

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Step, on_button
from cogs.common.ids import QUESTION, ButtonId
from cogs.common.reply import Reply
from cogs.play.hands import Hands
from cogs.play.loaders import AnyTable, PressedTable, require_seat
from cogs.play.modes import ScreenModes
from cogs.play.moves import move_from_press
from cogs.play.screens.details import details_screen
from cogs.play.screens.hand import advice_in
from cogs.play.screens.move_buttons import PartialPlay
from cogs.play.table_extras import TableExtras
from cogs.play.table_messages import TableMessages
from engine.moves import Move
from engine.refusals import Refusal, TableOver
from engine.table import play
from engine.view import NO_CHOICES
from services.finished_games import finished_game, require_day_over
from services.live import LiveTable


class PlayCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._hands = bot.shared(Hands)
        self._messages = bot.shared(TableMessages)

    async def cog_load(self) -> None:
        await self._messages.restore()
        self.bot.tables.listen(self._hands.changed)
        self.bot.tables.listen(self._messages.changed)
        self.bot.shared(TableExtras).listen(self._hands.extras_changed)
        self.bot.shared(TableExtras).listen(self._messages.resend)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        self._hands.note_newer_message(message)

    @on_button("play", "suit", "draw", "pass", "add", "lay", "group")
    async def move(self, reply: Reply, live: PressedTable, button: ButtonId) -> None:
        """A press on a card, a suit, Draw or Pass. Some only lead to the rest of the choice."""
        _require_player(reply, live)
        user_id, game = reply.user_id, live.view(reply.user_id).game
        # A ban unseats them everywhere but in the daily.
        self.bot.store.moderation.require_not_banned(reply.guild_id, user_id)
        choices = game.choices if game and game.step == button.step else NO_CHOICES
        try:
            choice = move_from_press(button, choices)
        except ValueError:
            raise Refusal("unknown_button") from None
        if isinstance(choice, PartialPlay):
            choice = choice._replace(advice=advice_in(self._hands.overlay(live, user_id)))
        with self._hands.pause_edits(live, user_id):
            if isinstance(choice, Move):
                with suppress(TableOver):
                    if await self.bot.tables.change(
                        live, play.make_move, user_id, button.step, choice
                    ):
                        self.bot.cooldowns.reset_presses(user_id)
            await self._hands.redraw(reply, live, None if isinstance(choice, Move) else choice)

    @on_button("call")
    async def call_last_card(self, reply: Reply, live: PressedTable, step: Step) -> None:
        _require_player(reply, live)
        with self._hands.pause_edits(live, reply.user_id):
            with suppress(TableOver):
                await self.bot.tables.change(live, play.call_last_card, reply.user_id, step)
            await self._hands.redraw(reply, live, self._hands.overlay(live, reply.user_id))

    @on_button("back", "held")
    async def redraw(self, reply: Reply, live: PressedTable) -> None:
        """Back, or a card that can't be played."""
        _require_player(reply, live)
        await self._hands.redraw(reply, live)

    @on_button("refresh")
    async def refresh(self, reply: Reply, live: PressedTable) -> None:
        await self.redraw(reply, live)
        await self._messages.explain_if_blocked(reply, live)

    @on_button("hand")
    async def my_hand(self, reply: Reply, live: PressedTable, pressed_on: str = "") -> None:
        await self._hands.open(reply, live, in_place=pressed_on == QUESTION)
        await self._messages.explain_if_blocked(reply, live)

    @on_button("details")
    async def details(self, reply: Reply, live: AnyTable) -> None:
        require_day_over(live, self.bot.now())
        finished_game(live)  # refuses any other
        view, mode = live.view(reply.user_id), self.bot.shared(ScreenModes).of(live.table)
        await self.bot.card_emojis.send(
            reply.user_id, lambda faces: reply.tell(details_screen(view, faces, mode))
        )


def _require_player(reply: Reply, live: LiveTable) -> None:
    """A player's own hand is redrawn even after the end, since it then shows the result."""
    if live.table.seat_of(reply.user_id) is None:
        require_seat(reply, live)


async def setup(bot: Bot) -> None:
    await bot.add_cog(PlayCog(bot))
