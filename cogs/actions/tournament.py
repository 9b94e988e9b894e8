"""`/eights tournament`, and the buttons of a tournament."""

import asyncio
from functools import partial

from cogs import permissions
from cogs.actions.playing import Playing
from cogs.actions.rulebook import Rulebook
from cogs.delivery.reply import Reply
from cogs.delivery.tournament_messages import TournamentMessages
from cogs.screens import tournament as screens
from cogs.screens import tournament_notices as notices
from cogs.screens.faces import TEXT_FACES
from cogs.screens.how_to_play import how_to_play
from cogs.screens.ids import ButtonId
from cogs.screens.notices import ended_tournament
from engine.house.game_length import typical_turns
from engine.refusals import Refusal
from engine.table.config import changed, most_seats, one_hand, require_playable
from engine.tournament import rounds
from engine.tournament.tournament import USUAL_TABLE_SIZE, Tournament
from services.live import LiveTournament
from services.tables import Tables
from services.tournaments import Tournaments
from storage.server_settings import ServerSettingsStore


class Organising:
    def __init__(
        self,
        tournaments: Tournaments,
        messages: TournamentMessages,
        tables: Tables,
        settings: ServerSettingsStore,
        rulebook: Rulebook,
        playing: Playing,
    ) -> None:
        self._tournaments = tournaments
        self._messages = messages
        self._tables = tables
        self._settings = settings
        self._rulebook = rulebook
        self._playing = playing

    async def open(
        self,
        reply: Reply,
        *,
        rules: str | None,
        round_count: int,
        table_size: int | None,
        pace: str | None,
        starts_in: int | None,
        threads: bool,
    ) -> None:
        config = await self._rulebook.config(reply.guild_id, rules)
        config = config if rules else one_hand(config)
        config = changed(config, "pace", pace) if pace else config
        size = table_size or min(USUAL_TABLE_SIZE, most_seats(config))
        for seats in range(size, 1, -1):  # a round may have smaller tables too
            require_playable(config, seats)
        turns = await asyncio.to_thread(typical_turns, config.rules, size)
        starts_at = starts_in and self._tables.now() + 60 * starts_in
        blank = Tournament(*reply.place, reply.person, config, round_count, size, threads, turns)
        await self._open(reply, blank._replace(starts_at=starts_at))

    async def again(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        old = live.tournament
        if not live.is_over:
            raise Refusal("tournament_has_begun")
        blank = Tournament(
            *reply.place,
            reply.person,
            old.config,
            old.rounds,
            old.table_size,
            old.threads,
            old.turns,
        )
        await self._open(reply, blank._replace(again_of=old.id))

    async def _open(self, reply: Reply, blank: Tournament) -> None:
        settings = await self._settings.get(reply.guild_id)
        await permissions.require_for_a_table(reply.interaction, settings)
        live, is_new = await self._tournaments.open(blank)
        if is_new:
            await self._messages.add(live).introduce(reply)
        else:
            await reply.tell(notices.entered_the_next(self._messages.link(live)))

    async def enter(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        await self._tournaments.enter(live, reply.person)
        await self.own_game(reply, live, press)

    async def withdraw(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        if not live.is_over and live.tournament.status_of(reply.user_id) in (None, "removed"):
            raise Refusal("not_entered")
        await self._tournaments.change(live, partial(rounds.withdraw, user_id=reply.user_id))
        await reply.tell(notices.withdrawn(live.tournament, reply.user_id))

    async def begin(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        moderator = permissions.moderates(reply.interaction, live.tournament.channel_id)
        begin = partial(rounds.begin, user_id=reply.user_id, moderator=moderator)
        await self._tournaments.change(live, begin)
        await reply.acknowledge()

    async def own_game(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        """Their hand in this round, or else what comes next for them."""
        if live.is_over:
            await self.standings(reply, live, press._replace(argument=notices.OWN_PAGE))
            return
        if live.tournament.status_of(reply.user_id) == "away":
            await self._tournaments.enter(live, reply.person)
        tournament = live.tournament
        for table in self._tables.of_person(reply.user_id, tournament.guild_id):
            if table.table.is_in_tournament(tournament.id):
                reply.table_id = table.table.id
                await self._playing.open_hand(reply, table)
                return
        if tournament.status_of(reply.user_id) != "in":
            raise Refusal("not_entered")
        await reply.tell(notices.what_comes_next(tournament, reply.user_id))

    async def standings(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        page = None if press.argument == notices.OWN_PAGE else press.step
        screen = screens.standings_screen(live.tournament, reply.user_id, page)
        await (reply.tell if page is None else reply.replace_or_tell)(screen)

    async def explain(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        tournament = live.tournament
        await reply.tell(
            how_to_play(
                tournament.config,
                tournament.table_size,
                TEXT_FACES,
                about="",
                contact=self._rulebook.contact,
            )
            if press.argument == screens.THE_GAME
            else screens.format_screen(tournament)
        )

    async def end(self, reply: Reply, live: LiveTournament, press: ButtonId) -> None:
        reply.is_used_up = True
        moderator = permissions.moderates(reply.interaction, live.tournament.channel_id)
        if live.is_over:
            raise Refusal("tournament_over")
        if not rounds.may_end(live.tournament, reply.user_id, moderator=moderator):
            raise Refusal("may_not_end_the_tournament")
        _, own_game = self._tournaments.with_game_of(live, reply.user_id)
        await self._tournaments.end([live], "called_off", by=reply.user_id)
        await reply.replace_or_tell(ended_tournament(own_game, reply.user_id))
