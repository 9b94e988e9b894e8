"""`/eights tournament`, and the buttons of a tournament."""

import asyncio
import math
from contextlib import suppress
from functools import partial

from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Page, on_button
from cogs.common.cooldowns import Rate
from cogs.common.delivery.tokens import TOKEN_SECONDS
from cogs.common.i18n import say, use_locale
from cogs.common.i18n.translator import translated
from cogs.common.interactions import replies
from cogs.common.public_message import PublicMessages
from cogs.common.refusals import UserError
from cogs.common.reply import POSTED_BELOW, Reply
from cogs.common.ui.faces import TEXT_FACES
from cogs.common.ui.parts import Screen
from cogs.play import Hands, Opener, ScreenModes
from cogs.rules import PACE_CHOICES, PACE_HELP, Rulebook, autocomplete_rules, how_to_play_screen
from cogs.threads import Threads
from cogs.tournaments import notices
from cogs.tournaments.listing import open_to, open_tournaments_screen
from cogs.tournaments.loaders import AnyTournament, PressedTournament
from cogs.tournaments.message import TournamentMessage
from cogs.tournaments.mode import TournamentMode
from cogs.tournaments.planning import name_meant, size_and_turns
from cogs.tournaments.screens import THE_GAME, format_screen, standings_screen
from cogs.tournaments.starts import autocomplete_start, start_meant
from engine.refusals import Refusal
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.table.config import Pace, changed, one_hand
from engine.tournament.rounds import begin, withdraw
from engine.tournament.series import Series
from engine.tournament.start_times import LONGEST_START
from engine.tournament.tournament import (
    LATEST_START_MINUTES,
    LONGEST_NAME,
    MOST_ROUNDS,
    USUAL_ROUNDS,
    USUAL_TABLE_SIZE,
    Tournament,
)
from services.live import LiveTournament
from services.tournaments import DiscordHooks
from storage.errors import StorageUnavailable


class TournamentsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._tournaments = bot.tournaments
        self._messages = bot.shared(PublicMessages)
        # Those that wait for "Open mine anyway", by the id of the message that asks.
        self._rivals: dict[int | None, Tournament] = {}
        bot.shared(ScreenModes).add(TournamentMode())

    async def cog_load(self) -> None:
        for tournament_id, stored in (await self.bot.store.tournaments.messages()).items():
            if live := await self._tournaments.find(tournament_id):
                TournamentMessage(self.bot, live, stored)
                self._changed(live)
        self._tournaments.listen(self._changed)
        threads = partial(self.bot.shared(Threads).for_a_round, name=notices.thread_name)
        self._tournaments.hooks = DiscordHooks(threads, self.bot.channels.is_deleted)
        await self.bot.game_nights.wake_all()

    @commands.Cog.listener()
    async def on_time_zone_change(self, guild_id: int) -> None:
        with suppress(StorageUnavailable):  # the next start moves them
            await self.bot.game_nights.wake_all(guild_id)

    def _changed(self, live: LiveTournament) -> None:
        if live.tournament.series_id and not (live.is_over or self._messages.of(live)):
            TournamentMessage(self.bot, live)  # no command opened it
        if isinstance(message := self._messages.of(live), TournamentMessage):
            message.remind()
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
        name=translated("What to call it"),
        at=translated("When it starts, in the server's time zone, like Friday 20:00"),
        weekly=translated("Run it again every week (moderators only)"),
    )
    @app_commands.choices(pace=PACE_CHOICES)
    @app_commands.autocomplete(rules=autocomplete_rules, at=autocomplete_start)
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
        name: Range[str, 1, LONGEST_NAME] | None = None,
        at: Range[str, 1, LONGEST_START] | None = None,
        weekly: bool = False,
    ) -> None:
        config = await self.bot.shared(Rulebook).config(reply.require_guild(), rules)
        config = config if rules else one_hand(config)
        config = changed(config, "pace", pace) if pace else config
        size, turns = await size_and_turns(config, table_size)
        starts_at = await self._start(reply, at, starts_in)
        place, title = (reply.guild_id, reply.channel_id), name_meant(name) if name else ""
        await self.bot.shared(Opener).require_allowed_here(reply)
        if weekly and pace == "relaxed":
            raise UserError(say("At a turn a day, it wouldn't end in a week. Pick a faster pace."))
        if weekly:
            await self._open_a_series(
                reply, Series(*place, title, config, rounds, size, threads, turns), starts_at
            )
            return
        blank = Tournament(*place, reply.person, config, rounds, size, threads, turns)
        blank = blank._replace(starts_at=starts_at, name=title)
        if others := open_to(self.bot, reply):
            sent = await reply.tell(open_tournaments_screen(self.bot, others, before_a_rival=True))
            self._rivals[sent.id] = blank
            asyncio.get_running_loop().call_later(TOKEN_SECONDS, self._rivals.pop, sent.id, None)
        else:
            await self._open(reply, blank)

    async def _start(self, reply: Reply, at: str | None, minutes: int | None) -> float | None:
        if at and minutes:
            raise UserError(say("Give either `at` or `starts_in`, not both."))
        if at:
            return await start_meant(self.bot, reply.guild_id, at)
        return minutes and self.bot.now() + 60 * minutes

    async def _open_a_series(self, reply: Reply, blank: Series, starts_at: float | None) -> None:
        permissions.require_a_moderator(reply.interaction)
        if not starts_at:
            raise UserError(say("A weekly tournament needs a time. Add `at`, like Friday 20:00."))
        with use_locale(self.bot.languages.of_server(reply.guild_id)):
            blank = blank._replace(name=blank.name or notices.usual_series_name())
        await reply.tell(notices.series_opened(await self.bot.game_nights.create(blank, starts_at)))

    @on_button("rival", rate=Rate.OPENING, answers_a_question=True)
    async def open_anyway(self, reply: Reply) -> None:
        blank = self._rivals.pop(reply.pressed_id, None)
        if blank is None or (blank.starts_at or math.inf) <= self.bot.now():
            raise UserError(say("That was a while ago. Use `/eights tournament` again."))
        await reply.replace_or_tell(Screen(POSTED_BELOW()))
        await self._open(reply, blank)

    @on_button("tournaments")
    async def list_open(self, reply: Reply) -> None:
        reply.require_guild()
        await reply.tell(open_tournaments_screen(self.bot, open_to(self.bot, reply)))

    @on_button("again", rate=Rate.OPENING)
    async def again(self, reply: Reply, live: AnyTournament) -> None:
        if not live.is_over:
            raise Refusal("tournament_has_begun")
        old, place = live.tournament, (reply.guild_id, reply.channel_id)
        blank = Tournament(
            *place, reply.person, old.config, old.rounds, old.table_size, old.threads, old.turns
        )
        await self._open(reply, blank._replace(again_of=old.id, name=old.name))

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
