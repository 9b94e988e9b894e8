"""The one way in to every table, for people, clocks and the house."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from engine.moves import IllegalMove
from model.table import FORGOTTEN, Ending, Kind, Person, Table
from storage.database import WRITE_PATIENCE_SECONDS, write_deadline
from storage.errors import WriteFailed
from storage.tables import Change, StoredTable, TableStore
from tables import clock, endings, lobby, play
from tables.alarms import RETRY_SECONDS, Alarms, Transition
from tables.background import Background, Job
from tables.live import LiveTable
from tables.seating import Claim, Seating
from tables.state import Refusal, State, restore
from tables.worker import Worker

log = logging.getLogger(__name__)

P = ParamSpec("P")

REMATCH_WAIT_SECONDS = 0.8  # for another press; its own write must still fit in Discord's 3 s


class TableOver(Refusal):
    def __init__(self) -> None:
        super().__init__("This table has ended; start another with `/eights start`.")


class Tables:
    def __init__(
        self, store: TableStore, worker: Worker, now: Callable[[], float], house_pause: float
    ) -> None:
        self.on_change: Callable[[LiveTable], None] = lambda live: None
        self._store = store
        self.now = now
        self._last_id = 0
        self._open: dict[int, LiveTable] = {}
        self._known: WeakValueDictionary[int, LiveTable] = WeakValueDictionary()
        self._seating = Seating()
        self._background = Background()
        self._alarms = Alarms(self.change_unless_over, now, house_pause, self._background, worker)

    async def load(self) -> list[LiveTable]:
        """Bring back every open table, suspended, and finished ones that are yet to be shown."""
        self._last_id = await self._store.last_id()
        loaded = []
        for stored, state in await asyncio.to_thread(_restore_all, await self._store.unsettled()):
            live = await self._revive(stored, state)
            loaded.append(live)
            if live.table.phase == "over":
                continue
            self.suspend([live], "offline")
            self._open[live.table.id] = live
            self._seating.restore(live.table)
            if state is None:
                await self.close_all([live], "unplayable")
        return loaded

    async def close(self) -> None:
        self.suspend(self._open.values(), "offline")
        await self._background.close(WRITE_PATIENCE_SECONDS)

    # Finding tables

    async def find(self, table_id: int) -> LiveTable | None:
        """Any table, open or finished."""
        if live := self._known.get(table_id):
            return live
        stored = await self._store.get(table_id)
        if stored is None:
            return None
        [(_, state)] = await asyncio.to_thread(_restore_all, [stored])
        return await self._revive(stored, state)

    async def _revive(self, stored: StoredTable, state: State | None) -> LiveTable:
        table = stored.table
        ratings = await self._store.rating_changes(table.id) if table.phase == "over" else ()
        return self._known.setdefault(table.id, LiveTable((state or State(table)).saved(ratings)))

    def open_tables(self, where: Callable[[Table], bool] = lambda table: True) -> list[LiveTable]:
        return [live for live in self._open.values() if where(live.table)]

    def in_channel(self, channel_id: int) -> list[LiveTable]:
        """The open tables there. A daily belongs to no channel."""
        return self.open_tables(
            lambda table: table.channel_id == channel_id and table.kind != "daily"
        )

    def seated(self, kind: Kind, place_id: int, user_id: int) -> LiveTable | None:
        """A person's table among people in a channel, or their house game on a server."""
        return self._open.get(self._seating.table_id(Claim(kind, place_id, user_id)) or 0)

    def seats_here(self, guild_id: int, channel_id: int, user_id: int) -> list[LiveTable]:
        """The tables in this channel where a person sits, one with other people first."""
        both = self.seated("people", channel_id, user_id), self.seated("house", guild_id, user_id)
        return [live for live in both if live and live.table.channel_id == channel_id]

    # Changing them

    async def open(
        self,
        blank: Table,
        transition: Callable[Concatenate[State, float, P], State],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> LiveTable:
        """Open a table with the place and rules of `blank`, seated by `transition`."""
        self._last_id += 1
        live = LiveTable(State(blank._replace(id=self._last_id, opened_at=self.now())))
        await self.change(live, transition, *args, **kwargs)
        return live

    async def rematch(
        self, old: LiveTable, person: Person, channel_id: int, level: str | None = None
    ) -> tuple[LiveTable, bool]:
        """Open the rematch of a finished game, or join it. Says whether it is new.

        A `level` replaces that of every house seat.
        """
        table = old.table
        if table.kind == "daily":
            raise Refusal("The daily has one try; `/eights challenge` deals another game.")
        if table.phase != "over":
            raise Refusal("This game isn't over yet; press My hand to play on.")
        if table.seat_once_of(person.user_id) is None:
            raise Refusal("Only its players can call a rematch; open a table with `/eights start`.")
        async with old.locked(write_deadline(REMATCH_WAIT_SECONDS)):
            for live in self.open_tables(lambda other: other.rematch_of == table.id):
                await self.change(live, lobby.join, person)
                return live, False
            blank = Table(
                table.guild_id,
                channel_id,
                table.preset,
                table.rules,
                table.pace,
                rematch_of=table.id,
            )
            levels = tuple(level or seat.level for seat in table.seats if seat.level)
            seat_them = lobby.challenge_house if table.solo else lobby.open_lobby
            return await self.open(blank, seat_them, person, levels), True

    async def forget(self, user_id: int) -> None:
        """Give up all of a person's seats, and drop their name from every table in memory."""
        for live in list(self._known.values()):
            if (seat := live.table.seat_once_of(user_id)) is None:
                continue
            await self.change_unless_over(live, partial(play.be_forgotten, user_id=user_id))
            if live.table.phase == "over" and live.table.seat_once_of(user_id) == seat:
                live.state = live.state.with_seat(seat, person=FORGOTTEN)

    async def change(
        self,
        live: LiveTable,
        transition: Callable[Concatenate[State, float, P], State],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> bool:
        """Run a transition and commit it. Returns whether anything changed.

        Raises `Refusal` or `WriteFailed`, and then nothing changed, in memory either. A caller that
        is cancelled would leave memory behind the database, so one that may be must be shielded.
        """
        deadline = write_deadline()
        async with live.locked(deadline):
            before = live.state
            if before.table.phase == "over":
                raise TableOver
            after = transition(before, self.now(), *args, **kwargs)
            if after.table == before.table and after.game is before.game:
                return False
            await self._commit(live, after, deadline)
            self._alarms.reset(live)
            self.on_change(live)
            return True

    async def change_unless_over(self, live: LiveTable, transition: Transition) -> None:
        with suppress(TableOver):
            await self.change(live, transition)

    async def _commit(self, live: LiveTable, after: State, deadline: float) -> None:
        before, table_id = live.state, live.table.id
        if not _only_reminded(before, after):
            after = after.with_table(revision=before.table.revision + 1)
        game, hands_before = after.game, len(before.game.results) if before.game else 0
        change = Change(
            before=before.table if table_id in self._open else None,
            table=after.table,
            seed=game.seed if game and not before.game else None,
            moves=after.new_moves,
            hands=game.results[hands_before:] if game else (),
            result=after.result,
        )
        with self._seating.changing(change.before, change.table):
            ratings = await self._store.save(change, deadline)
        live.state = after.saved(ratings)
        self._known[table_id] = self._open[table_id] = live
        if after.table.phase == "over":
            del self._open[table_id]

    # While nobody can reach them

    def suspend(self, tables: Iterable[LiveTable], why: clock.Suspension) -> None:
        for live in tables:
            live.suspensions[why] = object()
            self._alarms.reset(live)

    async def resume(self, tables: Iterable[LiveTable], why: clock.Suspension) -> None:
        """End a suspension, making up the time that it cost."""
        tokens = [(live, live.suspensions[why]) for live in tables if why in live.suspensions]
        for live, token in tokens:
            await self._until_saved(live, partial(self._resume, live, why, token))

    async def _resume(self, live: LiveTable, why: clock.Suspension, token: object) -> None:
        await self.change_unless_over(live, clock.after_downtime)
        if live.suspensions.get(why) is token:
            del live.suspensions[why]
            self._alarms.reset(live)

    async def close_all(self, tables: Iterable[LiveTable], ending: Ending) -> None:
        finish = partial(endings.finish, ending=ending)
        for live in tables:
            await self._until_saved(live, partial(self.change_unless_over, live, finish))

    async def _until_saved(self, live: LiveTable, job: Job) -> None:
        try:
            # Closing can cancel a long run of these.
            await self._background.uninterrupted(job())
        except WriteFailed as error:
            log.warning("Table %d is waiting for the database: %s", live.table.id, error)
            again = partial(self._until_saved, live, job)
            self._background.later(RETRY_SECONDS, again, f"A change to table {live.table.id}")


def _only_reminded(before: State, after: State) -> bool:
    """A reminder shows on no screen, so it needs no new revision."""
    return after.table.reminded and after == clock.remind(before, 0)


def _restore_all(tables: list[StoredTable]) -> list[tuple[StoredTable, State | None]]:
    restored: list[tuple[StoredTable, State | None]] = []
    for stored in tables:
        try:
            restored.append((stored, restore(stored)))
        except (ValueError, IllegalMove) as error:
            log.warning("The game at table %d does not replay: %s", stored.table.id, error)
            restored.append((stored, None))
    return restored
