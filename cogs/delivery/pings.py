"""Pings. An edit notifies nobody, so each is a message of its own."""

import asyncio
import logging
from contextlib import suppress

import discord

from cogs.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from cogs.delivery.live_message import LiveMessage
from cogs.delivery.table_messages import TableMessages, pinging
from cogs.screens.notices import deal_ping, turn_ping
from storage.errors import WriteFailed
from tables.background import Job
from tables.clock import TURN_SECONDS
from tables.live import LiveTable

log = logging.getLogger(__name__)


class TurnPing(LiveMessage):
    """A table's reminder, which stands from when its clock calls for one until the next move."""

    def __init__(self, owner: "Pings", live: LiveTable, posted: tuple[int, int] | None) -> None:
        super().__init__(live, owner.messages.background)
        self._owner = owner
        self._message_id = posted[0] if posted else None
        self._step = posted[1] if posted else None

    def dispatch(self, job: Job, what: str) -> None:
        self._owner.messages.budget.ping(job, what)

    def _wanted_step(self) -> int | None:
        game = self.live.view().game if self.live.table.reminded else None
        return game.step if game else None

    @property
    def behind(self) -> bool:
        return self._step != self._wanted_step() and not self._owner.blocked(self.live)

    async def send(self) -> None:
        view, channel = self.live.view(), self._owner.channel(self.live)
        if self._message_id:
            try:
                await channel.get_partial_message(self._message_id).delete()
            except discord.HTTPException as error:
                if classify(error) is Failure.PASSING:
                    raise
            self._message_id = self._step = None
        elif view.table.reminded and view.game and view.game.turn is not None:
            user_id = view.table.seats[view.game.turn].owner_id
            assert user_id is not None
            sent = await channel.send(
                view=turn_ping(view, user_id), allowed_mentions=pinging([user_id])
            )
            self._message_id, self._step = sent.id, view.game.step
        else:
            self._step = None
        with suppress(WriteFailed):
            await self._owner.messages.postings.save_ping(
                view.table.id, self._message_id, self._step
            )

    async def give_up(self, failure: Failure) -> None:
        self._message_id, self._step = None, self._wanted_step()

    def settled(self) -> None:
        self._owner.forget(self.live)


class Pings:
    def __init__(self, messages: TableMessages) -> None:
        self.messages = messages
        self._turn_pings: dict[int, TurnPing] = {}

    def restore(self, live: LiveTable, posted: tuple[int, int]) -> None:
        self._turn_pings[live.table.id] = TurnPing(self, live, posted)

    def changed(self, live: LiveTable) -> None:
        if live.table.reminded and live.table.id not in self._turn_pings:
            self._turn_pings[live.table.id] = TurnPing(self, live, None)
        if ping := self._turn_pings.get(live.table.id):
            ping.wake()

    def dealt(self, live: LiveTable, dealer_id: int) -> None:
        """Tell everyone but whoever dealt that the game is on, for one turn's time."""
        table = live.table
        guests = [user_id for user_id in table.user_ids if user_id != dealer_id]

        async def send() -> None:
            try:
                ping = await self.channel(live).send(
                    view=deal_ping(live.view(), guests), allowed_mentions=pinging(guests)
                )
            except REQUEST_ERRORS as error:
                log.warning("Table %d could not ping its guests: %s", table.id, describe(error))
                return
            asyncio.get_running_loop().call_later(TURN_SECONDS[table.pace], remove, ping.id)

        def remove(message_id: int) -> None:
            if not self.blocked(live):
                self.messages.remove(table.channel_id, message_id)

        if guests and not self.blocked(live):
            self.messages.budget.ping(send, f"Pinging the guests of table {table.id}")

    def forget(self, live: LiveTable) -> None:
        self._turn_pings.pop(live.table.id, None)

    def channel(self, live: LiveTable) -> discord.PartialMessageable:
        return self.messages.client.get_partial_messageable(live.table.channel_id)

    def blocked(self, live: LiveTable) -> bool:
        message = self.messages.of(live)
        return bool(message and message.blocked)
