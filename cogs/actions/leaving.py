"""`/eights leave` and `/eights end`, and the buttons that say which table was meant."""

from collections.abc import Sequence
from typing import Literal

from cogs import permissions
from cogs.actions.finding import Finding
from cogs.actions.playing import require_seat
from cogs.delivery.reply import Reply
from cogs.screens import notices
from cogs.screens.ids import ButtonId
from cogs.screens.language import say
from cogs.screens.parts import Screen
from engine.refusals import Refusal
from engine.table import endings, play
from engine.table.table import Table
from engine.tournament import rounds
from engine.tournament.tournament import Tournament
from services.live import LiveTable
from services.tables import Tables
from services.tournaments import Tournaments


class Leaving:
    def __init__(self, tables: Tables, tournaments: Tournaments, finding: Finding) -> None:
        self._tables = tables
        self._tournaments = tournaments
        self._finding = finding

    async def leave_here(self, reply: Reply) -> None:
        games = await self._finding.games_here(reply, even_finished=True)
        theirs = [live for live in games if live.table.kind.has_channel]
        if not theirs:
            raise Refusal("daily_needs_no_leaving" if games else "no_seat_here")
        await _ask(reply, "quit", theirs, games)

    async def ask_to_leave(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        require_seat(reply, live)
        await _ask(reply, "quit", [live], [])

    async def leave(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        if not live.table.kind.has_channel or press.argument != live.table.phase:
            raise Refusal("table_changed")
        await self._tables.change(live, play.leave, reply.user_id)
        await reply.replace_or_tell(notices.left(live.view(), reply.user_id))

    async def end_here(self, reply: Reply) -> None:
        games = await self._finding.games_here(reply, even_finished=True)
        here = self._tables.in_channel(reply.channel_id)
        moderator = permissions.moderates(reply.interaction, reply.channel_id)
        tournaments = self._tournaments.running(lambda one: one.channel_id == reply.channel_id)
        more = [
            self._tournaments.with_game_of(live, reply.user_id)
            for live in tournaments
            if rounds.may_end(live.tournament, reply.user_id, moderator=moderator)
        ]
        theirs = [x for x in here if endings.may_end(x.table, reply.user_id, moderator=moderator)]
        if not (theirs or more):
            if games and not any(live in here for live in games):
                raise Refusal("daily_needs_no_leaving")
            raise Refusal("needs_manage_messages" if here or tournaments else "no_table_here")
        await _ask(reply, "end", theirs, games, more)

    async def end(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        before = live.table
        if press.argument not in ("", live.table.phase):  # the first release's have none
            raise Refusal("table_changed")
        moderator = permissions.moderates(reply.interaction, live.table.channel_id)
        await self._tables.change(live, endings.end, reply.user_id, moderator=moderator)
        await reply.replace_or_tell(notices.ended(before, reply.user_id))

    async def cancel(self, reply: Reply, press: ButtonId) -> None:
        await reply.replace_or_tell(Screen(say("Cancelled.")))


async def _ask(
    reply: Reply,
    verb: Literal["quit", "end"],
    among: list[LiveTable],
    games: list[LiveTable],
    tournaments: Sequence[tuple[Tournament, Table | None]] = (),
) -> None:
    views = [live.view(reply.user_id) for live in among]
    has_daily = any(live.table.daily for live in games)
    await reply.tell(
        notices.leave_or_end_question(verb, reply.user_id, views, tournaments, has_daily=has_daily)
    )
