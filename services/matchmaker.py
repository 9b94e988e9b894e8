"""The queue for games with strangers. It is in memory alone, as each place needs a live token."""

import logging
from collections.abc import Callable

from engine.places import STRANGERS
from engine.refusals import Refusal
from engine.table import matchmaking
from engine.table.matchmaking import GATHERING_SECONDS, WALKOUTS_COUNT_FOR, Seeker
from services.background import Background
from services.live import LiveTable
from services.seat_claims import MOST_SEATS_A_PERSON
from services.seeds import new_seed
from services.tables import Tables
from storage.errors import StorageUnavailable
from storage.strangers import StrangerStore

log = logging.getLogger(__name__)

Listener = Callable[[int, LiveTable | None], None]


class Matchmaker:
    def __init__(
        self, store: StrangerStore, tables: Tables, background: Background, now: Callable[[], float]
    ) -> None:
        self._store = store
        self._tables = tables
        self._background = background
        self._now = now
        self._queue: dict[int, Seeker] = {}
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        """It hears of each search that ends by itself: with a table, or with none."""
        self._listeners.append(listener)

    def table_of(self, user_id: int) -> LiveTable | None:
        return self._tables.seated("strangers", STRANGERS, user_id)

    async def seeker(self, user_id: int) -> Seeker:
        """Raises `Refusal` if they may not search now."""
        now = self._now()
        walkouts = await self._store.walkouts(user_id, now - WALKOUTS_COUNT_FOR)
        if now < (until := matchmaking.may_search_from(walkouts)):
            raise Refusal("left_too_often", until=until)
        if len(self._tables.of_person(user_id)) >= MOST_SEATS_A_PERSON:
            raise Refusal("most_seats", most=MOST_SEATS_A_PERSON)
        return Seeker(user_id, now, await self._store.avoided_by(user_id))

    def enter(self, seeker: Seeker) -> None:
        """Someone who is searching already keeps their place."""
        self._queue.setdefault(seeker.user_id, seeker)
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
            user_ids, live = [self._queue.pop(one.user_id).user_id for one in group], None
            try:
                live = await self._tables.open(
                    matchmaking.BLANK_TABLE, matchmaking.deal, user_ids, new_seed
                )
            except (Refusal, StorageUnavailable) as error:
                log.warning("Strangers could not be dealt in: %r", error)
            for user_id in user_ids:
                self._tell(user_id, live)

    def _tell(self, user_id: int, live: LiveTable | None) -> None:
        for listener in self._listeners:
            listener(user_id, live)
