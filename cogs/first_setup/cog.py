"""The Set up button, and the menus and forms of its screen."""

import asyncio
from collections.abc import Sequence
from functools import partial

import discord

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n import current_language, languages, say, use_locale
from cogs.common.ids import ButtonId
from cogs.common.panels import apply_change
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.common.ui.names import escaped
from cogs.common.ui.parts import dotted
from cogs.common.ui.words import channel_mention, date_and_countdown
from cogs.first_setup import screens
from cogs.first_setup.screens import CHANNEL, LANGUAGE, NIGHT, PLACE, ZONE
from cogs.settings import zone_form
from cogs.tournaments import size_and_turns, start_meant, usual_series_name
from engine import time_zones
from engine.refusals import Refusal
from engine.table.config import PARTY
from engine.time_zones import Place
from engine.tournament.series import Series
from engine.tournament.tournament import USUAL_ROUNDS


class FirstSetupCog(Feature):
    @on_button("setup")
    async def press(self, reply: Reply, step: str = "") -> None:
        permissions.require_manage_server(reply.interaction)
        if step in (ZONE, NIGHT) and reply.typed is None:
            zone = zone_form(ButtonId("setup", argument=ZONE))
            await reply.open_form(zone if step == ZONE else screens.night_form())
            return
        places: list[Place] = []
        panel = await apply_change(reply, "", self._change(reply, step, places) if step else None)
        bot, guild = self.bot, reply.interaction.guild
        settings = await bot.store.servers.settings(reply.guild_id)
        existing = tuple(one for one in settings.channel_ids if guild and guild.get_channel(one))
        screen = screens.setup_screen(
            settings._replace(channel_ids=existing),
            await _obstacle(reply, existing),
            bot.languages.of_server(reply.guild_id),
            places,
            self._nights(reply.guild_id) if bot.has_feature("tournaments") else None,
            bot.now(),
            panel,
        )
        await reply.replace_or_tell(screen)

    def _nights(self, guild_id: int) -> list[str]:
        weekly = self.bot.tournaments.running(
            lambda x: x.guild_id == guild_id and bool(x.series_id)
        )
        return [
            dotted(
                f"✅ {escaped(live.tournament.name)}",
                date_and_countdown(live.tournament.starts_at or 0),
                channel_mention(live.channel_id),
            )
            for live in weekly
        ]

    async def _change(self, reply: Reply, step: str, places: list[Place]) -> None:
        """If a typed zone could be several, they are added to `places`."""
        servers, chosen = self.bot.store.servers, reply.chosen or ""
        if step == CHANNEL and all(map(str.isdecimal, reply.all_chosen)):
            permissions.require_game_channels(reply.interaction)
            channel_ids = tuple(map(int, reply.all_chosen))
            await servers.change_settings(reply.guild_id, channel_ids=channel_ids)
        elif step == LANGUAGE and chosen in languages():
            await servers.set_language(reply.guild_id, chosen)
        elif step in (ZONE, PLACE):
            places += await self._choose_a_zone(reply.guild_id, reply.typed or chosen)
        elif step == NIGHT and self.bot.has_feature("tournaments"):
            await self._add_a_game_night(reply)
        else:
            raise Refusal("no_such_choice")

    async def _choose_a_zone(self, guild_id: int, typed: str) -> list[Place]:
        """Saves it, or else returns the places that may be meant."""
        if not (zone := await asyncio.to_thread(time_zones.zone_named, typed)):
            locale, now = current_language().locale, self.bot.now()
            places = await asyncio.to_thread(time_zones.places_like, typed, locale, now)
            if not places:
                raise UserError(say("I can't tell which zone that is. Try a big city near you."))
            if places[1:]:
                return places
            zone = places[0].zone.key
        await self.bot.store.servers.change_settings(guild_id, time_zone=zone)
        self.bot.dispatch("time_zone_change", guild_id)
        if self.bot.has_feature("tournaments"):  # or this screen would show the old start
            await self.bot.game_nights.wake_all(guild_id)
        return []

    async def _add_a_game_night(self, reply: Reply) -> None:
        """Here if games may be played here, and otherwise in the first channel where they may."""
        bot, guild = self.bot, reply.interaction.guild
        if await bot.store.series.running(reply.guild_id):  # this screen was opened before that
            raise UserError(say("This server already has a game night."))
        starts_at = await start_meant(bot, reply.guild_id, reply.typed or "")
        settings, channel_id = await bot.store.servers.settings(reply.guild_id), reply.channel_id
        if guild and not permissions.is_a_game_channel(guild, reply.interaction.channel, settings):
            chosen = [one for one in settings.channel_ids if guild.get_channel(one)]
            channel_id = max(chosen, key=partial(_takes_a_sign_up, guild))
        if not _takes_a_sign_up(guild, channel_id):
            raise _cannot_post_in(channel_id)
        size, turns = await size_and_turns(PARTY, None)
        with use_locale(bot.languages.of_server(reply.guild_id)):
            name = usual_series_name()
        blank = Series(reply.guild_id, channel_id, name, PARTY, USUAL_ROUNDS, size, True, turns)
        await bot.game_nights.create(blank, starts_at)


async def _obstacle(reply: Reply, channel_ids: Sequence[int]) -> UserError | None:
    """What would keep games from working where they are to be played."""
    if not channel_ids or reply.channel_id in channel_ids:
        return await permissions.find_obstacle(reply.interaction)
    shut = (one for one in channel_ids if not permissions.can_post(reply.interaction.guild, one))
    return next(map(_cannot_post_in, shut), None)


def _takes_a_sign_up(guild: discord.Guild | None, channel_id: int) -> bool:
    is_a_forum = guild and isinstance(guild.get_channel(channel_id), discord.ForumChannel)
    return not is_a_forum and permissions.can_post(guild, channel_id)


def _cannot_post_in(channel_id: int) -> UserError:
    return UserError(
        say("I can't post in {channel}. Pick another.", channel=channel_mention(channel_id))
    )


async def setup(bot: Bot) -> None:
    await bot.add_cog(FirstSetupCog(bot))
