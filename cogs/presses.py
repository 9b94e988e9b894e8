"""The one listener for every button. It trusts nothing but Discord's word on who pressed."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord
from discord import Interaction
from discord.ext import commands

from cogs import daily, leaving, options, permissions, privacy, standings
from cogs.answering import UNKNOWN, Answering, about_table, person, place, replace_or_tell, tell
from cogs.coach import Coach
from cogs.room import Room
from cogs.screens.ids import Press, parse_press
from cogs.screens.notices import PING
from cogs.screens.options import SERVER
from cogs.screens.parts import Screen
from cogs.screens.rules_text import how_to_play
from engine.cards import Card
from engine.moves import Move, Play, parse_move
from engine.rules import MIN_SEATS
from tables import lobby, play
from tables.live import LiveTable
from tables.seating import AlreadySeated
from tables.service import TableOver
from tables.state import Refusal

Handler = Callable[[Interaction, LiveTable, Press], Awaitable[None]]

TablelessHandler = Callable[[Room, Interaction, Press], Awaitable[None]]

_TABLELESS: dict[str, TablelessHandler] = {
    "board": standings.turn_page,
    "season": standings.new_season,
    "daily": daily.play,
    "run": daily.show_run,
    "share": daily.share,
    "forget": privacy.answer_forget_me,
}

AFTER_THE_END = ("rematch", "solo", "review", "record")


class Presses(commands.Cog):
    def __init__(self, room: Room) -> None:
        self.room = room
        self.tables = room.tables
        self.hands = room.hands
        coach = Coach(room)
        self._handlers: dict[str, Handler] = {
            **dict.fromkeys(("play", "suit", "draw", "pass"), self._move),
            **dict.fromkeys(("refresh", "back"), self._refresh),
            **dict.fromkeys(options.LOBBY_VERBS, partial(options.on_lobby_panel, room)),
            "hand": self._hand,
            "help": self._help,
            "join": self._join,
            "leave": self._leave,
            "house": self._add_house,
            "start": self._deal,
            "accept": self._deal,
            "decline": self._decline,
            "rematch": self._rematch,
            "solo": self._solo,
            "resign": self._resign,
            "end": partial(leaving.end, room),
            "quit": partial(leaving.leave, room),
            "hint": coach.hint,
            "review": coach.review,
            "record": coach.record,
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        async with Answering(interaction):
            guild_id, _ = place(interaction)
            press = parse_press(interaction.custom_id or "")
            if press and (without_table := self._tableless(press)):
                await without_table(self.room, interaction, press)
                return
            live = await self.tables.find(press.table_id) if press else None
            handler = press and self._handlers.get(press.verb)
            if not (press and handler and live) or live.table.guild_id != guild_id:
                raise Refusal(UNKNOWN)
            about_table(interaction, press.table_id)
            self.room.reached(interaction, live)
            pressed = interaction.message
            try:
                await handler(interaction, live, press)
            except AlreadySeated as seated:
                await self.room.offer_resume(interaction, seated)
            finally:
                self.room.messages.changed(live)
                if pressed and not pressed.flags.ephemeral and _is_on_a_live_table(press):
                    self.room.messages.pressed(live, pressed.id)

    def _tableless(self, press: Press) -> TablelessHandler | None:
        if press.table_id == SERVER and press.verb in options.LOBBY_VERBS:
            return options.on_settings
        return _TABLELESS.get(press.verb)

    # On a hand

    async def _move(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        user_id = interaction.user.id
        try:
            move = parse_move(press.argument if press.verb in ("play", "suit") else press.verb)
        except ValueError:
            raise Refusal(UNKNOWN) from None
        self._require_player(interaction, live)
        with self.hands.about_to_answer(live, user_id):
            wild = _wild_awaiting_suit(live, user_id, press.step, move)
            if wild is None:
                with suppress(TableOver):
                    await self.tables.change(live, play.make_move, user_id, press.step, move)
            await self.hands.redraw(interaction, live, wild)

    async def _refresh(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        self._require_player(interaction, live)
        await self.hands.redraw(interaction, live)

    def _require_player(self, interaction: Interaction, live: LiveTable) -> None:
        """A player's own hand is redrawn even after the end, since it then shows the result."""
        if live.table.seat_of(interaction.user.id) is None:
            self.room.require_seat(interaction, live)

    async def _hand(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        await self.room.open_hand(interaction, live)

    async def _help(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        table = live.table
        seats = max(len(table.seats), MIN_SEATS)
        await tell(interaction, how_to_play(table.terms, seats, daily=table.kind == "daily"))

    # Before the deal

    async def _join(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        with self.hands.about_to_answer(live, interaction.user.id):
            await self.tables.change(live, lobby.join, person(interaction.user))
            await self.hands.send_new(interaction, live)

    async def _deal(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        user_id, was_dealt = interaction.user.id, live.table.phase == "playing"
        deal = lobby.start if press.verb == "start" else lobby.accept
        with self.hands.about_to_answer(live, user_id):
            if await self.tables.change(live, deal, user_id) and not was_dealt:
                self.room.pings.dealt(live, user_id)
            await self.hands.send_new(interaction, live)

    async def _leave(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        # A Leave button only ever stood before the deal, so a late press must not cost a game.
        leave = lobby.decline if live.table.phase == "challenge" else lobby.stand_up
        if live.table.phase == "playing":
            raise Refusal("The game has started; use `/eights leave` to give up your seat.")
        with self.hands.about_to_answer(live, interaction.user.id):
            await self._change_table(interaction, live, leave)

    async def _add_house(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        await self._change_table(interaction, live, lobby.add_house)

    async def _decline(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        await self._change_table(interaction, live, lobby.decline)

    async def _change_table(
        self, interaction: Interaction, live: LiveTable, transition: lobby.ByUser
    ) -> None:
        """Make a change, and answer by redrawing whichever message was pressed."""
        message, pressed = self.room.messages.of(live), interaction.message
        with self.room.messages.about_to_answer(live):
            await self.tables.change(live, transition, interaction.user.id)
            if message and pressed and pressed.id == message.message_id:
                await message.answer(interaction)
            else:
                await self.hands.redraw(interaction, live)

    # Endings, and what comes after

    async def _rematch(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        permissions.require_for_a_table(interaction)
        again, is_new = await self.tables.rematch(
            live, person(interaction.user), place(interaction)[1], press.argument or None
        )
        await (self.room.introduce if is_new else self.hands.send_new)(interaction, again)

    async def _solo(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        await self.room.play_house(interaction, lobby.DEFAULT_LEVEL, live.table.preset, None)

    async def _resign(self, interaction: Interaction, live: LiveTable, press: Press) -> None:
        self.room.require_seat(interaction, live)
        if live.table.kind not in ("house", "practice") or press.argument.count(".") not in (0, 2):
            raise Refusal(UNKNOWN)
        await self.tables.change(live, play.leave, interaction.user.id)
        if not press.argument:
            await replace_or_tell(interaction, Screen("You have resigned that game."))
            return
        level, preset, target = press.argument.split(".")
        await self.room.play_house(
            interaction, level, preset, int(target) if target.isdecimal() else None
        )


def _is_on_a_live_table(press: Press) -> bool:
    return press.argument != PING and press.verb not in AFTER_THE_END


def _wild_awaiting_suit(live: LiveTable, user_id: int, step: int, move: Move) -> Card | None:
    if isinstance(move, Play) and move.suit is None:
        game = live.view(user_id).game
        if game and game.step == step and move.card in game.choices.need_suit:
            return move.card
    return None
