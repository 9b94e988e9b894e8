"""Pings. An edit notifies nobody, so each is a message of its own."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from cogs.common.delivery.live_message import LiveMessage
from cogs.common.ui.parts import Ping
from cogs.pings.screens import ByLanguage, deal_ping, turn_ping
from cogs.play import Hands, TableMessages
from engine.table.config import TURN_SECONDS
from engine.table.forced_moves import forced_move
from services.background import Job
from services.live import LiveTable
from storage.errors import StorageUnavailable
from storage.messages import DealPing

log = logging.getLogger(__name__)

ANSWER_SECONDS = 3  # by when the press that calls for a ping has yielded its token


class TurnPing(LiveMessage[LiveTable]):
    """A table's reminder, which stands from when its clock calls for one until the next move."""

    def __init__(self, owner: "Pings", live: LiveTable, posted: tuple[int, int] | None) -> None:
        super().__init__(live, owner.background)
        self._owner = owner
        self._message_id = posted[0] if posted else None
        self._step = posted[1] if posted else None

    def dispatch(self, job: Job, what: str) -> None:
        self._owner.channels.limiter.urgent(job, what, self.live.table.channel_id)

    @property
    def behind(self) -> bool:
        is_blocked = self._owner.is_blocked(self.live.table.channel_id)
        return self._step != self._owner.wanted(self.live) and not is_blocked

    async def send(self) -> None:
        view, channel_id = self.live.view(), self.live.channel_id
        wanted = self._owner.wanted(self.live)
        if self._message_id:
            try:
                await self._owner.channels.delete(channel_id, self._message_id)
            except discord.HTTPException as error:
                if classify(error) is Failure.PASSING:
                    raise
            self._message_id = self._step = None
        elif not self._owner.channels.can_ping(channel_id):
            self._step = wanted
        elif wanted is not None and view.game and view.game.turn is not None:
            user_id = view.table.seats[view.game.turn].owner_id or 0
            language = self._owner.languages.of_person(user_id)
            ping = partial(turn_ping, view, view.game.turn)
            self._message_id = await self._owner.channels.send(
                channel_id, language, ping, [user_id]
            )
            self._step = wanted
        else:
            self._step = None
        with suppress(StorageUnavailable):
            await self._owner.store.save_ping(view.table.id, self._message_id, self._step)

    async def give_up(self, failure: Failure) -> None:
        self._message_id, self._step = None, self._owner.wanted(self.live)

    def settled(self) -> None:
        self._owner.forget(self.live)


class Pings:
    def __init__(self, bot: Bot) -> None:
        self.languages = bot.languages
        self.channels = bot.channels
        self.store = bot.store.messages
        self.background = bot.background
        self.is_blocked = bot.shared(TableMessages).is_blocked
        self._hands = bot.shared(Hands)
        self._preferences = bot.store.preferences
        self._tables = bot.tables
        self._now = bot.now
        self._turn_pings: dict[int, TurnPing] = {}
        self._deal_pings: dict[int, tuple[DealPing, asyncio.TimerHandle]] = {}

    async def restore(self) -> None:
        """Pick up the pings of the last run."""
        for table_id, posted in (await self.store.pings()).items():
            if live := await self._tables.find(table_id):
                self._turn_pings[table_id] = TurnPing(self, live, posted)
                self.changed(live)
        for live in self._tables.open_tables():
            self.changed(live)
        for ping in await self.store.deal_pings():
            self._remove_later(ping)

    def changed(self, live: LiveTable) -> None:
        if live.table.id not in self._turn_pings and self.wanted(live) is not None:
            self._turn_pings[live.table.id] = TurnPing(self, live, None)
        if ping := self._turn_pings.get(live.table.id):
            ping.wake()
        if live.table.phase == "over" and live.table.id in self._deal_pings:
            self.background.spawn(self._remove(live.table.id), "Removing a ping")

    def wanted(self, live: LiveTable) -> int | None:
        """A number for the ping that should stand now, if any should."""
        table = live.table
        has_pings = table.kind.has_clock and table.kind.has_channel
        game = live.view().game if has_pings and not table.is_paused else None
        if live.is_over or game is None or game.turn is None or not table.seats[game.turn].attended:
            return None
        match self._preferences.of(table.seats[game.turn].owner_id or 0).pings:
            case "at_once":  # once for the whole turn, however many cards are drawn in it
                is_forced = forced_move(table, live.state.turn_view)
                return None if is_forced else game.hand_number << 20 | game.turns
            case "usual" if table.reminded:
                return game.step
        return None

    def forget(self, live: LiveTable) -> None:
        self._turn_pings.pop(live.table.id, None)

    def dealt(self, live: LiveTable, dealer_id: int) -> None:
        """Tell those who may have looked away that the game is on."""
        table = live.table
        self.background.spawn(self._remove(table.id), "Removing a ping")  # its call for players
        guests = self._preferences.pingable(
            one
            for one in table.user_ids
            if one != dealer_id and not self._hands.is_watching(live, one)
        )
        ping = partial(deal_ping, live.view())
        self.announce(live, guests, ping, TURN_SECONDS[table.pace])

    def announce(
        self,
        live: LiveTable,
        user_ids: Sequence[int],
        draw: Callable[[ByLanguage], Ping],
        seconds: float,
    ) -> None:
        """A ping that stands for so many seconds, or until the table's next one or its end."""
        table = live.table

        async def send() -> None:
            readers = self.languages.grouped(user_ids)
            language = self.languages.shared_by(readers, table.guild_id)
            ping = partial(draw, readers)
            try:
                sent_id = await self.channels.send(table.channel_id, language, ping, user_ids)
            except REQUEST_ERRORS as error:
                log.warning("Table %d could not ping its guests: %s", table.id, describe(error))
                return
            await self._remove(table.id)
            posted = DealPing(sent_id, table.channel_id, table.id, self._now() + seconds)
            with suppress(StorageUnavailable):
                await self.store.save_deal_ping(posted)
            self._remove_later(posted)
            self.changed(live)

        async def send_if_possible() -> None:
            if self.channels.can_ping(table.channel_id) and not live.is_over:
                await send()

        if not user_ids or self.is_blocked(table.channel_id):
            return
        if self.channels.can_ping(table.channel_id):
            self.channels.limiter.urgent(send, f"Pinging {live}", table.channel_id)
        else:
            self.background.later(ANSWER_SECONDS, send_if_possible, f"Pinging {live}")

    def _remove_later(self, ping: DealPing) -> None:
        delay, remove = max(0, ping.remove_at - self._now()), partial(self._remove, ping.table_id)
        timer = self.background.later(delay, remove, "Removing a ping")
        self._deal_pings[ping.table_id] = ping, timer

    async def _remove(self, table_id: int) -> None:
        if table_id not in self._deal_pings:
            return
        ping, timer = self._deal_pings.pop(table_id)
        timer.cancel()
        if not self.is_blocked(ping.channel_id):
            self.channels.remove(ping.channel_id, ping.id)
        with suppress(StorageUnavailable):
            await self.store.drop_deal_ping(ping)
