"""Runs tournaments. A round is stored before any of it is dealt, and `_advance` then does whatever
is still to do, so it can be cut off at any point and run again."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast
from weakref import WeakValueDictionary

from engine.refusals import Refusal
from engine.table import endings
from engine.table.table import FORGOTTEN, Ending, Person, Table
from engine.table.timing import GRACE_SECONDS
from engine.tournament import rounds
from engine.tournament.tournament import Pairing, Status, Tournament, TournamentEnding
from services.background import Background
from services.live import LiveTable, LiveTournament
from services.seeds import new_seed
from services.tables import Tables
from services.timers import RETRY_SECONDS, IsConnected
from storage.database import WRITE_PATIENCE_SECONDS, write_deadline
from storage.errors import StorageUnavailable
from storage.store import Store

log = logging.getLogger(__name__)

MOST_A_SERVER = 10
MOST_AN_ORGANISER = 3

Transition = Callable[[Tournament, float], Tournament]


class DiscordHooks(NamedTuple):
    """What a round needs to know of Discord."""

    # Finds threads for tables, by their numbers. One that gets none plays in the channel.
    find_threads: Callable[[Tournament, list[int]], Awaitable[Mapping[int, int]]]
    is_channel_deleted: Callable[[int], Awaitable[bool]]


class Tournaments:
    def __init__(
        self, store: Store, tables: Tables, now: Callable[[], float], is_connected: IsConnected
    ) -> None:
        self.hooks: DiscordHooks | None = None  # without one, no tournament moves on
        self._store = store.tournaments
        self._moderation = store.moderation
        self._tables = tables
        self._now = now
        self._is_connected = is_connected
        self._listeners: list[Callable[[LiveTournament], None]] = []
        self._last_id = 0
        self._open: dict[int, LiveTournament] = {}
        self._known: WeakValueDictionary[int, LiveTournament] = WeakValueDictionary()
        self._advancing: dict[LiveTournament, bool] = {}  # and whether it must look again
        self._opening = asyncio.Lock()
        self._background = Background()
        tables.listen(self._table_changed)

    def listen(self, listener: Callable[[LiveTournament], None]) -> None:
        self._listeners.append(listener)

    async def load(self) -> None:
        """Bring back the open ones. They wait for `resume`."""
        self._last_id = await self._store.last_id()
        for live in map(LiveTournament, await self._store.unsettled()):
            if not live.is_over:
                self._known[live.tournament.id] = self._open[live.tournament.id] = live
        await self._close_stray_tables("moderator")
        for table in self._tables.open_tables():
            if table.table.ends_at and (owner := self._tournament_of(table)):
                # However wrong the stored time of stopping is, at most a whole round was left.
                began_at = table.table.ends_at - owner.tournament.round_seconds
                table.stopped_at = max(table.stopped_at, began_at)

    def resume(self, tournaments: Iterable[LiveTournament]) -> None:
        """After an outage, people get a moment to come back before a round is seated."""
        for live in tournaments:
            self._set_timer(live, at_least=GRACE_SECONDS)
            if live.tournament.phase == "round":
                self._wake(live)

    async def close(self) -> None:
        for live in self._open.values():
            if live.timer:
                live.timer.cancel()
        await self._background.close(WRITE_PATIENCE_SECONDS)

    async def find(self, tournament_id: int) -> LiveTournament | None:
        if live := self._known.get(tournament_id):
            return live
        stored = await self._store.get(tournament_id)
        return stored and self._known.setdefault(tournament_id, LiveTournament(stored))

    def _tournament_of(self, table: LiveTable) -> LiveTournament | None:
        game = table.table.tournament
        return self._open.get(game.tournament_id) if game else None

    def running(self, where: Callable[[Tournament], bool]) -> list[LiveTournament]:
        return [live for live in self._open.values() if where(live.tournament)]

    def game_of(self, live: LiveTournament, user_id: int) -> LiveTable | None:
        """The game in play that this person was dealt into, even if they have left it."""
        tables = self._tables.in_tournament(live.tournament.id)
        theirs = (x for x in tables if user_id and x.table.seat_dealt_to(user_id) is not None)
        return next(theirs, None)

    def with_game_of(self, live: LiveTournament, user_id: int) -> tuple[Tournament, Table | None]:
        game = self.game_of(live, user_id)
        return live.tournament, game.table if game else None

    # What people do

    async def open(self, blank: Tournament) -> tuple[LiveTournament, bool]:
        """Returns it, and whether it is new: two presses of Again make one."""
        async with self._opening:
            here = self.running(lambda one: one.guild_id == blank.guild_id)
            for live in here:
                if blank.again_of and live.tournament.again_of == blank.again_of:
                    await self.enter(live, blank.organiser)
                    return live, False
            if not blank.series_id:  # those have a limit of their own
                self._require_room(blank, [x for x in here if not x.tournament.series_id])
            self._last_id += 1
            live = LiveTournament(blank._replace(id=self._last_id))
            await self.change(live, rounds.open_sign_up)
            return live, True

    def _require_room(self, blank: Tournament, here: list[LiveTournament]) -> None:
        self._moderation.require_not_banned(blank.guild_id, blank.organiser.user_id)
        if len(here) >= MOST_A_SERVER:
            raise Refusal("most_tournaments", most=MOST_A_SERVER)
        organisers = Counter(live.tournament.organiser.user_id for live in here)
        if organisers[blank.organiser.user_id] >= MOST_AN_ORGANISER:
            raise Refusal("organises_too_many", most=MOST_AN_ORGANISER)

    async def enter(self, live: LiveTournament, person: Person) -> None:
        self._moderation.require_not_banned(live.tournament.guild_id, person.user_id)
        await self.change(live, partial(rounds.enter, person=person))

    async def drop(self, guild_id: int, user_id: int, status: Status) -> None:
        """Take someone out of every tournament on a server."""
        for live in self.running(lambda one: one.guild_id == guild_id):
            await self._change_unless_over(
                live, partial(rounds.withdraw, user_id=user_id, status=status)
            )

    async def readmit(self, guild_id: int, user_id: int) -> None:
        for live in self.running(lambda one: one.guild_id == guild_id):
            await self._change_unless_over(live, partial(rounds.readmit, user_id=user_id))

    async def rename(self, guild_id: int, person: Person) -> None:
        for live in self.running(lambda one: one.guild_id == guild_id):
            if _mentions(live.tournament, person.user_id):
                await self._change_unless_over(
                    live, lambda one, now: rounds.with_person(one, person.user_id, person)
                )

    async def forget(self, user_id: int) -> None:
        for live in [live for live in self._known.values() if _mentions(live.tournament, user_id)]:
            await self._change_unless_over(live, partial(rounds.forget_player, user_id=user_id))
            live.tournament = rounds.with_person(live.tournament, user_id, FORGOTTEN)

    async def clear_rules_name(self, guild_id: int, name: str) -> None:
        for live in list(self._known.values()):
            if (live.tournament.guild_id, live.tournament.config.name) == (guild_id, name):
                await self._change_unless_over(live, rounds.clear_rules_name)
                live.tournament = rounds.clear_rules_name(live.tournament, 0)

    async def note_pinged(self, live: LiveTournament, pairings: list[Pairing]) -> None:
        def pinged(tournament: Tournament, now: float) -> Tournament:
            for pairing in pairings:
                tournament = rounds.with_pairing(tournament, pairing, pinged=True)
            return tournament

        await self._change_unless_over(live, pinged, redraw=False)

    async def note_reminded(self, live: LiveTournament) -> None:
        await self._change_unless_over(live, rounds.note_reminded, redraw=False)

    async def end(
        self, tournaments: Iterable[LiveTournament], ending: TournamentEnding, by: int = 0
    ) -> None:
        """Ends their games too. If the moderator `by` is playing in one, it is their loss."""
        for live in tournaments:
            await self._change_unless_over(live, partial(rounds.close, ending=ending))
            if table := self.game_of(live, by):
                end = partial(endings.end, user_id=by, moderator=True)
                await self._tables.change_unless_over(table, end)
        is_place_gone = ending in ("channel_deleted", "bot_removed")
        await self._close_stray_tables(cast(Ending, ending) if is_place_gone else "moderator")

    async def _close_stray_tables(self, ending: Ending) -> None:
        stray = [
            x
            for x in self._tables.open_tables()
            if x.table.tournament and not self._tournament_of(x)
        ]
        await self._tables.close_all(stray, ending)

    async def change(
        self, live: LiveTournament, transition: Transition, *, redraw: bool = True
    ) -> None:
        """As `Tables.change`."""

        async def change() -> None:
            async with live.locked(write_deadline()):
                if live.is_over:
                    raise Refusal("tournament_over")
                await self._commit(live, transition(live.tournament, self._now()), redraw)

        await self._background.uninterrupted(change())

    async def _change_unless_over(
        self, live: LiveTournament, transition: Transition, *, redraw: bool = True
    ) -> None:
        with suppress(Refusal):
            await self.change(live, transition, redraw=redraw)

    async def _commit(self, live: LiveTournament, after: Tournament, redraw: bool = True) -> None:
        before = live.tournament
        if after == before:
            return
        after = after._replace(revision=before.revision + redraw)
        after = await self._store.save(before if before.id in self._open else None, after)
        live.tournament = after
        self._known[after.id] = self._open[after.id] = live
        if live.is_over:
            del self._open[after.id]
        if (after.phase, after.wakes_at) != (before.phase, before.wakes_at):
            self._set_timer(live)
        for listener in self._listeners:
            listener(live)

    # What it does by itself

    def _table_changed(self, table: LiveTable) -> None:
        live = self._tournament_of(table)
        is_delayed = live and (table.table.ends_at or 0) > (live.tournament.deadline or 0) + 60
        if live and (table.is_over or is_delayed):
            self._wake(live)

    def _set_timer(self, live: LiveTournament, at_least: float = 0) -> None:
        """In a round, each table keeps the time limit itself."""
        tournament = live.tournament
        if live.timer:
            live.timer.cancel()
        if tournament.phase in ("sign_up", "break") and tournament.wakes_at is not None:
            self._wake_in(live, max(at_least, tournament.wakes_at - self._now()))

    def _wake_in(self, live: LiveTournament, seconds: float) -> None:
        if live.timer:
            live.timer.cancel()
        if seconds > 0:
            live.timer = asyncio.get_running_loop().call_later(seconds, self._wake, live)
        else:
            self._wake(live)

    def _wake(self, live: LiveTournament) -> None:
        if self.hooks is None:
            return
        if live not in self._advancing:
            self._background.spawn(self._keep_advancing(live, self.hooks), f"Running {live}")
        self._advancing[live] = True

    async def _keep_advancing(self, live: LiveTournament, hooks: DiscordHooks) -> None:
        try:
            while self._advancing[live] and not live.is_over:
                self._advancing[live] = False
                await self._advance(live, hooks)
        except (StorageUnavailable, Refusal) as error:
            log.warning("The %s is waiting: %s", live, error)
            self._wake_in(live, RETRY_SECONDS)
        except Exception:
            log.exception("The %s could not move on by itself", live)
            self._wake_in(live, RETRY_SECONDS)
        finally:
            del self._advancing[live]

    async def _advance(self, live: LiveTournament, hooks: DiscordHooks) -> None:
        if live.tournament.phase != "round":
            await self._end_the_wait(live)
        if live.tournament.phase == "round":
            await self._advance_the_round(live, hooks)

    async def _end_the_wait(self, live: LiveTournament) -> None:
        if (live.tournament.wakes_at or 0) > self._now():
            self._set_timer(live, at_least=0.01)
        elif not await self._is_connected(live.tournament.guild_id):
            self._wake_in(live, RETRY_SECONDS)
        else:
            async with live.locked(write_deadline()):
                if not live.is_over and (live.tournament.wakes_at or 0) <= self._now():
                    seated = partial(rounds.start_next_round, live.tournament, self._now())
                    await self._commit(live, await asyncio.to_thread(seated))

    async def _advance_the_round(self, live: LiveTournament, hooks: DiscordHooks) -> None:
        tournament = live.tournament
        table_ids = await self._store.table_ids(tournament.id, tournament.round)
        waiting = [one for one in tournament.this_round if one.points is None]
        undealt = [one for one in waiting if one.number not in table_ids]
        found = [await self._tables.find(table_ids[x.number]) for x in waiting if x not in undealt]
        states = {_number(table): table.state for table in found if table}
        # A table can be the first to notice that the whole channel has gone.
        is_in_doubt = any(state.table.ending == "channel_deleted" for state in states.values())
        if is_in_doubt and await hooks.is_channel_deleted(tournament.channel_id):
            await self.end([live], "channel_deleted")
            return
        numbers = [pairing.number for pairing in undealt]
        threads = (
            await hooks.find_threads(tournament, numbers) if numbers and tournament.threads else {}
        )
        async with live.locked(write_deadline()):
            if live.is_over:
                return
            for table in await self._deal(live.tournament, undealt, threads):
                states[_number(table)] = table.state
            await self._commit(live, rounds.with_tables(live.tournament, self._now(), states))

    async def _deal(
        self, tournament: Tournament, pairings: list[Pairing], threads: Mapping[int, int]
    ) -> list[LiveTable]:
        openings = []
        for pairing in pairings:
            channel_id = threads.get(pairing.number, tournament.channel_id)
            blank = rounds.table_for(tournament, pairing, channel_id, self._moderation.is_banned)
            openings.append(
                self._tables.open(blank, rounds.deal, tournament.round_seconds, new_seed)
            )
        # All must have ended, well or not, before another try looks for what is missing.
        opened = await asyncio.gather(*openings, return_exceptions=True)
        for failure in opened:
            if isinstance(failure, BaseException):
                raise failure
        return [table for table in opened if isinstance(table, LiveTable)]


def _mentions(tournament: Tournament, user_id: int) -> bool:
    return user_id == tournament.organiser.user_id or tournament.number_of(user_id) is not None


def _number(table: LiveTable) -> int:
    assert table.table.tournament
    return table.table.tournament.table_number
