import os
import subprocess
import sys
from importlib.resources import files
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.components import walk_components

from engine import time_zones
from tests.club import buttons, moves, privately, text
from tests.cogs.support import clocks_panel, offered, pick, search_zone, server_panel, type_zone

DAY = 86400


async def switch_on(club, name):
    await club.mod.select(await server_panel(club), ["on"], custom_id=f"c8:server:0:0:{name}")


def stored_zones(club):
    return [zone for (zone,) in club.sql("SELECT time_zone FROM server_settings")]


def clock_in(club, zone):
    return f"{club.env.now().astimezone(ZoneInfo(zone)):%a %H:%M}"


async def test_games_are_kept_to_the_chosen_channels_and_their_threads(club):
    den, panel = club.guild.create_text_channel("den"), await server_panel(club)
    await club.mod.select(panel, [den], custom_id="c8:server:0:0:channels")
    await club.restart()
    for command in ("play", "start", "challenge", "tournament"):
        assert f"<#{den.id}>" in privately(await club.slash(club.ann, command))
    for place in (den, club.thread(den)):
        assert "who's in" in text(await club.lobby(club.ann, channel=place))
    await club.mod.select(panel, [], custom_id="c8:server:0:0:channels")
    assert "who's in" in text(await club.lobby(club.ann))


async def test_when_the_chosen_channels_are_gone_games_can_be_anywhere(club):
    den, panel = club.guild.create_text_channel("den"), await server_panel(club)
    await club.mod.select(panel, [den], custom_id="c8:server:0:0:channels")
    await club.unheard_if(False, club.env.backend.delete_channel, den.id)
    assert "who's in" in text(await club.lobby(club.ann))


async def test_only_manage_server_changes_the_settings(club):
    table = await club.lobby(club.ann)
    refused = await club.press_anyway(club.ann, table, "c8:server:0:0:threads", ["on"])
    assert "Manage Server" in privately(refused) and not club.sql("SELECT * FROM server_settings")


async def test_private_solo_games_and_lookups_leave_nothing_in_the_channel(club):
    for name in ("private_solo", "private_lookups"):
        await switch_on(club, name)
    await club.slash(club.ann, "challenge", rules="casual")
    await club.restart()
    await club.slash(club.ann, "hand")
    await club.play(club.ann)
    await club.press(club.ann, club.hand(club.ann), "rematch")
    for command in ("leaderboard", "stats"):
        assert "ann" in privately(await club.slash(club.ann, command))
    assert club.endings() == ["played_out", None] and moves(club.hand(club.ann))
    assert not club.public()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/Berlin", "Europe/Berlin"),
        (" new york ", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("gmt", "UTC"),
    ],
)
async def test_a_time_zone_is_found_by_its_name_or_its_city(club, typed, zone):
    assert f"`{zone}`" in await type_zone(club, typed)


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["../../etc", "+2", "UTC-15", "Etc/GMT+2", "Timbuktu", " "])
async def test_an_unknown_time_zone_changes_nothing_and_leads_to_the_clocks(club, typed):
    await type_zone(club, "Tokyo")
    panel = await search_zone(club, typed)
    assert "What time is it" in text(panel) and offered(panel, "clock")
    assert "don't know that place" in text(panel) and stored_zones(club) == ["Asia/Tokyo"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "zone", "others"),
    [
        ("Mumbai", "Asia/Kolkata", []),
        ("Beijing", "Asia/Shanghai", []),
        ("Munich", "Europe/Berlin", []),
        ("San Francisco", "America/Los_Angeles", []),
        ("Berlim", "Europe/Berlin", []),
        ("India", "Asia/Kolkata", []),
        ("Pacific", "America/Los_Angeles", ["America/Tijuana"]),
        ("EST", "America/New_York", ["America/Toronto", "America/Panama"]),
        ("IST", "Asia/Kolkata", ["Asia/Jerusalem", "Europe/Dublin"]),
        ("GMT", "Europe/London", ["UTC"]),
    ],
)
async def test_a_name_offers_its_places_with_their_times_and_saves_only_a_pick(
    club, typed, zone, others
):
    panel = await search_zone(club, typed)
    places = offered(panel, "place")
    assert {zone, *others} <= set(places) and (others or len(places) == 1)
    assert not stored_zones(club) and not any("Australia" in one for one in places)
    assert all(places[one]["description"].startswith(clock_in(club, one)) for one in places)
    await pick(club, panel, "place", zone)
    assert stored_zones(club) == [zone] and f"{clock_in(club, zone)} there now" in text(panel)


@pytest.mark.slow
@pytest.mark.parametrize("days", [0, 182], ids=["January", "July"])
async def test_every_place_is_found_by_the_time_on_its_clock(club, days):
    await club.restart(down_for=days * DAY)
    panel, found = await clocks_panel(club), set()
    for value, clock in offered(panel, "clock").items():
        await pick(club, panel, "clock", value)
        places = offered(panel, "place")
        assert {clock_in(club, zone) for zone in places} == {clock["label"]}
        assert len({place["label"] for place in places.values()}) == len(places)
        found |= set(places)
        await club.press(club.mod, panel, "server", "clock")
    assert found == set(time_zones.places()) and len(found) > 400 and not stored_zones(club)
    assert all(time_zones.zone_named(zone) == zone for zone in found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("UTC+2", "Africa/Johannesburg"),
        ("GMT-5", "America/Panama"),
        (" utc + 05:30 ", "Asia/Kolkata"),
        ("UTC\u22120930", "Pacific/Marquesas"),
    ],
)
async def test_an_offset_offers_the_places_whose_clocks_show_it_now(club, typed, zone):
    places = offered(await search_zone(club, typed), "place")
    assert zone in places and not stored_zones(club)
    assert {clock_in(club, one) for one in places} == {clock_in(club, zone)}


@pytest.mark.parametrize("typed", ["India", "Portugal"])
async def test_a_menu_of_one_country_does_not_look_chosen_already(club, typed):
    panel = await search_zone(club, typed)
    [menu] = [part for part in walk_components(panel.components) if part["type"] == 3]
    assert not menu.get("placeholder") and not any(one["default"] for one in menu["options"])


@pytest.mark.parametrize("module", ["engine.periods", "engine.time_zones"])
def test_the_systems_zone_files_play_no_part(tmp_path, module):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes(files("tzdata.zoneinfo").joinpath("UTC").read_bytes())
    script = f"""
from datetime import datetime
from zoneinfo import ZoneInfo
ZoneInfo("Asia/Tokyo")  # as a library may, for the host's own zone
import {module}
print(datetime.now(ZoneInfo("Asia/Tokyo")).utcoffset())"""
    environment = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert said.strip() == "9:00:00"


async def test_places_are_found_and_named_in_the_readers_language(club):
    club.locales[club.mod.id] = "de"
    places = offered(await search_zone(club, "Österreich"), "place")
    assert [place["label"] for place in places.values()] == ["Österreich · Wien"]


@pytest.mark.parametrize(
    ("stored", "follows"), [("Canada/Pacific", "Canada/Pacific"), ("Mars/Olympus", "UTC")]
)
async def test_a_stored_zone_that_no_menu_offers_is_kept_and_shown(club, stored, follows):
    await type_zone(club, "Tokyo")
    club.sql("UPDATE server_settings SET time_zone = ?", stored)
    await club.restart()
    assert f"`{stored}`. It's {clock_in(club, follows)}" in text(await server_panel(club))


async def test_the_zone_button_on_an_old_panel_still_opens_the_form(club):
    form = await club.press_anyway(club.mod, await server_panel(club), "c8:server:0:0:zone")
    await club.mod.submit_modal(form, {"name": "Asia/Calcutta"})
    assert stored_zones(club) == ["Asia/Calcutta"]


@pytest.mark.parametrize("name", ["clock", "place"])
async def test_a_zone_is_set_only_with_manage_server_and_only_to_a_real_one(club, name):
    table, menu = await club.lobby(club.ann), f"c8:server:0:0:{name}"
    refused = await club.press_anyway(club.ann, table, menu, ["Asia/Tokyo"])
    assert "Manage Server" in privately(refused)
    await club.press_anyway(club.mod, await clocks_panel(club), menu, ["99999999"])
    assert not stored_zones(club)


@pytest.mark.parametrize("kind", [discord.ChannelType.stage_voice, discord.ChannelType.media])
async def test_games_can_be_kept_to_a_stage_or_a_media_channel(club, kind):
    backend = club.env.backend
    den = ChannelHandle(
        club.env, club.guild, backend.create_channel(club.guild.id, "den", type=kind.value)
    )
    backend.set_overwrite(den.id, Overwrite(club.guild.id, 0, discord.Permissions.connect.flag, 0))
    panel = await server_panel(club)
    await club.mod.select(panel, [den], custom_id="c8:server:0:0:channels")
    assert f"<#{den.id}>" in privately(await club.slash(club.ann, "start"))
    place = club.thread(den) if kind is discord.ChannelType.media else den
    assert "who's in" in text(await club.lobby(club.ann, channel=place))


@pytest.mark.parametrize(
    "make", [lambda club: club.thread(), lambda club: club.guild.create_category("games")]
)
async def test_a_thread_or_a_category_is_refused_as_a_place_and_changes_nothing(club, make):
    panel = await server_panel(club)
    await club.mod.select(panel, [club.channel], custom_id="c8:server:0:0:channels")
    before = club.sql("SELECT channel_ids FROM server_settings")
    await club.mod.select(panel, [make(club)], custom_id="c8:server:0:0:channels")
    assert "not categories or threads" in text(panel)
    assert club.sql("SELECT channel_ids FROM server_settings") == before


async def test_a_table_gets_a_thread_which_is_archived_a_while_after_its_end(club):
    pointer = (await club.slash(club.ann, "start", thread=True)).response
    [thread] = club.threads()
    assert f"<#{thread.id}>" in text(pointer) and not club.tables()
    await club.press(club.bob, club.table(thread), "join")
    await club.press(club.ann, club.table(thread), "start")
    await club.wait(1200)
    state = club.env.backend.get_channel(thread.id).thread_metadata
    assert not state.archived
    await club.leave(club.bob, thread)
    await club.restart()
    await club.wait(599)
    assert not state.archived
    await club.wait(2)
    assert state.archived and not club.sql("SELECT * FROM threads")


async def test_a_server_can_make_threads_its_default_and_a_host_can_do_without(club):
    await switch_on(club, "threads")
    await club.slash(club.ann, "start")
    await club.slash(club.bob, "start", thread=False)
    assert len(club.threads()) == len(club.tables()) == 1


async def test_without_the_permission_the_table_plays_in_the_channel(club):
    [role] = [x for x in club.env.backend.guilds[club.guild.id].roles.values() if x.managed]
    without = role.permissions & ~discord.Permissions(create_public_threads=True).value
    await club.unheard_if(True, setattr, role, "permissions", without)
    mark = len(club.env.http_requests)
    result = await club.slash(club.ann, "start", thread=True)
    assert "who's in" in text(result.response) and not club.requests_since(mark, under="/threads")
    assert "Create Public Threads" in text(result.followups[-1])


async def test_when_discord_refuses_the_thread_the_table_plays_in_the_channel(club):
    club.env.inject_error("POST", "/channels/*/threads", status=429, code=0, times=1)
    assert "who's in" in text((await club.slash(club.ann, "start", thread=True)).response)


async def test_on_relaxed_the_default_is_one_hand_and_the_lobby_waits_for_days(club):
    lobby = await club.lobby(club.ann, club.bob, pace="relaxed")
    assert "one hand" in text(lobby) and " days" in text(lobby)
    await club.wait(3600)
    assert "Only the host" in privately(await club.press(club.bob, lobby, "start"))
    await club.wait(3 * DAY - 3610)
    assert club.endings() == [None]
    await club.wait(20)
    assert club.endings() == ["expired"]
    assert "first to 100" in text(await club.lobby(club.ann, pace="relaxed", rules="standard"))


async def test_a_relaxed_challenge_waits_for_days_and_is_one_hand(club):
    ping = (await club.slash(club.ann, "challenge", opponent=club.bob, pace="relaxed")).response
    await club.wait(2 * DAY)
    assert "one hand" in text(ping) and "A day a turn" in text(ping)
    await club.press(club.bob, ping, "accept")
    assert club.sql("SELECT phase, pace FROM tables") == [("playing", "relaxed")]


async def test_ones_games_list_those_that_wait_on_the_reader_first_with_deadlines_and_links(
    club,
):
    dens = [club.guild.create_text_channel(f"den{number}") for number in range(2)]
    lobby = await club.lobby(club.ann, channel=dens[0])
    ping = await club.slash(club.bob, "challenge", dens[1], opponent=club.ann, pace="relaxed")
    listing = (await club.slash(club.ann, "hand")).response
    words = text(listing)
    assert listing.ephemeral and words.count("<t:") == 2
    assert words.index(f"/{ping.response.id})") < words.index(f"/{lobby.id})")
    opened = await club.click(club.ann, listing, buttons(listing, "hand")[0])
    assert "bob has challenged you" in privately(opened)


async def test_the_most_games_that_one_can_have_fit_on_pages(club):
    for number in range(25):
        await club.lobby(club.ann, channel=club.guild.create_text_channel(f"den{number}"))
    listing, seen = (await club.slash(club.ann, "hand")).response, set()
    for _ in range(4):
        seen |= {press.id for press in buttons(listing, "hand")}
        await club.click(club.ann, listing, buttons(listing, "games")[-1])
    assert len(seen) == 25


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "length"), [("standard", "one hand"), ("action", "first to 100")]
)
async def test_a_default_of_a_day_a_turn_deals_the_game_that_the_panel_shows(club, preset, length):
    panel = (await club.slash(club.mod, "settings")).response
    await club.choose(club.mod, panel, "preset", preset)
    await club.choose(club.mod, panel, "pace", "relaxed")
    assert length in text(panel) and length in text(await club.lobby(club.ann))
