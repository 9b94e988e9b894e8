"""`/eights-settings`, and the menus of its panels."""

import asyncio
from collections.abc import Awaitable
from functools import partial

from discord import app_commands

from cogs.common import permissions
from cogs.common.bot import Bot
from cogs.common.buttons import Feature, on_button
from cogs.common.i18n import current_language, languages
from cogs.common.i18n.translator import translated
from cogs.common.ids import ButtonId
from cogs.common.interactions import replies
from cogs.common.panels import Panel, apply_change
from cogs.common.reply import Reply
from cogs.rules import Rulebook, page_asked_for, page_with
from cogs.settings.screens import (
    CHANNELS,
    LANGUAGE,
    ON,
    RECAPS,
    SWITCHES,
    RecapChannel,
    defaults_screen,
    server_screen,
)
from cogs.settings.time_zones import (
    CLOCK,
    PLACE,
    TYPED_ZONE,
    clocks_screen,
    places_screen,
    zone_form,
)
from engine import time_zones
from engine.periods import first_day_of, local_day, local_midnight_after
from engine.refusals import Refusal
from engine.settings import Usage
from engine.table.config import changed


class SettingsCog(Feature):
    @app_commands.command(
        name="eights-settings",
        description=translated("Set up Crazy Eights for this server: rules, language and more"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.guild_only()
    @app_commands.guild_install()
    @replies()
    async def settings(self, reply: Reply) -> None:
        await self.open_page(reply)

    @on_button("options")
    async def open_page(self, reply: Reply, page: str = "") -> None:
        permissions.require_manage_server(reply.interaction)
        await self._show_defaults(reply, await apply_change(reply, page_asked_for(reply, page)))

    @on_button("set")
    async def set_default(self, reply: Reply, name: str = "") -> None:
        permissions.require_manage_server(reply.interaction)
        edit = partial(changed, name=name, value=reply.chosen or "")
        change = self.bot.store.servers.change_defaults(reply.guild_id, edit)
        await self._show_defaults(reply, await apply_change(reply, page_with(name), change))

    @on_button("save")
    async def save_defaults(self, reply: Reply, button: ButtonId) -> None:
        config = await self.bot.store.servers.defaults(reply.require_guild())
        await self.bot.shared(Rulebook).save(reply, button, config)

    @on_button("server")
    async def change_setting(self, reply: Reply, name: str = "") -> None:
        """With no `name`, it only opens the second panel."""
        permissions.require_manage_server(reply.interaction)
        if name == TYPED_ZONE and reply.typed is None:
            await reply.open_form(zone_form(ButtonId("server", argument=TYPED_ZONE)))
        elif name in (CLOCK, PLACE, TYPED_ZONE):
            await self._choose_zone(reply, name)
        else:
            await self._show_server(reply, self._change(reply, name) if name else None)

    async def _show_defaults(self, reply: Reply, panel: Panel) -> None:
        config = await self.bot.store.servers.defaults(reply.guild_id)
        obstacle = await permissions.find_obstacle(reply.interaction)
        await reply.replace_or_tell(
            defaults_screen(config, panel, obstacle, await self._usage(reply))
        )

    async def _usage(self, reply: Reply) -> tuple[Usage, Usage]:
        """This week and the last, as the leaderboards count weeks."""
        store = self.bot.store
        zone = (await store.servers.settings(reply.guild_id)).time_zone
        monday = first_day_of("week", local_day(self.bot.now(), zone))
        last, this, end = (local_midnight_after(monday - 1 + days, zone) for days in (-7, 0, 7))
        between = partial(store.usage.between, reply.guild_id)
        return await between(this, end), await between(last, this)

    async def _choose_zone(self, reply: Reply, page: str) -> None:
        """Saves a zone that was picked or named in full. Anything less gets a menu."""
        now, typed, chosen = self.bot.now(), reply.typed, reply.chosen or ""
        if zone := await asyncio.to_thread(time_zones.zone_named, typed or chosen):
            await self._show_server(reply, self._save_zone(reply.guild_id, zone))
            return
        offsets = await asyncio.to_thread(time_zones.offsets_in_use, now)
        places = time_zones.places_at(int(chosen), now) if chosen in map(str, offsets) else []
        if typed:
            locale = current_language().locale
            places = await asyncio.to_thread(time_zones.places_like, typed, locale, now)
        panel = Panel(page, reply.interaction.id)
        await reply.replace_or_tell(
            places_screen(places, now, panel)
            if places
            else clocks_screen(offsets, now, panel, not_found=bool(typed))
        )

    async def _save_zone(self, guild_id: int, zone: str) -> None:
        await self.bot.store.servers.change_settings(guild_id, time_zone=zone)
        self.bot.dispatch("time_zone_change", guild_id)

    async def _show_server(self, reply: Reply, change: Awaitable[None] | None) -> None:
        panel, guild = await apply_change(reply, "", change), reply.interaction.guild
        settings = await self.bot.store.servers.settings(reply.guild_id)
        existing = tuple(one for one in settings.channel_ids if guild and guild.get_channel(one))
        recaps = None
        if chosen := await self.bot.store.recaps.channel(reply.guild_id):
            exists = bool(guild and guild.get_channel(chosen))
            recaps = RecapChannel(chosen, exists, permissions.can_post(guild, chosen))
        screen = server_screen(
            settings._replace(channel_ids=existing),
            time_zones.time_in(settings.time_zone, self.bot.now()),
            self.bot.languages.of_server(reply.guild_id),
            recaps,
            panel,
        )
        await reply.replace_or_tell(screen)

    async def _change(self, reply: Reply, name: str) -> None:
        store, guild_id = self.bot.store, reply.guild_id
        are_ids = all(map(str.isdecimal, reply.all_chosen))
        if name == RECAPS and are_ids:
            await store.recaps.choose(
                guild_id, next(map(int, reply.all_chosen), None), self.bot.now()
            )
            self.bot.dispatch("recap_settings_change")
        elif name == CHANNELS and are_ids:
            permissions.require_game_channels(reply.interaction)
            await store.servers.change_settings(
                guild_id, channel_ids=tuple(map(int, reply.all_chosen))
            )
        elif name == LANGUAGE and reply.chosen and reply.chosen in languages():
            await store.servers.set_language(guild_id, reply.chosen)
        elif name in SWITCHES:
            await store.servers.change_settings(guild_id, **{name: reply.chosen == ON})
        else:
            raise Refusal("no_such_choice")


async def setup(bot: Bot) -> None:
    await bot.add_cog(SettingsCog(bot))
