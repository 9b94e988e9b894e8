"""The one way in to every table, for people, clocks and the house."""

import asyncio
import logging
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from engine.refusals import TableOver
from engine.table import endings, lobby, play, requests, sitting_in, timing
from engine.table.kinds import SeatGroup
from engine.table.state import TableState
from engine.table.table import Ending, Person, Table
from services.background import Background, Job
from services.live import LiveTable
from services.seat_claims import Claim, SeatClaims
from services.table_index import TableIndex
from services.timers import RETRY_SECONDS, IsConnected, TableTimers, Transition
from services.worker import Worker
from storage.database import WRITE_PATIENCE_SECONDS, write_deadline
from storage.errors import StorageUnavailable
from storage.store import Store

log = logging.getLogger(__name__)

P = ParamSpec("P")


class Tables:
    def __init__(
        self,
        store: Store,
        worker: Worker,
        now: Callable[[], float],
        is_connected: IsConnected,
        house_pause: float,
    ) -> None:
        self.closed_at = math.inf  # when `close` stopped every clock
        self._now = now
        self._store = store.tables
        self._moderation = store.moderation
        self._preferences = store.preferences
        self._listeners: list[Callable[[LiveTable], None]] = []
        self._last_id = 0
        self._open: dict[int, LiveTable] = {}
        self._known: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()
        self._index = TableIndex()
        self._claims = SeatClaims()
        self._background = Background()
        self._timers = TableTimers(
            self.change_unless_over, now, house_pause, self._background, worker, is_connected
        )

    def listen(self, listener: Callable[[LiveTable], None]) -> None:
        """It is called after each commit, with the table's lock held."""
        self._listeners.append(listener)

    async def load(self) -> None:
        """Bring back every open table. Each stays suspended until its shard is connected."""
        self._last_id, alive_at = await self._store.last_id(), await self._store.alive_at()
        for live in map(LiveTable, await self._store.all_open()):
            live.state = live.state.with_table(auto_movers=self._auto_movers(live.table))
            # A stored time that is later than both now and the deadline must be wrong.
            latest = max(self._now(), live.table.deadline or live.table.ends_at or 0)
            self.suspend([live], "offline", since=alive_at if alive_at <= latest else None)
            self._known[live.table.id] = self._open[live.table.id] = live
            self._index.update(live, None)
            self._claims.restore(live.table)
        await self.close_all([x for x in self.open_tables() if x.state.unplayable], "unplayable")

    async def close(self) -> None:
        self.closed_at = self._now()
        # The next start restores only the downtime. A table that is already suspended for another
        # reason gets that lost time back now.
        held_up = [live for live in self._open.values() if live.suspensions.keys() - {"offline"}]
        self.suspend(self._open.values(), "offline")
        with suppress(StorageUnavailable):
            await asyncio.gather(*map(self._restore_lost_time, held_up))
        await self._background.close(WRITE_PATIENCE_SECONDS)

    # Finding tables

    async def find(self, table_id: int) -> LiveTable | None:
        """Any table, open or finished."""
        if live := self._known.get(table_id):
            return live
        state = await self._store.get(table_id)
        return state and self._known.setdefault(table_id, LiveTable(state))

    def in_memory(self, table_id: int) -> LiveTable | None:
        """A finished table stays there for as long as a message follows it."""
        return self._known.get(table_id)

    def open_tables(self) -> list[LiveTable]:
        return list(self._open.values())

    def on_server(self, guild_id: int) -> list[LiveTable]:
        return self._index.get(("server", guild_id))

    def in_channel(self, channel_id: int) -> list[LiveTable]:
        """The open tables there. The daily belongs to no channel."""
        return self._index.get(("channel", channel_id))

    def in_tournament(self, tournament_id: int) -> list[LiveTable]:
        return self._index.get(("tournament", tournament_id))

    def rematch_of(self, table_id: int) -> LiveTable | None:
        return next(iter(self._index.get(("rematch", table_id))), None)

    def seated(self, group: SeatGroup, place_id: int, user_id: int) -> LiveTable | None:
        """A person's table among people in a channel, or their solo game on a server."""
        return self._open.get(self._claims.table_id(Claim(group, place_id, user_id)) or 0)

    def of_person(self, user_id: int, guild_id: int | None = None) -> list[LiveTable]:
        """Someone's open tables on one server, or on all."""
        return [
            live
            for live in self._index.get(("person", user_id))
            if guild_id in (None, live.table.guild_id) and user_id in live.table.user_ids
        ]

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
        live = LiveTable(TableState(blank._replace(id=self._last_id, opened_at=self._now())))
        await self.change(live, transition, *args, **kwargs)
        return live

    async def rename(self, guild_id: int, person: Person) -> None:
        """Show a person's newest name at each of their tables on a server."""
        for live in self._index.get(("person", person.user_id)):
            if live.table.guild_id == guild_id:
                await self.change_unless_over(live, partial(play.rename, person=person))
        # A rematch copies its people from a finished table, and would store the old name again.
        for live in self._known.values():
            if live.guild_id == guild_id and live.is_over and live.table.knows(person.user_id):
                live.state = play.rename(live.state, self._now(), person)

    async def stop_waiting(self, live: LiveTable, user_id: int) -> None:
        """Give up a place in the next game, even if this one is over."""
        await self.change_unless_over(live, partial(sitting_in.stop_waiting, user_id=user_id))
        if user_id in live.table.noted("rematch"):
            await self._store.drop_waiting(live.table, user_id)
            live.state = sitting_in.stop_waiting(live.state, self._now(), user_id)

    async def clear_rules_name(self, guild_id: int, name: str) -> None:
        await self._change_everywhere(
            lambda table: (table.guild_id, table.config.name) == (guild_id, name),
            lobby.clear_rules_name,
            lambda state: lobby.clear_rules_name(state, 0),
        )

    async def forget(self, user_id: int) -> None:
        """Give up all of a person's seats, and drop their name from every table in memory."""
        await self._change_everywhere(
            lambda table: table.knows(user_id),
            partial(play.forget_player, user_id=user_id),
            partial(play.anonymised, user_id=user_id),
        )

    async def _change_everywhere(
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

        Raises `Refusal` or `StorageUnavailable`, and then nothing changed, in memory either.
        Cancelling the caller does not cut it short, which would leave memory behind the database.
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
            now = self._now()
            after = transition(before, now)
            if after is not before:
                after = requests.grant_requests(before.table, after, now)
            if (movers := self._auto_movers(after.table)) != after.table.auto_movers:
                after = after.with_table(auto_movers=movers)
            is_alike = (after.table, after.called) == (before.table, before.called)
            if after.game is before.game and is_alike:
                return False
            if not timing.looks_the_same(before, after):
                after = after.with_table(revision=before.table.revision + 1)
            table_id = before.table.id
            if after.table.seats != before.table.seats:
                for user_id in set(after.table.user_ids) - set(before.table.user_ids):
                    self._moderation.require_not_banned(after.table.guild_id, user_id)
            stored = before if table_id in self._open else None
            with self._claims.changing(stored and stored.table, after.table):
                live.state = await self._store.save(stored, after, deadline)
            self._known[table_id] = self._open[table_id] = live
            if after.table.phase == "over":
                del self._open[table_id]
            self._index.update(live, stored and stored.table)
            self._timers.reset(live)
            for listener in self._listeners:
                listener(live)
            return True

    def _auto_movers(self, table: Table) -> frozenset[int]:
        of = self._preferences.of
        return frozenset(one for one in table.user_ids if of(one).only_move == "auto")

    async def apply_preferences(self, user_id: int) -> None:
        """Any change to a table reads its players' preferences, even a change of nothing."""
        for live in self.of_person(user_id):
            await self.change_unless_over(live, lambda state, now: state)

    # While nobody can reach them

    def suspend(
        self, tables: Iterable[LiveTable], why: timing.Suspension, since: float | None = None
    ) -> None:
        for live in tables:
            if not live.suspensions:
                live.stopped_at = self._now() if since is None else since
            live.suspensions[why] = object()
            self._timers.reset(live)

    async def resume(self, tables: Iterable[LiveTable], why: timing.Suspension) -> None:
        """End a suspension. With the last of them, a table gets back the time that they cost."""
        tokens = [(live, live.suspensions[why]) for live in tables if why in live.suspensions]
        for live, token in tokens:
            await self._until_saved(live, partial(self._resume, live, why, token))

    async def _resume(self, live: LiveTable, why: timing.Suspension, token: object) -> None:
        others = live.suspensions.keys() - {why}
        # A game that nobody can see is given up after a while, but not while the bot was down.
        alarm = timing.next_alarm(live.state, others)
        would_expire = alarm and alarm.action == "expire" and (alarm.at or 0) <= self._now()
        is_lost = would_expire and why == "offline" and live.table.phase == "playing"
        if live.suspensions.get(why) is token and (is_lost or not others):
            await self._restore_lost_time(live, whole_turn=why == "unreachable")
        if live.suspensions.get(why) is token:
            del live.suspensions[why]
            self._timers.reset(live)

    async def _restore_lost_time(self, live: LiveTable, *, whole_turn: bool = False) -> None:
        deadline, stopped_at = live.table.deadline, live.stopped_at

        def give_back(state: TableState, now: float) -> TableState:
            untouched = state.table.deadline == deadline  # by a move, or a second resumption
            if untouched and whole_turn and state.game:  # whoever is to move has looked away
                return timing.start_turn(state, now)
            return timing.after_outage(state, now, stopped_at) if untouched else state

        await self.change_unless_over(live, give_back)
        live.stopped_at = self._now()

    async def close_all(self, tables: Iterable[LiveTable], ending: Ending) -> None:
        finish = partial(endings.finish, ending=ending)
        for live in tables:
            await self._until_saved(live, partial(self.change_unless_over, live, finish))

    async def _until_saved(self, live: LiveTable, job: Job) -> None:
        try:
            await job()
        except StorageUnavailable as error:
            log.warning("Table %d is waiting for the database: %s", live.table.id, error)
            again = partial(self._until_saved, live, job)
            self._background.later(RETRY_SECONDS, again, f"A change to table {live.table.id}")
