"""Set up, from the home panel to a weekly game night."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord.components import walk_components

from tests.club import buttons, labels, privately, text
from tests.cogs.lobby.support import home
from tests.cogs.support import offered, pick, server_panel

CHANNEL_MENU = "c8:setup:0:0:channel"


async def set_up(club):
    return (await club.press(club.mod, await home(club, club.mod), "setup")).response


async def answer(club, panel, step, typed):
    await club.mod.submit_modal(await club.press(club.mod, panel, "setup", step), {"name": typed})


def sign_ups(club, channel=None):
    return [one for one in club.public(channel) if buttons(one, "enter")]


def start_of(message, zone):
    moment = int(re.search(r"<t:(\d+):F>", text(message))[1])
    return f"{datetime.fromtimestamp(moment, ZoneInfo(zone)):%a %H:%M}"


async def test_seven_steps_set_the_channel_language_zone_and_game_night(club):
    games, welcome = club.guild.create_text_channel("games"), await home(club, club.mod)
    before = len(club.env.backend.interactions)
    panel = (await club.press(club.mod, welcome, "setup")).response
    await club.mod.select(panel, [games], custom_id=CHANNEL_MENU)
    await pick(club, panel, "language", "de")
    await answer(club, panel, "zone", "Berlin")
    await answer(club, panel, "night", "fri 8pm")
    assert len(club.env.backend.interactions) - before == 7

    [sign_up] = sign_ups(club, games)
    assert start_of(sign_up, "Europe/Berlin") == start_of(panel, "Europe/Berlin") == "Fri 20:00"
    assert panel.ephemeral and f"<#{games.id}>" in text(panel) and "⚠️" not in text(panel)
    assert "Enter" not in labels(sign_up) and not club.public()
    assert f"<#{games.id}>" in privately(await club.slash(club.ann, "play"))
    assert "Europe/Berlin" in text(await server_panel(club))


async def test_a_zone_chosen_after_the_game_night_keeps_its_hour(club):
    panel = await set_up(club)
    await answer(club, panel, "night", "Tuesday 20:00")
    await answer(club, panel, "zone", "Japan")
    await club.wait(5)
    assert start_of(panel, "Asia/Tokyo") == "Tue 20:00"
    assert start_of(sign_ups(club)[-1], "Asia/Tokyo") == "Tue 20:00"


async def test_a_country_with_several_zones_asks_which(club):
    panel = await set_up(club)
    await answer(club, panel, "zone", "Australia")
    await pick(club, panel, "place", "Australia/Perth")
    assert "`Australia/Perth`" in text(panel) and not offered(panel, "place")


@pytest.mark.parametrize("country", ["USA", "United States", "Canada", "Russia", "Brazil"])
async def test_the_biggest_countries_get_a_menu_too(club, country):
    panel = await set_up(club)
    await answer(club, panel, "zone", country)
    assert offered(panel, "place") and "Not changed" not in text(panel)


@pytest.mark.parametrize(("step", "typed"), [("zone", "zzzz"), ("zone", " "), ("night", "soon")])
async def test_what_is_not_understood_changes_nothing_and_can_be_typed_again(club, step, typed):
    panel = await set_up(club)
    await answer(club, panel, step, typed)
    assert "Not changed" in text(panel) and "`UTC`" in text(panel) and not sign_ups(club)
    assert step in [press.argument for press in buttons(panel, "setup")]


async def test_a_second_open_panel_does_not_make_a_second_game_night(club):
    panels = await set_up(club), await set_up(club)
    for panel in panels:
        await answer(club, panel, "night", "Friday 20:00")
    assert len(sign_ups(club)) == 1 and "already has a game night" in text(panels[1])


async def test_a_channel_that_the_bot_cannot_post_in_is_named_and_gets_no_game_night(club):
    denied = {club.guild.me._user: discord.PermissionOverwrite(send_messages=False)}
    closed = club.guild.create_text_channel("closed", overwrites=denied)
    await club.env.settle()
    panel = await set_up(club)
    await club.mod.select(panel, [closed], custom_id=CHANNEL_MENU)
    assert f"I can't post in <#{closed.id}>" in text(panel)
    await answer(club, panel, "night", "Friday 20:00")
    assert "Not changed" in text(panel) and not club.sql("SELECT * FROM series")


async def test_a_forum_from_the_settings_stays_chosen_and_game_night_goes_to_a_channel(club):
    forum, games = club.guild.create_forum_channel("forum"), club.guild.create_text_channel("games")
    settings = await server_panel(club)
    await club.mod.select(settings, [forum, games], custom_id="c8:server:0:0:channels")
    panel = await set_up(club)
    [menu] = [part for part in walk_components(panel.components) if part["type"] == 8]
    assert len(menu["default_values"]) == 2 and not menu.get("channel_types")
    await answer(club, panel, "night", "Friday 20:00")
    assert len(sign_ups(club, games)) == 1


@pytest.mark.parametrize("step", ["", ":language", ":zone", ":night"])
async def test_every_step_needs_manage_server(club, step):
    result = await club.press_anyway(club.ann, await home(club, club.ann), f"c8:setup:0:0{step}")
    assert "Manage Server" in privately(result)


async def test_a_permission_that_the_bot_lacks_here_is_named(club):
    denied = {club.guild.me._user: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=denied)
    panel = (await club.slash(club.mod, "help", bare)).response
    await club.press(club.mod, panel, "setup")
    assert "I need **Attach Files**" in text(panel)
