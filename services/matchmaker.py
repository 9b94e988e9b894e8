"""The queue for games with strangers. It is in memory alone, as each place needs a live token."""

import logging
from collections.abc import Callable

from engine.places import STRANGERS
from engine.refusals import Refusal
from engine.table import matchmaking
from engine.table.matchmaking import GATHERING_SECONDS, Seeker
from services.background import Background
from services.live import LiveTable
from services.seat_claims import MOST_SEATS_A_PERSON
from services.seeds import new_seed
from services.tables import Tables
from storage.errors import StorageUnavailable
from storage.store import Store

log = logging.getLogger(__name__)

Listener = Callable[[int, LiveTable | None], None]


class Matchmaker:
    def __init__(
        self, store: Store, tables: Tables, background: Background, now: Callable[[], float]
    ) -> None:
        self._store = store
        self._tables = tables
        self._background = background
        self._now = now
        self._queue: dict[int, Seeker] = {}
        self._being_dealt: set[int] = set()
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        """It hears of each search that ends by itself: with a table, or with none."""
        self._listeners.append(listener)

    def table_of(self, user_id: int) -> LiveTable | None:
        return self._tables.seated("strangers", STRANGERS, user_id)

    async def seeker(self, user_id: int, place_id: int) -> Seeker:
        """Raises `Refusal` if they may not search now."""
        now = self._now()
        walkouts = await self._store.strangers.walkouts(user_id, now)
        if now < (until := matchmaking.may_search_from(walkouts)):
            raise Refusal("left_too_often", until=until)
        if not self._has_room(user_id):
            raise Refusal("most_seats", most=MOST_SEATS_A_PERSON)
        return Seeker(user_id, now, await self._store.strangers.avoided_by(user_id), place_id)

    def _has_room(self, user_id: int) -> bool:
        return len(self._tables.of_person(user_id)) < MOST_SEATS_A_PERSON

    def enter(self, seeker: Seeker) -> None:
        """Someone who is searching already keeps their place."""
        if seeker.user_id in self._being_dealt:
            return
        since = self._queue.get(seeker.user_id, seeker).since
        self._queue[seeker.user_id] = seeker._replace(since=since)
        self._background.spawn(self._match(), "Matching strangers")
        self._background.later(GATHERING_SECONDS + 0.1, self._match, "Matching strangers")

    def set_avoided(self, user_id: int, other_id: int, *, avoided: bool) -> None:
        """For a search that is under way."""
        if seeker := self._queue.get(user_id):
            avoids = seeker.avoids | {other_id} if avoided else seeker.avoids - {other_id}
            self._queue[user_id] = seeker._replace(avoids=avoids)
            self._background.spawn(self._match(), "Matching strangers")

    def cancel(self, user_id: int) -> bool:
        """Returns whether they were still in the queue."""
        return self._queue.pop(user_id, None) is not None

    def stop(self, user_id: int) -> None:
        """As `cancel`, for a search that they are not looking at."""
        if self.cancel(user_id):
            self._tell(user_id, None)

    async def _match(self) -> None:
        while group := matchmaking.next_group(list(self._queue.values()), self._now()):
            for one in group:
                if not await self._may_still_play(one):
                    self.stop(one.user_id)
            if all(self._queue.get(one.user_id) == one for one in group):
                await self._deal([self._queue.pop(one.user_id).user_id for one in group])

    async def _may_still_play(self, seeker: Seeker) -> bool:
        """Much can change in a long search, and one refused seat would undo the whole deal."""
        try:
            settings = await self._store.servers.settings(seeker.place_id)
        except StorageUnavailable:
            return False
        is_banned = self._store.moderation.is_banned(seeker.place_id, seeker.user_id)
        return settings.strangers and not is_banned and self._has_room(seeker.user_id)

    async def _deal(self, user_ids: list[int]) -> None:
        live = None
        self._being_dealt.update(user_ids)
        try:
            live = await self._tables.open(
                matchmaking.BLANK_TABLE, matchmaking.deal, user_ids, new_seed
            )
        except (Refusal, StorageUnavailable) as error:
            log.warning("Strangers could not be dealt in: %r", error)
        finally:
            self._being_dealt.difference_update(user_ids)
            for user_id in user_ids:
                self._tell(user_id, live)

    def _tell(self, user_id: int, live: LiveTable | None) -> None:
        for listener in self._listeners:
            listener(user_id, live)
