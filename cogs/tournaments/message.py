"""A tournament's public message, and the pings that open its rounds."""

import logging
from collections import defaultdict
from contextlib import suppress
from functools import partial

import discord

from cogs.common.art.podium import podium_png
from cogs.common.bot import Bot
from cogs.common.delivery.failures import REQUEST_ERRORS, Failure, classify, describe
from cogs.common.public_message import Drawn, PublicMessage
from cogs.common.ui.parts import picture
from cogs.tournaments.notices import most_pinged, reminder_ping, round_ping
from cogs.tournaments.screens import (
    PODIUM_NAME,
    SeriesNews,
    podium,
    podium_alt_text,
    tournament_screen,
)
from engine.tournament.series import should_stop
from engine.tournament.tournament import Pairing
from services.live import LiveTournament
from storage.errors import StorageUnavailable
from storage.messages import StoredMessage

log = logging.getLogger(__name__)

MOST_REMINDED = 25  # in one message, which may have a line in each of 14 languages
REMIND_AGAIN_SECONDS = 30  # after a failure, since only those who answer it get a seat
AFTER_A_PURGE_SECONDS = 60
WHILE_REFUSED_SECONDS = 60 * 60


class TournamentMessage(PublicMessage[LiveTournament]):
    def __init__(self, bot: Bot, live: LiveTournament, stored: StoredMessage | None = None) -> None:
        super().__init__(bot, live, stored)
        self._pinged: set[tuple[int, int]] = set()  # rounds and tables, with those on their way
        self._reminded_of: float | None = None  # the start, once its reminder is on its way

    async def draw(self, *, with_picture: bool) -> Drawn:
        tournament = self.live.tournament
        if not (with_picture and tournament.champion):
            return Drawn(tournament_screen(tournament, series=await self._series_news()), [])
        png = await self.bot.worker.run(podium_png, podium(tournament))
        gallery, file = picture(png, PODIUM_NAME, podium_alt_text(tournament))
        return Drawn(tournament_screen(tournament, gallery), [file])

    async def _series_news(self) -> SeriesNews | None:
        tournament, store = self.live.tournament, self.bot.store.series
        with suppress(StorageUnavailable):
            if series := tournament.series_id and await store.get(tournament.series_id):
                is_the_last = self.live.is_over and should_stop(await store.past_weeks(series))
                return SeriesNews(await store.champion(series.id), is_the_last)
        return None

    async def store(self, stored: StoredMessage) -> None:
        await self.bot.store.tournaments.save_message(self.live.tournament.id, stored)

    @property
    def has_a_picture(self) -> bool:
        return self.live.tournament.champion is not None

    def may_move_down(self) -> bool:
        """In a round, people are looking at their tables."""
        return self.live.tournament.phase != "round"

    def is_buried_by(self, message: discord.Message) -> bool:
        return not message.flags.ephemeral  # its own tables bury it too

    async def give_up(self, failure: Failure) -> None:
        self.blocked = True
        if failure is Failure.CHANNEL_GONE:
            await self.bot.tournaments.end([self.live], "channel_deleted")
        else:
            self._post_again_in(WHILE_REFUSED_SECONDS)

    def deleted(self) -> None:
        super().deleted()
        self._post_again_in(AFTER_A_PURGE_SECONDS)

    def _post_again_in(self, seconds: float) -> None:
        """A week's sign-up may not change for days, and with no message nobody can press it."""

        async def post() -> None:
            if self.message_id is None and not self.live.is_over:
                self.blocked = False
                self.redraw()

        if self.live.tournament.series_id:
            self._background.later(seconds, post, f"Posting {self.live} again")

    def remind(self) -> None:
        """The sign-up comes back down the channel, and its entrants are pinged."""
        tournament = self.live.tournament
        is_due = tournament.phase == "sign_up" and tournament.reminder == "due"
        if is_due and self._reminded_of != tournament.starts_at:
            self._reminded_of = tournament.starts_at
            self.blocked = False  # it is worth another try
            self.move_down()
            entrants = (one.person.user_id for one in tournament.entrants)
            self._queue_reminder(self.bot.store.preferences.pingable(entrants), is_first=True)

    def _queue_reminder(self, user_ids: list[int], *, is_first: bool) -> None:
        send = partial(self._send_reminder, user_ids, is_first=is_first)
        self.bot.channels.limiter.urgent(send, f"Reminding {self.live}", self.live.channel_id)

    async def _send_reminder(self, waiting: list[int], *, is_first: bool) -> None:
        """To as many as one message holds. The rest get the next."""
        bot, tournament = self.bot, self.live.tournament
        user_ids, rest = waiting[:MOST_REMINDED], waiting[MOST_REMINDED:]
        groups = bot.languages.grouped(user_ids)
        language = bot.languages.shared_by(groups, tournament.guild_id)
        role_id = await self._role_to_ping() if is_first else None
        languages = [one for one, _ in groups] or [language]
        ping = partial(reminder_ping, tournament, user_ids, languages, role_id)
        try:
            if (user_ids or role_id) and tournament.phase == "sign_up":
                await bot.channels.send(tournament.channel_id, language, ping, user_ids)
        except REQUEST_ERRORS as error:
            log.warning("The reminder of %s was not sent: %s", self.live, describe(error))
            if classify(error) is Failure.PASSING:
                again = partial(self._send_reminder, waiting, is_first=is_first)
                self._background.later(REMIND_AGAIN_SECONDS, again, f"Reminding {self.live}")
                return
        if rest:
            self._queue_reminder(rest, is_first=False)
            return
        with suppress(StorageUnavailable):  # a restart sends it again
            await bot.tournaments.note_reminded(self.live)

    async def _role_to_ping(self) -> int | None:
        series_id = self.live.tournament.series_id
        with suppress(StorageUnavailable):  # the entrants need their reminder all the same
            if series := series_id and await self.bot.store.series.get(series_id):
                return series.ping_role_id
        return None

    def ping_the_round(self) -> None:
        """One message for all the tables in a channel, or as few as will hold them."""
        tournament = self.live.tournament
        if tournament.phase != "round":
            return
        everyone = tournament.present_at(tournament.this_round)
        most = most_pinged(len(self.bot.languages.grouped(everyone)))
        due: defaultdict[int, list[list[Pairing]]] = defaultdict(lambda: [[]])
        for pairing in tournament.this_round:
            is_due = pairing.points is None and not pairing.pinged
            if pairing.channel_id and is_due and pairing[:2] not in self._pinged:
                self._pinged.add(pairing[:2])
                batches = due[pairing.channel_id]
                if sum(len(one.entrants) for one in (*batches[-1], pairing)) > most:
                    batches.append([])
                batches[-1].append(pairing)
        for channel_id, batches in due.items():
            for pairings in batches:
                send = partial(self._send_ping, self.live, channel_id, pairings)
                self.bot.channels.limiter.urgent(send, f"Pinging {self.live}", channel_id)

    async def _send_ping(
        self, live: LiveTournament, channel_id: int, pairings: list[Pairing]
    ) -> None:
        tournament, languages = live.tournament, self.bot.languages
        seated = tournament.present_at(pairings)
        user_ids, groups = self.bot.store.preferences.pingable(seated), languages.grouped(seated)
        language = languages.shared_by(groups, tournament.guild_id)
        ping = partial(round_ping, tournament, pairings, [language for language, _ in groups])
        try:
            if seated and not live.is_over:
                await self.bot.channels.send(channel_id, language, ping, user_ids)
        except REQUEST_ERRORS as error:
            log.warning("A round of %s could not be announced: %s", live, describe(error))
        with suppress(StorageUnavailable):
            await self.bot.tournaments.note_pinged(live, pairings)
