"""`/eights tournament`, and the buttons of a tournament."""

import asyncio
from functools import partial

from discord import app_commands
from discord.app_commands import Range

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Page, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.public_message import PublicMessages
from cogs.common.reply import Reply
from cogs.common.ui.faces import TEXT_FACES
from cogs.play import Hands, Opener, ScreenModes
from cogs.rules import PACE_CHOICES, PACE_HELP, Rulebook, autocomplete_rules, how_to_play_screen
from cogs.threads import Threads
from cogs.tournaments import notices
from cogs.tournaments.loaders import AnyTournament, PressedTournament
from cogs.tournaments.message import TournamentMessage
from cogs.tournaments.mode import TournamentMode
from cogs.tournaments.screens import THE_GAME, format_screen, standings_screen
from engine.house.game_length import typical_turns
from engine.refusals import Refusal
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.table.config import Pace, changed, most_seats, one_hand, require_playable
from engine.tournament.rounds import begin, withdraw
from engine.tournament.tournament import (
    LATEST_START_MINUTES,
    MOST_ROUNDS,
    USUAL_ROUNDS,
    USUAL_TABLE_SIZE,
    Tournament,
)
from services.live import LiveTournament
from services.tournaments import DiscordHooks


class TournamentsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._tournaments = bot.tournaments
        self._messages = bot.shared(PublicMessages)
        bot.shared(ScreenModes).add(TournamentMode())

    async def cog_load(self) -> None:
        for tournament_id, stored in (await self.bot.store.tournaments.messages()).items():
            if live := await self._tournaments.find(tournament_id):
                TournamentMessage(self.bot, live, stored)
                self._changed(live)
        self._tournaments.listen(self._changed)
        threads = partial(self.bot.shared(Threads).for_a_round, name=notices.thread_name)
        self._tournaments.hooks = DiscordHooks(threads, self.bot.channels.is_deleted)

    def _changed(self, live: LiveTournament) -> None:
        if isinstance(message := self._messages.of(live), TournamentMessage):
            message.ping_the_round()
            message.wake()

    @app_commands.command(description=translated("Start a tournament that runs itself"))
    @app_commands.describe(
        rules=translated("Which game to play (default: one hand)"),
        rounds=translated(
            "How many games each person plays (default: {usual})", usual=USUAL_ROUNDS
        ),
        table_size=translated(
            "About how many players at each table (default: {usual})", usual=USUAL_TABLE_SIZE
        ),
        pace=PACE_HELP,
        starts_in=translated("Minutes until it starts by itself"),
        threads=translated("Give each table a thread (default: yes)"),
    )
    @app_commands.choices(pace=PACE_CHOICES)
    @app_commands.autocomplete(rules=autocomplete_rules)
    @replies(Rate.OPENING)
    async def tournament(
        self,
        reply: Reply,
        rules: str | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        table_size: Range[int, MIN_SEATS, MAX_SEATS] | None = None,
        pace: Pace | None = None,
        starts_in: Range[int, 1, LATEST_START_MINUTES] | None = None,
        threads: bool = True,
    ) -> None:
        config = await self.bot.shared(Rulebook).config(reply.require_guild(), rules)
        config = config if rules else one_hand(config)
        config = changed(config, "pace", pace) if pace else config
        if config.rules.teams:
            raise Refusal("teams_in_a_tournament")
        size = table_size or min(USUAL_TABLE_SIZE, most_seats(config))
        for seats in range(size, 1, -1):  # a round may have smaller tables too
            require_playable(config, seats)
        turns = await asyncio.to_thread(typical_turns, config.rules, size)
        place = reply.guild_id, reply.channel_id
        blank = Tournament(*place, reply.person, config, rounds, size, threads, turns)
        starts_at = starts_in and self.bot.now() + 60 * starts_in
        await self._open(reply, blank._replace(starts_at=starts_at))

    @on_button("again", rate=Rate.OPENING)
    async def again(self, reply: Reply, live: AnyTournament) -> None:
        if not live.is_over:
            raise Refusal("tournament_has_begun")
        old, place = live.tournament, (reply.guild_id, reply.channel_id)
        blank = Tournament(
            *place, reply.person, old.config, old.rounds, old.table_size, old.threads, old.turns
        )
        await self._open(reply, blank._replace(again_of=old.id))

    async def _open(self, reply: Reply, blank: Tournament) -> None:
        await self.bot.shared(Opener).require_allowed_here(reply)
        live, is_new = await self._tournaments.open(blank)
        if is_new:
            await TournamentMessage(self.bot, live).introduce(reply)
        else:
            await reply.tell(notices.entered_the_next(self._messages.link(live)))

    @on_button("enter")
    async def enter(self, reply: Reply, live: PressedTournament) -> None:
        await self._tournaments.enter(live, reply.person)
        await self.own_game(reply, live)

    @on_button("withdraw")
    async def withdraw(self, reply: Reply, live: PressedTournament) -> None:
        if not live.is_over and live.tournament.status_of(reply.user_id) in (None, "removed"):
            raise Refusal("not_entered")
        await self._tournaments.change(live, partial(withdraw, user_id=reply.user_id))
        await reply.tell(notices.withdrawn(live.tournament, reply.user_id))

    @on_button("begin")
    async def begin(self, reply: Reply, live: PressedTournament) -> None:
        moderator = permissions.moderates(reply.interaction, live.channel_id)
        await self._tournaments.change(
            live, partial(begin, user_id=reply.user_id, moderator=moderator)
        )
        await reply.acknowledge()

    @on_button("mine")
    async def own_game(self, reply: Reply, live: PressedTournament) -> None:
        """Their hand in this round, or else what comes next for them."""
        if live.is_over:
            await self.standings(reply, live, 0, notices.OWN_PAGE)
            return
        if live.tournament.status_of(reply.user_id) == "away":
            await self._tournaments.enter(live, reply.person)
        game = self._tournaments.game_of(live, reply.user_id)
        if game and reply.user_id in game.table.user_ids:
            reply.table_id = game.table.id
            await self.bot.shared(Hands).open(reply, game)
        elif live.tournament.status_of(reply.user_id) == "in":
            await reply.tell(notices.what_comes_next(live.tournament, reply.user_id))
        else:
            raise Refusal("not_entered")

    @on_button("ranks", rate=Rate.LOOKUP)
    async def standings(
        self, reply: Reply, live: AnyTournament, page: Page, which: str = ""
    ) -> None:
        is_own = which == notices.OWN_PAGE
        screen = standings_screen(live.tournament, reply.user_id, None if is_own else page)
        await (reply.tell if is_own else reply.replace_or_tell)(screen)

    @on_button("format")
    async def explain(self, reply: Reply, live: AnyTournament, topic: str = "") -> None:
        tournament, contact = live.tournament, self.bot.support_contact
        await reply.tell(
            how_to_play_screen(
                tournament.config, tournament.table_size, TEXT_FACES, about=(), contact=contact
            )
            if topic == THE_GAME
            else format_screen(tournament)
        )


async def setup(bot: Bot) -> None:
    await bot.add_cog(TournamentsCog(bot))
