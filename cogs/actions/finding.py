"""`/eights hand` and `rules`, which act on the game that a person means or ask, and `games`."""

from cogs.actions.daily import Daily
from cogs.actions.playing import Playing
from cogs.actions.rulebook import Rulebook
from cogs.delivery.reply import Reply
from cogs.delivery.table_messages import TableMessages
from cogs.delivery.tournament_messages import TournamentMessages
from cogs.screens import notices
from cogs.screens.games import HEADING, NONE_HERE, games_screen
from cogs.screens.ids import ButtonId
from cogs.screens.language import Phrase
from cogs.screens.parts import Screen
from engine.refusals import Refusal
from services.live import LiveTable
from services.tables import Tables
from services.tournaments import Tournaments


class Finding:
    def __init__(
        self,
        tables: Tables,
        rulebook: Rulebook,
        messages: TableMessages,
        playing: Playing,
        daily: Daily,
        tournaments: Tournaments,
        tournament_messages: TournamentMessages,
    ) -> None:
        self._tournaments = tournaments
        self._tournament_messages = tournament_messages
        self._tables = tables
        self._rulebook = rulebook
        self._messages = messages
        self._playing = playing
        self._daily = daily

    async def games_here(self, reply: Reply, *, even_finished: bool = False) -> list[LiveTable]:
        """A person's tables and challenges in this channel, and a daily that they have begun."""
        here = self._tables.in_channel(reply.channel_id)
        games = [live for live in here if reply.user_id in live.table.user_ids]
        for live in games:
            reply.table_id = live.table.id
            self._messages.reached(reply.interaction, live)
        daily = await self._daily.latest_deal(reply, even_finished=even_finished)
        return [*games, daily] if daily else games

    async def hand(self, reply: Reply) -> None:
        games = await self.games_here(reply) or await self.games_here(reply, even_finished=True)
        match games:
            case []:
                await self._point_elsewhere(reply)
            case [live] if live.table.phase == "over":  # between two deals of the daily, or after
                await self._daily.show_run(reply)
            case [live]:
                await self._playing.open_hand(reply, live)
            case _:
                await reply.tell(notices.which_table("hand", [live.view() for live in games]))
        for live in games:
            self._messages.recheck(live)
            await self._messages.look_into(reply, live)

    async def rules(self, reply: Reply, preset: str | None) -> None:
        on_this_server = [x for x in self._tables_of(reply) if x.table.guild_id == reply.home]
        match games := [] if preset else await self.games_here(reply) or on_this_server:
            case []:
                await self._rulebook.explain(reply, preset)
            case [live]:
                await self._playing.help(reply, live)
            case _:
                await reply.tell(notices.which_table("help", [live.view() for live in games]))

    def _tables_of(self, reply: Reply) -> list[LiveTable]:
        return [x for x in self._tables.of_person(reply.user_id) if x.table.kind.has_channel]

    async def _point_elsewhere(self, reply: Reply) -> None:
        if not self._tables_of(reply):
            raise Refusal("no_game")
        await reply.tell(self._games_screen(reply, 0, NONE_HERE))

    async def games(self, reply: Reply, press: ButtonId | None = None) -> None:
        await reply.replace_or_tell(self._games_screen(reply, press.step if press else 0))

    def _games_screen(self, reply: Reply, page: int, heading: Phrase = HEADING) -> Screen:
        tables = [
            (live.view(reply.user_id), self._messages.link(live))
            for live in self._tables.of_person(reply.user_id)
        ]
        entered = self._tournaments.running(lambda one: one.status_of(reply.user_id) == "in")
        tournaments = [(x.tournament, self._tournament_messages.link(x)) for x in entered]
        return games_screen(heading(), tables, tournaments, reply.home, page)
