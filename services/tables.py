"""The one way in to every table, for people, clocks and the house."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from engine.refusals import Refusal, TableOver
from engine.table import endings, lobby, play, requests, timing
from engine.table.kinds import SeatGroup
from engine.table.state import TableState
from engine.table.table import Ending, Person, Table
from services.background import Background, Job
from services.live import LiveTable
from services.seat_claims import Claim, SeatClaims
from services.timers import RETRY_SECONDS, IsConnected, TableTimers, Transition
from services.worker import Worker
from storage.database import WRITE_PATIENCE_SECONDS, write_deadline
from storage.errors import WriteFailed
from storage.tables import TableStore

log = logging.getLogger(__name__)

P = ParamSpec("P")


class Tables:
    def __init__(
        self,
        store: TableStore,
        worker: Worker,
        now: Callable[[], float],
        is_connected: IsConnected,
        house_pause: float,
        is_banned: Callable[[int, int], bool],
    ) -> None:
        self.is_banned = is_banned
        self.now = now
        self._store = store
        self._listeners: list[Callable[[LiveTable], None]] = []
        self._last_id = 0
        self._open: dict[int, LiveTable] = {}
        self._known: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()
        self._claims = SeatClaims()
        self._background = Background()
        self._timers = TableTimers(
            self.change_unless_over, now, house_pause, self._background, worker, is_connected
        )

    def listen(self, listener: Callable[[LiveTable], None]) -> None:
        """It is called after each commit, with the table's lock held."""
        self._listeners.append(listener)

    async def load(self) -> list[LiveTable]:
        """Bring back every open table, suspended, and finished ones that are yet to be shown."""
        self._last_id, alive_at = await self._store.last_id(), await self._store.alive_at()
        loaded = [LiveTable(state) for state in await self._store.unsettled()]
        for live in loaded:
            self._known[live.table.id] = live
            if live.table.phase != "over":
                # A time that is past both now and the deadline can't be when this clock stopped.
                latest = max(self.now(), live.table.deadline or live.table.ends_at or 0)
                self.suspend([live], "offline", since=alive_at if alive_at <= latest else None)
                self._open[live.table.id] = live
                self._claims.restore(live.table)
        await self.close_all([live for live in loaded if live.state.unplayable], "unplayable")
        return loaded

    async def close(self) -> None:
        # A start knows only how long the bot was away, so other waits are made up for now.
        held_up = [live for live in self._open.values() if live.suspensions.keys() - {"offline"}]
        self.suspend(self._open.values(), "offline")
        with suppress(WriteFailed):
            await asyncio.gather(*map(self._give_back, held_up))
        await self._background.close(WRITE_PATIENCE_SECONDS)

    # Finding tables

    async def find(self, table_id: int) -> LiveTable | None:
        """Any table, open or finished."""
        if live := self._known.get(table_id):
            return live
        state = await self._store.get(table_id)
        return state and self._known.setdefault(table_id, LiveTable(state))

    def open_tables(self, where: Callable[[Table], bool] = lambda table: True) -> list[LiveTable]:
        return [live for live in self._open.values() if where(live.table)]

    def in_channel(self, channel_id: int) -> list[LiveTable]:
        """The open tables there. The daily belongs to no channel."""
        return self.open_tables(
            lambda table: table.channel_id == channel_id and table.kind.has_channel
        )

    def seated(self, group: SeatGroup, place_id: int, user_id: int) -> LiveTable | None:
        """A person's table among people in a channel, or their solo game on a server."""
        return self._open.get(self._claims.table_id(Claim(group, place_id, user_id)) or 0)

    def of_person(self, user_id: int, guild_id: int | None = None) -> list[LiveTable]:
        """Someone's open tables on one server, or on all."""
        return self.open_tables(
            lambda table: guild_id in (None, table.guild_id) and user_id in table.user_ids
        )

    # Changing them

    async def open(
        self,
        blank: Table,
        transition: Callable[Concatenate[TableState, float, P], TableState],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> LiveTable:
        """Open a table with the place and rules of `blank`, seated by `transition`."""
        self._last_id += 1
        live = LiveTable(TableState(blank._replace(id=self._last_id, opened_at=self.now())))
        await self.change(live, transition, *args, **kwargs)
        return live

    async def rename(self, guild_id: int, person: Person) -> None:
        """Show a person's newest name at each of their tables on a server."""
        for live in self.open_tables(lambda table: table.guild_id == guild_id):
            if live.table.knows(person.user_id):
                await self.change_unless_over(live, partial(play.rename, person=person))

    async def clear_rules_name(self, guild_id: int, name: str) -> None:
        await self._scrub(
            lambda table: (table.guild_id, table.config.name) == (guild_id, name),
            lobby.clear_rules_name,
            lambda state: lobby.clear_rules_name(state, 0),
        )

    async def forget(self, user_id: int) -> None:
        """Give up all of a person's seats, and drop their name from every table in memory."""
        await self._scrub(
            lambda table: table.knows(user_id),
            partial(play.forget_player, user_id=user_id),
            partial(play.anonymised, user_id=user_id),
        )

    async def _scrub(
        self,
        where: Callable[[Table], bool],
        if_open: Transition,
        if_over: Callable[[TableState], TableState],
    ) -> None:
        """A finished table changes in memory alone, to agree with what the caller deletes."""
        for live in [live for live in self._known.values() if where(live.table)]:
            await self.change_unless_over(live, if_open)
            if live.is_over:
                live.state = if_over(live.state)

    async def change(
        self,
        live: LiveTable,
        transition: Callable[Concatenate[TableState, float, P], TableState],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> bool:
        """Run a transition and commit it. Returns whether anything changed.

        Raises `Refusal` or `WriteFailed`, and then nothing changed, in memory either. Cancelling
        the caller does not cut it short, which would leave memory behind the database.
        """
        return await self._background.uninterrupted(
            self._change(live, lambda state, now: transition(state, now, *args, **kwargs))
        )

    async def change_unless_over(self, live: LiveTable, transition: Transition) -> None:
        with suppress(TableOver):
            await self.change(live, transition)

    async def _change(self, live: LiveTable, transition: Transition) -> bool:
        deadline = write_deadline()
        async with live.locked(deadline):
            before = live.state
            if before.table.phase == "over":
                raise TableOver
            now = self.now()
            after = transition(before, now)
            if after is not before:
                after = requests.grant_requests(before.table, after, now)
            is_alike = (after.table, after.called) == (before.table, before.called)
            if after.game is before.game and is_alike:
                return False
            if not timing.shows_alike(before, after):
                after = after.with_table(revision=before.table.revision + 1)
            table_id = before.table.id
            if after.table.seats != before.table.seats:
                for user_id in set(after.table.user_ids) - set(before.table.user_ids):
                    self.require_not_banned(after.table.guild_id, user_id)
            stored = before if table_id in self._open else None
            with self._claims.changing(stored and stored.table, after.table):
                live.state = await self._store.save(stored, after, deadline)
            self._known[table_id] = self._open[table_id] = live
            if after.table.phase == "over":
                del self._open[table_id]
            self._timers.reset(live)
            for listener in self._listeners:
                listener(live)
            return True

    def require_not_banned(self, guild_id: int, user_id: int) -> None:
        if self.is_banned(guild_id, user_id):
            raise Refusal("banned")

    # While nobody can reach them

    def suspend(
        self, tables: Iterable[LiveTable], why: timing.Suspension, since: float | None = None
    ) -> None:
        for live in tables:
            if not live.suspensions:
                live.stopped_at = self.now() if since is None else since
            live.suspensions[why] = object()
            self._timers.reset(live)

    async def resume(self, tables: Iterable[LiveTable], why: timing.Suspension) -> None:
        """End a suspension. With the last of them, a table gets back the time that they cost."""
        tokens = [(live, live.suspensions[why]) for live in tables if why in live.suspensions]
        for live, token in tokens:
            await self._until_saved(live, partial(self._resume, live, why, token))

    async def _resume(self, live: LiveTable, why: timing.Suspension, token: object) -> None:
        if live.suspensions == {why: token}:
            await self._give_back(live)
        if live.suspensions.get(why) is token:
            del live.suspensions[why]
            self._timers.reset(live)

    async def _give_back(self, live: LiveTable) -> None:
        deadline, stopped_at = live.table.deadline, live.stopped_at

        def give_back(state: TableState, now: float) -> TableState:
            untouched = state.table.deadline == deadline  # by a move, or a second resumption
            return timing.after_outage(state, now, stopped_at) if untouched else state

        await self.change_unless_over(live, give_back)
        live.stopped_at = self.now()

    async def close_all(self, tables: Iterable[LiveTable], ending: Ending) -> None:
        finish = partial(endings.finish, ending=ending)
        for live in tables:
            await self._until_saved(live, partial(self.change_unless_over, live, finish))

    async def _until_saved(self, live: LiveTable, job: Job) -> None:
        try:
            await job()
        except WriteFailed as error:
            log.warning("Table %d is waiting for the database: %s", live.table.id, error)
            again = partial(self._until_saved, live, job)
            self._background.later(RETRY_SECONDS, again, f"A change to table {live.table.id}")
