"""`/eights moderate`: the server's running tables, or what can be done about one person."""

from contextlib import suppress

import discord

from cogs import permissions
from cogs.delivery.reply import Reply
from cogs.delivery.table_messages import TableMessages
from cogs.delivery.tournament_messages import TournamentMessages
from cogs.screens import moderation, notices
from cogs.screens.ids import AGREED, ButtonId
from engine.refusals import Refusal
from engine.table import play, requests
from services.live import LiveTable
from services.tables import Tables
from services.tournaments import Tournaments
from storage.moderation import ModerationStore


class Moderation:
    def __init__(
        self,
        store: ModerationStore,
        tables: Tables,
        messages: TableMessages,
        tournaments: Tournaments,
        tournament_messages: TournamentMessages,
    ) -> None:
        self._store = store
        self._tables = tables
        self._messages = messages
        self._tournaments = tournaments
        self._tournament_messages = tournament_messages

    async def open(self, reply: Reply, player: discord.abc.User | None) -> None:
        _require_a_moderator(reply)
        if player and player.bot:
            raise Refusal("bots_need_no_moderating")
        await (self._show_person(reply, player.id) if player else self._show_server(reply, 0))

    async def press(self, reply: Reply, press: ButtonId) -> None:
        """Its argument is what to do and to whom. With none, its step is a page of tables."""
        _require_a_moderator(reply)
        deed, _, digits = press.argument.removesuffix(f".{AGREED}").partition(".")
        if not deed and reply.chosen:
            await self._ask_to_end(reply, reply.chosen)
        elif not deed:
            await self._show_server(reply, press.step)
        elif deed in moderation.DEEDS and digits.isdecimal() and int(digits) < 2**63:
            user_id = int(digits)
            unseats = deed in ("bar", "unseat") and not press.argument.endswith(AGREED)
            if unseats and (seats := self._seats_of(reply.guild_id, user_id)):
                tables = [live.table for live in seats]
                await reply.replace_or_tell(moderation.unseat_question(deed, user_id, tables))
                return
            await self._do(reply, deed, user_id)
            await self._show_person(reply, user_id)
        else:
            raise Refusal("unknown_button")

    async def _do(self, reply: Reply, deed: str, user_id: int) -> None:
        guild_id = reply.guild_id
        unseat = (
            play.leave_if_seated if user_id == reply.user_id else requests.remove_player
        )  # no way round a loss
        if deed in ("hide", "show"):
            await self._store.set_hidden(guild_id, user_id, hidden=deed == "hide")
        if deed in ("bar", "unbar"):
            await self._store.set_banned(guild_id, user_id, banned=deed == "bar")
        if deed == "bar":
            await self._tournaments.drop(guild_id, user_id, "removed")
        if deed == "unbar":
            await self._tournaments.readmit(guild_id, user_id)
        if deed in ("bar", "unseat"):
            for live in self._seats_of(guild_id, user_id):
                with suppress(Refusal):  # they have just left it
                    await self._tables.change(live, unseat, user_id)

    def _seats_of(self, guild_id: int, user_id: int) -> list[LiveTable]:
        return [x for x in self._tables.of_person(user_id, guild_id) if x.table.kind.has_channel]

    async def _show_person(self, reply: Reply, user_id: int) -> None:
        guild_id = reply.guild_id
        screen = moderation.person_screen(
            user_id,
            [self._messages.link(live) for live in self._seats_of(guild_id, user_id)],
            hidden=await self._store.is_hidden(guild_id, user_id),
            banned=self._store.is_banned(guild_id, user_id),
        )
        await reply.replace_or_tell(screen)

    async def _show_server(self, reply: Reply, page: int) -> None:
        guild_id = reply.guild_id
        tables = self._tables.open_tables(lambda x: x.guild_id == guild_id and x.kind.has_channel)
        tournaments = self._tournaments.running(lambda one: one.guild_id == guild_id)
        screen = moderation.server_screen(
            [(live.tournament, self._tournament_messages.link(live)) for live in tournaments],
            [(live.table, self._messages.link(live)) for live in tables],
            await self._store.sanctions(guild_id),
            page,
        )
        await reply.replace_or_tell(screen)

    async def _ask_to_end(self, reply: Reply, chosen: str) -> None:
        guild_id = reply.guild_id
        tables = self._tables.open_tables(
            lambda one: (one.guild_id, moderation.value_of(one)) == (guild_id, chosen)
        )
        tournaments = self._tournaments.running(
            lambda one: (one.guild_id, moderation.value_of(one)) == (guild_id, chosen)
        )
        if not (tables or tournaments):
            raise Refusal("table_over")
        views = [live.view(reply.user_id) for live in tables]
        more = [self._tournaments.with_game_of(live, reply.user_id) for live in tournaments]
        await reply.replace_or_tell(
            notices.leave_or_end_question("end", reply.user_id, views, more)
        )


def _require_a_moderator(reply: Reply) -> None:
    if reply.guild_id and not permissions.moderates(reply.interaction):
        raise Refusal("needs_a_moderator")
