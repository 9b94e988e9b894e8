"""Presses on the house rules panel of a lobby, and on a server's settings."""

from functools import partial

from discord import Interaction

from cogs import permissions
from cogs.answering import place, replace_or_tell, tell
from cogs.room import Room
from cogs.screens.ids import Press
from cogs.screens.options import (
    FIRST_PAGE,
    SEATS_PAGE,
    house_rules_screen,
    page_with,
    settings_screen,
)
from tables import lobby
from tables.live import LiveTable
from tables.state import Refusal
from tables.terms import changed

LOBBY_VERBS = ("options", "set", "seat")


def _chosen(interaction: Interaction) -> str:
    values = dict(interaction.data or {}).get("values")
    return str(values[0]) if isinstance(values, list) and values else ""


async def on_lobby_panel(
    room: Room, interaction: Interaction, live: LiveTable, press: Press
) -> None:
    user_id, name, value = interaction.user.id, press.argument, _chosen(interaction)
    lobby.require_host(live.table, user_id, "change the house rules")
    page, refusal = name or FIRST_PAGE, None
    # A refusal goes on the redrawn panel, or the menu would go on showing the refused value.
    try:
        if press.verb == "set":
            page = page_with(name)
            await room.tables.change(live, lobby.set_option, user_id, name, value)
        elif press.verb == "seat":
            page = SEATS_PAGE
            await room.tables.change(live, lobby.set_seat, user_id, name, value)
    except Refusal as reason:
        refusal = str(reason)
    await replace_or_tell(interaction, house_rules_screen(live.table, page, refusal))


async def on_settings(room: Room, interaction: Interaction, press: Press | None = None) -> None:
    """With no press, opens the panel."""
    guild_id, _ = place(interaction)
    permissions.require_manage_server(interaction)
    page, refusal = press.argument if press else FIRST_PAGE, None
    if press and press.verb == "set":
        page = page_with(press.argument)
        edit = partial(changed, name=press.argument, value=_chosen(interaction))
        try:
            await room.store.defaults.change(guild_id, edit)
        except Refusal as reason:
            refusal = str(reason)
    defaults = await room.store.defaults.get(guild_id)
    screen = settings_screen(defaults, page, permissions.missing(interaction), refusal)
    await (replace_or_tell if press else tell)(interaction, screen)
