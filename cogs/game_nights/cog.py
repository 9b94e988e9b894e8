"""The buttons of a series. `/eights tournament` makes one, and `services.game_nights` runs it."""

from collections.abc import Awaitable, Iterable
from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from cogs.champion_roles import champion_role_warning, require_may_choose
from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Id, Page, on_button
from cogs.common.cooldowns import Rate
from cogs.common.i18n import say
from cogs.common.ids import AGREED
from cogs.common.panels import apply_change
from cogs.common.public_message import PublicMessages
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.common.ui.parts import lines
from cogs.game_nights import screens
from cogs.game_nights.screens import Action, Warnings
from cogs.tournaments import name_meant, size_and_turns, start_meant
from engine.refusals import Refusal
from engine.rules import PRESETS
from engine.table.config import TableConfig, most_seats
from engine.tournament.series import Series
from engine.tournament.tournament import Tournament
from storage.errors import StorageUnavailable


class GameNightsCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._nights = bot.game_nights
        self._store = bot.store.series

    @commands.Cog.listener()
    async def on_player_forgotten(self, user_id: int) -> None:
        with suppress(StorageUnavailable):  # the next entrant redraws it
            self._redraw_sign_ups(await self._store.with_a_forgotten_champion())

    @commands.Cog.listener()
    async def on_player_moderated(self, guild_id: int) -> None:
        with suppress(StorageUnavailable):
            self._redraw_sign_ups(one.id for one in await self._store.running(guild_id))

    def _redraw_sign_ups(self, series_ids: Iterable[int]) -> None:
        """Each names the reigning champion, who need not have entered."""
        for live in map(self._nights.current, series_ids):
            if message := live and self.bot.shared(PublicMessages).of(live):
                message.redraw()

    @commands.Cog.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        with suppress(StorageUnavailable):
            for series in await self._store.running(role.guild.id):
                if series.ping_role_id == role.id:
                    await self._nights.change(series.id, ping_role_id=None)

    @on_button("night", rate=Rate.LOOKUP)
    async def press(
        self,
        reply: Reply,
        series_id: Id,
        page: Page,
        action: Action | None = None,
        answer: str = "",
    ) -> None:
        """With no series it lists them, and with no action it shows one's standings."""
        if not series_id:
            await self._list(reply)
            return
        series = await self._find(reply, series_id)
        if action in (None, "page"):
            await self._show_standings(reply, series, page)
            return
        permissions.require_a_moderator(reply.interaction)
        current = self._current(series)
        if action in ("time", "name") and reply.typed is None:
            form = screens.time_form if action == "time" else screens.name_form
            await reply.open_form(form(series))
        elif action == "skip" and current and not answer:
            await reply.replace_or_tell(screens.skip_question(series, current))
        elif action == "stop" and answer != AGREED:
            await reply.replace_or_tell(screens.stop_question(series))
        else:
            await self._manage(reply, series_id, self._change(reply, series, action, answer))

    async def _find(self, reply: Reply, series_id: int) -> Series:
        series = await self._store.get(series_id)
        if series is None or series.guild_id != reply.guild_id:
            raise Refusal("unknown_button")
        return series

    def _current(self, series: Series) -> Tournament | None:
        live = self._nights.current(series.id)
        return live.tournament if live else None

    async def _list(self, reply: Reply) -> None:
        permissions.require_a_moderator(reply.interaction)
        listed = await self._store.running(reply.guild_id)
        listed += await self._store.lately_stopped(reply.guild_id)
        running = [(one, self._current(one)) for one in listed]
        events = self._ask_for(reply, "create_events")
        warning = events and lines(say("Scheduled tournaments can be events here."), f"⚠️ {events}")
        await reply.tell(screens.list_screen(running, warning or ""))

    async def _show_standings(self, reply: Reply, series: Series, page: int) -> None:
        screen = screens.standings_screen(
            series,
            self._current(series),
            await self._store.champion(series.id),
            await self._store.standings(series),
            page,
            may_manage=permissions.moderates(reply.interaction),
        )
        await reply.replace_or_tell(screen)

    async def _manage(self, reply: Reply, series_id: int, change: Awaitable[None]) -> None:
        panel, guild = await apply_change(reply, "", change), reply.interaction.guild
        series = await self._find(reply, series_id)
        ping_role, champion_role = (
            guild.get_role(role_id) if guild and role_id else None
            for role_id in (series.ping_role_id, series.champion_role_id)
        )
        is_silent = ping_role and not (
            ping_role.mentionable or ping_role.guild.me.guild_permissions.mention_everyone
        )
        warnings = Warnings(
            self._ask_for(reply, "create_events"),
            say("Let anyone mention that role, or I can't ping it.") if is_silent else None,
            (self._ask_for(reply, "manage_roles") or champion_role_warning(champion_role))
            if champion_role
            else None,
        )
        shown = series._replace(  # a menu refuses a role that has been deleted
            ping_role_id=ping_role.id if ping_role else None,
            champion_role_id=champion_role.id if champion_role else None,
        )
        await reply.replace_or_tell(
            screens.manage_screen(shown, self._current(series), warnings, panel)
        )

    def _ask_for(self, reply: Reply, permission: str) -> str | None:
        interaction = reply.interaction
        return permissions.ask_for(permission, interaction.guild, interaction.application_id)

    async def _change(
        self, reply: Reply, series: Series, action: Action | None, answer: str
    ) -> None:
        change, typed = self._nights.change, reply.typed or ""
        match action:
            case "time":
                await change(series.id, await start_meant(self.bot, series.guild_id, typed))
            case "name":
                await change(series.id, name=name_meant(typed))
            case "game" if reply.chosen in PRESETS:
                await self._change_the_game(series, reply.chosen or "")
            case "skip":
                live = self._nights.current(series.id)
                if live and str(live.tournament.id) == answer:
                    await self._nights.skip(live)
            case "stop":
                await change(series.id, is_stopped=True)
            case "ping":
                role = _chosen_role(reply)
                if role and (role.is_default() or not _may_mention(reply, role)):
                    raise UserError(say("Pick a role that you could ping yourself."))
                await change(series.id, ping_role_id=role and role.id)
            case "champion":
                await self._change_the_champions_role(reply, series)

    async def _change_the_game(self, series: Series, preset: str) -> None:
        config = replace(TableConfig(preset, PRESETS[preset].rules), pace=series.config.pace)
        size, turns = await size_and_turns(config, min(series.table_size, most_seats(config)))
        await self._nights.change(series.id, config=config, table_size=size, turns=turns)

    async def _change_the_champions_role(self, reply: Reply, series: Series) -> None:
        role, member = _chosen_role(reply), reply.interaction.user
        assert isinstance(member, discord.Member)
        require_may_choose(member, role)
        for other in await self._store.giving_roles(series.guild_id):
            if role and other.champion_role_id == role.id and other.id != series.id:
                if not other.is_stopped:
                    raise UserError(
                        say("Another game night already gives that role. Pick another.")
                    )
                await self._save_the_champions_role(other, None)  # or two people would have it
        await self._save_the_champions_role(series, role)

    async def _save_the_champions_role(self, series: Series, role: discord.Role | None) -> None:
        await self._nights.change(series.id, champion_role_id=role and role.id)
        self.bot.dispatch("champion_role_change", series.id)


def _chosen_role(reply: Reply) -> discord.Role | None:
    """None if the menu was cleared."""
    guild, chosen = reply.interaction.guild, reply.chosen
    if chosen is None:
        return None
    if not (guild and chosen.isdecimal() and (role := guild.get_role(int(chosen)))):
        raise Refusal("no_such_choice")
    return role


def _may_mention(reply: Reply, role: discord.Role) -> bool:
    return role.mentionable or reply.interaction.permissions.mention_everyone


async def setup(bot: Bot) -> None:
    await bot.add_cog(GameNightsCog(bot))
