"""`/eights-moderate`: the server's running tables, or what can be done about one person."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Page, on_button
from cogs.common.i18n import say
from cogs.common.i18n.translator import translated
from cogs.common.ids import AGREED
from cogs.common.interactions import replies
from cogs.common.public_message import PublicMessages
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.leaving import end_question
from cogs.moderation import screens
from cogs.moderation.screens import Action
from engine.refusals import Refusal, TableOver
from engine.table.play import leave_if_seated
from engine.table.requests import remove_player
from services.live import LiveTable, LiveTournament


class ModerationCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._store = bot.store.moderation
        self._link = bot.shared(PublicMessages).link

    @app_commands.command(
        name="eights-moderate",
        description=translated("See and end Crazy Eights games, or hide or ban a player"),
    )
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.guild_only()
    @app_commands.guild_install()
    @app_commands.describe(
        player=translated("Who to hide or ban (leave it empty to list the games)")
    )
    @replies()
    async def moderate(self, reply: Reply, player: discord.User | None = None) -> None:
        _require_a_moderator(reply, of_the_server=player is not None)
        if player and player.bot:
            raise UserError(say("That's a bot. Pick a person, or leave `player` empty."))
        await (self._show_person(reply, player.id) if player else self._show_server(reply, 0))

    @on_button("moderate")
    async def press(
        self,
        reply: Reply,
        page: Page,
        action: Action | None = None,
        user_id: int = 0,
        answer: str = "",
    ) -> None:
        """With no action, it turns a page of the server's tables, or one was picked to end."""
        _require_a_moderator(reply, of_the_server=action is not None)
        if action is None:
            await (self._ask_to_end(reply) if reply.chosen else self._show_server(reply, page))
            return
        if not user_id:
            raise Refusal("unknown_button")
        seats = self._seats_of(reply.guild_id, user_id) if action in ("bar", "unseat") else []
        if seats and answer != AGREED:
            tables = [live.table for live in seats]
            await reply.replace_or_tell(screens.unseat_question(action, user_id, tables))
            return
        await self._do(reply, action, user_id)
        await self._show_person(reply, user_id)

    async def _do(self, reply: Reply, action: Action, user_id: int) -> None:
        guild_id = reply.guild_id
        if action in ("hide", "show"):
            await self._store.set_hidden(guild_id, user_id, hidden=action == "hide")
        if action in ("bar", "unbar"):
            await self._store.set_banned(guild_id, user_id, banned=action == "bar")
        if action != "unseat":
            self.bot.dispatch("player_moderated", guild_id)
        if action == "bar":
            await self.bot.tournaments.drop(guild_id, user_id, "removed")
        if action == "unbar":
            await self.bot.tournaments.readmit(guild_id, user_id)
        if action in ("bar", "unseat"):
            # Moderators who remove themselves have left, so that it is no way round a loss.
            unseat = leave_if_seated if user_id == reply.user_id else remove_player
            for live in self._seats_of(guild_id, user_id):
                with suppress(Refusal):  # they have just left it
                    await self.bot.tables.change(live, unseat, user_id)

    def _seats_of(self, guild_id: int, user_id: int) -> list[LiveTable]:
        return [x for x in self.bot.tables.of_person(user_id, guild_id) if x.table.kind.has_channel]

    def _running(self, reply: Reply) -> tuple[list[LiveTournament], list[LiveTable]]:
        """On the server, or for a moderator of one channel, in that."""
        guild_id, may_end = reply.guild_id, partial(permissions.moderates, reply.interaction)
        tournaments = self.bot.tournaments.running(lambda one: one.guild_id == guild_id)
        tables = [x for x in self.bot.tables.on_server(guild_id) if x.table.kind.has_channel]
        return (
            [live for live in tournaments if may_end(live.channel_id)],
            [live for live in tables if may_end(live.channel_id)],
        )

    async def _show_person(self, reply: Reply, user_id: int) -> None:
        guild_id = reply.guild_id
        screen = screens.person_screen(
            user_id,
            list(map(self._link, self._seats_of(guild_id, user_id))),
            hidden=await self._store.is_hidden(guild_id, user_id),
            banned=self._store.is_banned(guild_id, user_id),
        )
        await reply.replace_or_tell(screen)

    async def _show_server(self, reply: Reply, page: int) -> None:
        tournaments, tables = self._running(reply)
        is_for_the_server = permissions.moderates(reply.interaction)
        screen = screens.server_screen(
            [(live.tournament, self._link(live)) for live in tournaments],
            [(live.table, self._link(live)) for live in tables],
            await self._store.moderated(reply.guild_id) if is_for_the_server else None,
            page,
        )
        await reply.replace_or_tell(screen)

    async def _ask_to_end(self, reply: Reply) -> None:
        tournaments, tables = self._running(reply)
        views = [
            x.view(reply.user_id) for x in tables if screens.menu_value(x.table) == reply.chosen
        ]
        more = [
            self.bot.tournaments.with_game_of(live, reply.user_id)
            for live in tournaments
            if screens.menu_value(live.tournament) == reply.chosen
        ]
        if not (views or more):
            raise TableOver
        await reply.replace_or_tell(end_question(reply.user_id, views, more))


def _require_a_moderator(reply: Reply, *, of_the_server: bool) -> None:
    reply.require_guild()
    if not permissions.moderates(reply.interaction, reply.channel_id):
        raise UserError(say("You need the Manage Messages permission for that."))
    if of_the_server:
        permissions.require_a_moderator(reply.interaction)


async def setup(bot: Bot) -> None:
    await bot.add_cog(ModerationCog(bot))
