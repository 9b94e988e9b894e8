"""The one listener for every button. It trusts nothing but Discord's word on who pressed."""

from collections.abc import Awaitable, Callable

import discord
from discord import InteractionType
from discord.ext import commands

from cogs import rates
from cogs.actions.everything import Actions
from cogs.answering import Answering
from cogs.delivery.reply import Reply
from cogs.delivery.table_messages import TableMessages
from cogs.delivery.tournament_messages import TournamentMessages
from cogs.screens.ids import PING, PREFIX, QUESTION, ButtonId, parse_button_id
from cogs.screens.options import SERVER
from engine.refusals import Refusal
from engine.table.table import REMOVE
from services.live import LiveTable, LiveTournament
from services.seat_claims import AlreadySeated
from services.tables import Tables
from services.tournaments import Tournaments

PANEL_VERBS = ("options", "set", "seat")
AFTER_THE_END = ("rematch", "solo", "review", "record")
ON_QUESTIONS = ("resign", "end", "quit", "remove", "kick", "close")
OPENING = ("rematch", "solo", "resign", "again", "learn")
# Of a tournament's buttons, those that stand on its own message only while it is open.
ON_AN_OPEN_TOURNAMENT = ("enter", "withdraw", "begin", "mine")
LOOKING_UP = ("hint", "review", "record", "board", "run", "history", "share", "ranks", "puzzle")


class Presses(commands.Cog):
    def __init__(
        self,
        answer: Answering,
        actions: Actions,
        tables: Tables,
        messages: TableMessages,
        tournaments: Tournaments,
        tournament_messages: TournamentMessages,
    ) -> None:
        self._tournaments = tournaments
        self._tournament_messages = tournament_messages
        self._answer = answer
        self._actions = actions
        self._tables = tables
        self._messages = messages
        self._at_a_table: dict[str, Callable[[Reply, LiveTable, ButtonId], Awaitable[None]]] = {
            **dict.fromkeys(("play", "suit", "draw", "pass"), actions.playing.move),
            **dict.fromkeys(("add", "lay", "group"), actions.playing.move),
            **dict.fromkeys(("refresh", "back", "held"), actions.playing.refresh),
            **dict.fromkeys(("start", "accept"), actions.gathering.deal),
            **dict.fromkeys(PANEL_VERBS, actions.options.house_rules),
            "call": actions.playing.call,
            "save": actions.rulebook.save_table,
            "hand": actions.playing.open_hand,
            "help": actions.playing.help,
            "join": actions.gathering.join,
            "leave": actions.gathering.leave,
            "house": actions.gathering.add_house,
            "decline": actions.gathering.decline,
            "rematch": actions.opening.rematch,
            "solo": actions.opening.solo,
            "resign": actions.opening.resign,
            "end": actions.leaving.end,
            "exit": actions.leaving.ask_to_leave,
            "quit": actions.leaving.leave,
            "hint": actions.coach.hint,
            "review": actions.coach.review,
            "record": actions.coach.record,
            "sit": actions.company.sit,
            "more": actions.company.more,
            "remove": actions.company.remove,
            "kick": actions.company.kick,
            "pause": actions.company.pause,
            "resume": actions.company.resume,
            "close": actions.company.close,
        }
        self._in_a_tournament: dict[
            str, Callable[[Reply, LiveTournament, ButtonId], Awaitable[None]]
        ] = {
            "enter": actions.organising.enter,
            "withdraw": actions.organising.withdraw,
            "begin": actions.organising.begin,
            "again": actions.organising.again,
            "mine": actions.organising.own_game,
            "ranks": actions.organising.standings,
            "format": actions.organising.explain,
            "calloff": actions.organising.end,
        }
        self._elsewhere: dict[str, Callable[[Reply, ButtonId], Awaitable[None]]] = {
            "learn": actions.opening.learn,
            "prefer": actions.preferring.panel,
            "puzzle": actions.puzzles.press,
            "games": actions.finding.games,
            "server": actions.options.server,
            "moderate": actions.moderation.press,
            "board": actions.standings.turn_page,
            "season": actions.standings.new_season,
            "daily": actions.daily.play,
            "run": actions.daily.show_run,
            "history": actions.daily.show_history,
            "share": actions.daily.share,
            "unsave": actions.rulebook.delete,
            "cancel": actions.leaving.cancel,
            "forget": actions.privacy.forget,
            "privacy": actions.privacy.explain,
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_a_press = interaction.type in (InteractionType.component, InteractionType.modal_submit)
        # Any other id is left to the cog that made it.
        if is_a_press and (interaction.custom_id or "").startswith(f"{PREFIX}:"):
            press = parse_button_id(interaction.custom_id or "") or ButtonId("")
            rate = rates.LOOKUPS if press.verb in LOOKING_UP else rates.PRESSES
            rate = rates.OPENINGS if press.verb in OPENING else rate
            await self._answer(interaction, rate, self._route, press)

    async def _route(self, reply: Reply, press: ButtonId) -> None:
        reply.is_used_up |= press.verb in ON_QUESTIONS or press.argument == QUESTION
        if press.table_id == SERVER and press.verb in PANEL_VERBS:
            await self._actions.options.settings(reply, press)
        elif press.table_id == SERVER and press.verb == "save":
            await self._actions.rulebook.save_defaults(reply, press)
        elif action := self._elsewhere.get(press.verb):
            await action(reply, press)
        elif press.verb in self._in_a_tournament:
            await self._route_to_its_tournament(reply, press)
        else:
            await self._route_to_its_table(reply, press)

    async def _route_to_its_tournament(self, reply: Reply, press: ButtonId) -> None:
        live = await self._tournaments.find(press.table_id)
        if not live or live.tournament.guild_id != reply.home:
            raise Refusal("unknown_button")
        is_on_its_message = press.verb in ON_AN_OPEN_TOURNAMENT and press.argument != PING
        if reply.pressed_id and is_on_its_message and not reply.pressed_in_private:
            may_attach = reply.interaction.app_permissions.attach_files
            self._tournament_messages.pressed(live, reply.pressed_id, may_attach=may_attach)
        await self._in_a_tournament[press.verb](reply, live, press)

    async def _route_to_its_table(self, reply: Reply, press: ButtonId) -> None:
        action, live = self._at_a_table.get(press.verb), await self._tables.find(press.table_id)
        if not (action and live) or live.table.guild_id != reply.home:
            raise Refusal("unknown_button")
        if (press.verb, reply.chosen) == ("seat", REMOVE) and press.argument.isdecimal():
            action = self._actions.company.ask_to_kick
        reply.table_id = press.table_id
        self._messages.reached(reply.interaction, live)
        try:
            await action(reply, live, press)
            if press.verb in ("hand", "refresh"):
                await self._messages.look_into(reply, live)
        except AlreadySeated as seated:
            await self._actions.opening.offer_resume(reply, seated)
        finally:
            self._messages.changed(live)
            on_a_live_table = press.argument != PING and press.verb not in AFTER_THE_END
            if reply.pressed_id and not reply.pressed_in_private and on_a_live_table:
                self._messages.pressed(live, reply.pressed_id)
