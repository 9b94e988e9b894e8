"""Each tournament's public message, and the pings that open its rounds."""

import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cogs.delivery.drawing import Drawn
from cogs.delivery.failures import REQUEST_ERRORS, Failure, describe
from cogs.delivery.public_message import PublicMessage, Tools
from cogs.delivery.reply import as_sent
from cogs.screens.language import use_locale
from cogs.screens.tournament_notices import most_pinged, round_ping
from cogs.screens.words import link_to
from engine.tournament.tournament import Pairing
from services.live import LiveTournament
from services.tournaments import Tournaments
from storage.errors import WriteFailed
from storage.messages import StoredMessage
from storage.tournaments import TournamentStore

log = logging.getLogger(__name__)


class TournamentMessage(PublicMessage[LiveTournament]):
    def __init__(
        self,
        tools: Tools,
        tournaments: Tournaments,
        store: TournamentStore,
        live: LiveTournament,
        stored: StoredMessage,
        forget: Callable[[LiveTournament], None],
    ) -> None:
        super().__init__(tools, live, live.tournament.channel_id, stored)
        self.pinged: set[tuple[int, int]] = set()  # rounds and tables, with those on their way
        self._tournaments = tournaments
        self._store = store
        self._forget = forget

    async def draw(self, *, with_picture: bool) -> Drawn:
        return await self._tools.drawing.tournament(self.live.tournament, with_picture=with_picture)

    async def store(self, stored: StoredMessage) -> None:
        await self._store.save_message(self.live.tournament.id, stored)

    @property
    def has_a_picture(self) -> bool:
        return self.live.tournament.champion is not None

    def may_move_down(self) -> bool:
        """In a round, people are looking at their tables."""
        return self.live.tournament.phase != "round"

    async def give_up(self, failure: Failure) -> None:
        self.blocked = True
        if failure is Failure.CHANNEL_GONE:
            await self._tournaments.end([self.live], "channel_deleted")

    def settled(self) -> None:
        self._forget(self.live)
        super().settled()


class TournamentMessages:
    def __init__(self, tools: Tools, tournaments: Tournaments, store: TournamentStore) -> None:
        self._tools = tools
        self._tournaments = tournaments
        self._store = store
        self._by_channel: defaultdict[int, dict[int, TournamentMessage]] = defaultdict(dict)

    def of(self, live: LiveTournament) -> TournamentMessage | None:
        return self._by_channel.get(live.tournament.channel_id, {}).get(live.tournament.id)

    def in_channel(self, channel_id: int) -> list[TournamentMessage]:
        return list(self._by_channel.get(channel_id, {}).values())

    async def restore(self, tournaments: list[LiveTournament]) -> None:
        stored_messages = await self._store.messages()
        for live in tournaments:
            self.add(live, stored_messages[live.tournament.id])
            self.changed(live)

    def add(self, live: LiveTournament, stored: StoredMessage | None = None) -> TournamentMessage:
        message = TournamentMessage(
            self._tools,
            self._tournaments,
            self._store,
            live,
            stored or StoredMessage(),
            self._forget,
        )
        self._by_channel[live.tournament.channel_id][live.tournament.id] = message
        return message

    def _forget(self, live: LiveTournament) -> None:
        channel_id = live.tournament.channel_id
        self._by_channel[channel_id].pop(live.tournament.id, None)
        if not self._by_channel[channel_id]:
            del self._by_channel[channel_id]

    def link(self, live: LiveTournament) -> str:
        tournament, message = live.tournament, self.of(live)
        return link_to(
            tournament.guild_id, tournament.channel_id, message.message_id if message else None
        )

    def changed(self, live: LiveTournament) -> None:
        if message := self.of(live):
            self._ping(message)
            message.wake()

    def pressed(self, live: LiveTournament, message_id: int, *, may_attach: bool) -> None:
        """Someone pressed a public message of it, which should be its only one."""
        current = self.of(live)
        if current is None:
            self.add(live, StoredMessage(message_id)).wake()  # it was left showing a round in play
        elif current.message_id not in (None, message_id):
            self._tools.channels.remove(live.tournament.channel_id, message_id)
        else:
            current.blocked, current.may_attach = False, may_attach
            current.wake()

    def _ping(self, message: TournamentMessage) -> None:
        """One message for all the tables in a channel, or as few as will hold them."""
        tournament = message.live.tournament
        if tournament.phase != "round":
            return
        everyone = tournament.present_at(tournament.this_round)
        most = most_pinged(len(self._tools.languages.grouped(everyone)))
        due: defaultdict[int, list[list[Pairing]]] = defaultdict(lambda: [[]])
        for pairing in tournament.this_round:
            is_due = pairing.points is None and not pairing.pinged
            if pairing.channel_id and is_due and pairing[:2] not in message.pinged:
                message.pinged.add(pairing[:2])
                batches = due[pairing.channel_id]
                if sum(len(one.entrants) for one in (*batches[-1], pairing)) > most:
                    batches.append([])
                batches[-1].append(pairing)
        for channel_id, batches in due.items():
            for pairings in batches:
                send = partial(self._send_ping, message.live, channel_id, pairings)
                what = f"Pinging a round of {message.live}"
                self._tools.channels.budget.ping(send, what, channel_id)

    async def _send_ping(
        self, live: LiveTournament, channel_id: int, pairings: list[Pairing]
    ) -> None:
        tournament, languages = live.tournament, self._tools.languages
        seated = tournament.present_at(pairings)
        user_ids, groups = self._tools.pingable(seated), languages.grouped(seated)
        with use_locale(languages.shared_by(groups, tournament.guild_id)):
            ping = round_ping(tournament, pairings, [language for language, _ in groups])
        try:
            if seated and not live.is_over:
                await self._tools.channels.get(channel_id).send(**as_sent(ping, user_ids))
        except REQUEST_ERRORS as error:
            log.warning("A round of %s could not be announced: %s", live, describe(error))
        with suppress(WriteFailed):
            await self._tournaments.note_pinged(live, pairings)
