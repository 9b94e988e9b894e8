"""Presses on the rules panel of a lobby, and on a server's settings."""

import asyncio
from collections.abc import Awaitable
from functools import partial

from cogs import permissions
from cogs.delivery.reply import Reply
from cogs.recaps import Recaps, can_post
from cogs.screens.ids import ButtonId
from cogs.screens.language import current_language, languages
from cogs.screens.options import (
    FIRST_PAGE,
    SEATS_PAGE,
    Panel,
    house_rules_screen,
    page_with,
    settings_screen,
)
from cogs.screens.refusals import NOT_SAVED, refusal_words
from cogs.screens.server_settings import (
    CHANNELS,
    LANGUAGE,
    ON,
    RECAPS,
    SWITCHES,
    RecapChannel,
    server_screen,
)
from cogs.screens.time_zones import (
    CLOCK,
    PLACE,
    TYPED_ZONE,
    clocks_screen,
    places_screen,
    zone_form,
)
from engine import time_zones
from engine.refusals import Refusal
from engine.table import lobby
from engine.table.config import changed
from services.live import LiveTable
from services.tables import Tables
from storage.defaults import DefaultsStore
from storage.errors import WriteFailed
from storage.server_settings import ServerSettingsStore


class Options:
    def __init__(
        self, tables: Tables, defaults: DefaultsStore, settings: ServerSettingsStore, recaps: Recaps
    ) -> None:
        self._tables = tables
        self._defaults = defaults
        self._settings = settings
        self._recaps = recaps

    async def house_rules(self, reply: Reply, live: LiveTable, press: ButtonId) -> None:
        lobby.require_host(live.table, reply.user_id)
        name, change = press.argument, None
        if press.verb != "options":
            transition = lobby.set_option if press.verb == "set" else lobby.set_seat
            change = self._tables.change(live, transition, reply.user_id, name, reply.chosen or "")
        panel = await _panel_after(change, reply, press)
        await reply.replace_or_tell(house_rules_screen(live.table, panel))

    async def settings(self, reply: Reply, press: ButtonId | None = None) -> None:
        """With no press, opens the panel."""
        permissions.require_manage_server(reply.interaction)
        change = None
        if press and press.verb == "set":
            edit = partial(changed, name=press.argument, value=reply.chosen or "")
            change = self._defaults.change(reply.guild_id, edit)
        panel = await _panel_after(change, reply, press or ButtonId("options"))
        config = await self._defaults.get(reply.guild_id)
        obstacle = await permissions.obstacle(reply.interaction)
        await reply.replace_or_tell(settings_screen(config, panel, obstacle))

    async def server(self, reply: Reply, press: ButtonId) -> None:
        permissions.require_manage_server(reply.interaction)
        if press.argument == TYPED_ZONE and reply.typed is None:
            await reply.ask(zone_form())
        elif press.argument in (CLOCK, PLACE, TYPED_ZONE):
            await self._choose_zone(reply, press)
        else:
            change = self._change_setting(reply, press.argument) if press.argument else None
            await self._show_server(reply, await _panel_after(change, reply, press))

    async def _choose_zone(self, reply: Reply, press: ButtonId) -> None:
        """Saves a zone that was picked or named in full. Anything less gets a menu."""
        now, typed, chosen = self._tables.now(), reply.typed, reply.chosen or ""
        if zone := await asyncio.to_thread(time_zones.zone_named, typed or chosen):
            saved = self._save_zone(reply.guild_id, zone)
            await self._show_server(reply, await _panel_after(saved, reply, press))
            return
        offsets = await asyncio.to_thread(time_zones.offsets_in_use, now)
        places = time_zones.places_at(int(chosen), now) if chosen in map(str, offsets) else []
        if typed:
            places = await asyncio.to_thread(
                time_zones.places_like, typed, current_language().locale, now
            )
        panel = Panel(press.argument, reply.interaction.id)
        await reply.replace_or_tell(
            places_screen(places, now, panel)
            if places
            else clocks_screen(offsets, now, panel, not_found=bool(typed))
        )

    async def _save_zone(self, guild_id: int, zone: str) -> None:
        await self._settings.change(guild_id, time_zone=zone)
        self._recaps.look_again()  # the week now ends at another time

    async def _show_server(self, reply: Reply, panel: Panel) -> None:
        settings, guild = await self._settings.get(reply.guild_id), reply.interaction.guild
        standing = tuple(one for one in settings.channel_ids if guild and guild.get_channel(one))
        recaps = None
        if chosen := await self._recaps.channel(reply.guild_id):
            exists = bool(guild and guild.get_channel(chosen))
            recaps = RecapChannel(chosen, exists, can_post(guild, chosen))
        screen = server_screen(
            settings._replace(channel_ids=standing),
            time_zones.time_in(settings.time_zone, self._tables.now()),
            reply.languages.of_server(reply.guild_id),
            recaps,
            panel,
        )
        await reply.replace_or_tell(screen)

    async def _change_setting(self, reply: Reply, name: str) -> None:
        change = partial(self._settings.change, reply.guild_id)
        if name == RECAPS and all(map(str.isdecimal, reply.all_chosen)):
            await self._recaps.choose(reply.guild_id, next(map(int, reply.all_chosen), None))
        elif name == CHANNELS and all(map(str.isdecimal, reply.all_chosen)):
            permissions.require_places(reply.interaction)
            await change(channel_ids=tuple(map(int, reply.all_chosen)))
        elif name == LANGUAGE and reply.chosen and reply.chosen in languages():
            await reply.languages.choose_for_server(reply.guild_id, reply.chosen)
        elif name in SWITCHES:
            await change(**{name: reply.chosen == ON})
        else:
            raise Refusal("no_such_choice")


async def _panel_after(change: Awaitable[object] | None, reply: Reply, press: ButtonId) -> Panel:
    """A change that fails says so on the redrawn panel, whose menus then show what is saved."""
    page = {"set": page_with(press.argument), "seat": SEATS_PAGE}.get(press.verb, press.argument)
    if press.verb == "options" and reply.chosen:  # a menu that only leads to another page
        page = reply.chosen
    panel = Panel(page or FIRST_PAGE, reply.interaction.id)
    try:
        if change:
            await change
    except Refusal as refusal:
        return panel._replace(problem=refusal_words(refusal))
    except WriteFailed:
        return panel._replace(problem=NOT_SAVED())
    return panel
