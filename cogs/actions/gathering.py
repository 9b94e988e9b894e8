"""Presses before the deal, on a lobby or a challenge."""

from cogs.delivery.hands import Hands
from cogs.delivery.pings import Pings
from cogs.delivery.reply import Reply
from cogs.delivery.table_messages import TableMessages
from cogs.screens.ids import ButtonId
from engine.refusals import Refusal
from engine.table import lobby
from services.live import LiveTable
from services.seeds import new_seed
from services.tables import Tables


class Gathering:
    def __init__(self, tables: Tables, messages: TableMessages, hands: Hands, pings: Pings) -> None:
        self._tables = tables
        self._messages = messages
        self._hands = hands
        self._pings = pings

    async def join(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        with self._hands.about_to_answer(live, reply.user_id):
            await self._tables.change(live, lobby.join, reply.person)
            await self._hands.send_new(reply, live)

    async def deal(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        deal = lobby.start if press.verb == "start" else lobby.accept
        with self._hands.about_to_answer(live, reply.user_id):
            if await self._tables.change(live, deal, reply.user_id, new_seed):
                self._pings.dealt(live, reply.user_id)
            await self._hands.redraw(reply, live)

    async def leave(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        # A Leave button only ever stood before the deal, so a late press must not cost a game.
        if live.table.phase == "playing":
            raise Refusal("game_has_started")
        leave = lobby.decline if live.table.phase == "challenge" else lobby.leave_lobby
        with self._hands.about_to_answer(live, reply.user_id):
            await self._change(reply, live, leave)

    async def add_house(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        await self._change(reply, live, lobby.add_house)

    async def decline(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        await self._change(reply, live, lobby.decline)

    async def _change(self, reply: Reply, live: LiveTable, transition: lobby.ByUser) -> None:
        """Make a change, and answer by redrawing whichever message was pressed."""
        message = self._messages.of(live)
        with self._messages.about_to_answer(live):
            await self._tables.change(live, transition, reply.user_id)
            if message and reply.pressed_id == message.message_id:
                await message.answer(reply)
            else:
                await self._hands.redraw(reply, live)
