"""The public message of a table."""

from collections.abc import Callable

import discord

from cogs.delivery.drawing import Drawn
from cogs.delivery.failures import Failure, classify
from cogs.delivery.public_message import PublicMessage, Tools
from services.live import LiveTable
from services.tables import Tables
from storage.messages import MessageStore, StoredMessage


class TableMessage(PublicMessage[LiveTable]):
    def __init__(
        self,
        tools: Tools,
        tables: Tables,
        stored_messages: MessageStore,
        live: LiveTable,
        stored: StoredMessage,
        forget: Callable[[LiveTable], None],
    ) -> None:
        super().__init__(tools, live, live.table.channel_id, stored)
        self._tables = tables
        self._postings = stored_messages
        self._forget = forget
        self._turn: object = None

    async def draw(self, *, with_picture: bool) -> Drawn:
        return await self._tools.drawing.table(self.live.view(), with_picture=with_picture)

    async def store(self, stored: StoredMessage) -> None:
        await self._postings.save(self.live.table.id, stored)

    @property
    def has_a_picture(self) -> bool:
        return self.live.view().game is not None

    def may_move_down(self) -> bool:
        game = self.live.view().game
        turn = game and (game.hand_number, game.turn)
        is_new_turn, self._turn = turn != self._turn, turn
        return is_new_turn and not (self.live.table.kind.solo or self.live.is_over)

    async def send(self) -> None:
        table = self.live.table
        if table.kind.solo and table.ending in ("resigned", "expired", "closed"):
            await self._take_away()
        else:
            await super().send()

    async def _take_away(self) -> None:
        try:
            if self.message_id:
                await self._channel.get_partial_message(self.message_id).delete()
        except discord.HTTPException as error:
            if classify(error) is not Failure.MESSAGE_GONE:
                raise
        self.message_id, self.shown = None, self.live.revision
        await self._save()

    async def give_up(self, failure: Failure) -> None:
        self.blocked = True
        if failure is Failure.CHANNEL_GONE:
            await self._tables.close_all([self.live], "channel_deleted")
        elif failure in (Failure.THREAD_LOCKED, Failure.CANNOT_EDIT):
            self._tables.suspend([self.live], "locked")

    def settled(self) -> None:
        self._forget(self.live)
        super().settled()
