"""Takes the role from the last champion and gives it to the new one.

Each step is stored before it is taken, so that after a crash nobody is left holding it unnoticed.
"""

from contextlib import suppress

import discord
from discord.ext import commands

from cogs.champion_roles.checks import can_moderate
from cogs.common.bot import Bot
from cogs.common.buttons import Feature
from cogs.common.delivery.reconciler import Reconciler
from cogs.common.i18n import language_for, say, use_locale
from services.live import LiveTournament
from storage.errors import StorageUnavailable
from storage.series import GivenRole


class ChampionRolesCog(Feature):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._store = bot.store.series
        self._given: dict[int, GivenRole] = {}  # by series; it outlasts a row that is forgotten
        self._to_give_again: set[int] = set()  # a champion who left and came back has lost it
        self._wake = Reconciler(bot.background, self._pass_on, "Passing on the role of series").wake

    async def cog_load(self) -> None:
        self._given = {one.series_id: one for one in await self._store.given_roles()}
        self.bot.tournaments.listen(self._tournament_changed)

    def _tournament_changed(self, live: LiveTournament) -> None:
        if live.is_over and live.tournament.series_id:
            if live.tournament.champion:
                self._to_give_again.add(live.tournament.series_id)
            self._wake(live.tournament.series_id)

    @commands.Cog.listener()
    async def on_champion_role_change(self, series_id: int) -> None:
        self._wake(series_id)

    @commands.Cog.listener()
    async def on_player_forgotten(self, user_id: int) -> None:
        for given in self._given.values():
            if given.user_id == user_id:
                self._wake(given.series_id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        with suppress(StorageUnavailable):  # the next week's end looks again
            for series_id in await self._store.with_roles():
                self._wake(series_id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        """The bot may have been given what it lacked, or the prize something that it must not."""
        await self._look_again(after.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            await self._look_again(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_create(self, channel: discord.abc.GuildChannel) -> None:
        await self._look_again(channel.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        await self._look_again(after.guild.id)

    @commands.Cog.listener()
    async def on_player_moderated(self, guild_id: int) -> None:
        await self._look_again(guild_id)

    async def _look_again(self, guild_id: int) -> None:
        for given in self._given.values():
            if given.guild_id == guild_id:
                self._wake(given.series_id)
        with suppress(StorageUnavailable):
            for series in await self._store.giving_roles(guild_id):
                self._wake(series.id)

    async def _pass_on(self, series_id: int) -> None:
        series, given = await self._store.get(series_id), self._given.get(series_id)
        place = series or given
        guild = place and self.bot.get_guild(place.guild_id)
        if not (guild and guild.me and guild.me.guild_permissions.manage_roles):
            return
        role = guild.get_role(series.champion_role_id or 0) if series else None
        champion = await self._store.champion(series_id)
        wanted = None
        if role and champion and not can_moderate(role):
            wanted = GivenRole(series_id, guild.id, role.id, champion.user_id, is_given=True)
        if given and given._replace(is_given=True) != wanted:
            if not await _set_role(guild, given, holds=False):
                return  # or two people would have it
            del self._given[series_id]
            await self._store.drop_given_role(series_id)
        if wanted and self._given.get(series_id) != wanted:
            await self._note(wanted._replace(is_given=False))
            if await _set_role(guild, wanted, holds=True):
                await self._note(wanted)
        elif wanted and series_id in self._to_give_again:
            await _set_role(guild, wanted, holds=True)
        self._to_give_again.discard(series_id)

    async def _note(self, given: GivenRole) -> None:
        await self._store.save_given_role(given)
        self._given[given.series_id] = given


async def _set_role(guild: discord.Guild, given: GivenRole, *, holds: bool) -> bool:
    """Returns False if the role is above the bot's. One that is gone needs nothing."""
    role = guild.get_role(given.role_id)
    if role and not role.is_assignable():
        return not (holds or given.is_given)
    with use_locale(language_for(guild.preferred_locale.value)):
        reason = say("Crazy Eights tournament")  # for the audit log
    with suppress(discord.NotFound):  # they have left the server
        if role:
            member = await guild.fetch_member(given.user_id)
            await (member.add_roles if holds else member.remove_roles)(role, reason=reason)
    return True


async def setup(bot: Bot) -> None:
    await bot.add_cog(ChampionRolesCog(bot))
