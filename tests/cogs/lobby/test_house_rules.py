import json
import re
import sqlite3
from contextlib import closing

import discord
import pytest
from simcord.components import walk_components

from cogs.rules.editor import PAGES, page_with
from cogs.rules.option_words import value_words
from engine import __version__
from engine.cards import rank_name
from engine.house.game_length import typical_turns
from engine.options import as_text
from engine.powers import CARD_CHOICES
from engine.rules import OPTIONS, PRESETS, RANK_POWERS
from engine.table.config import TableConfig
from tests.club import labels, menus, privately, text
from tests.cogs.lobby.support import how_to_play, seated, show_command


async def open_panel(club, table, page=None):
    panel = (await club.press(club.ann, table, "options")).response
    assert panel.ephemeral
    if page:
        await club.press(club.ann, panel, "options", page)
    return panel


def stored_rules(club):
    return json.loads(club.sql("SELECT rules FROM tables ORDER BY id")[-1][0])


async def set_option(club, panel, name, value):
    await club.press(club.ann, panel, "options", page_with(name))
    await club.choose(club.ann, panel, name, value)


async def set_power(club, panel, cards, effect):
    await club.press(club.ann, panel, "options", "powers")
    rank = rank_name(CARD_CHOICES[cards][0].rank)
    for choice in (rank, cards):
        await club.choose(club.ann, panel, "power.", f"power.{choice}")
    await club.choose(club.ann, panel, f"power.{cards}", effect)


def test_every_option_is_on_some_page_with_plain_words_for_each_value_on_offer():
    on_pages = {name for names in PAGES.values() for name in names}
    elsewhere = {"powers", *RANK_POWERS, "teams"}  # the powers' menus, and the host's own switch
    assert on_pages == {*OPTIONS, "preset", "pace"} - elsewhere
    for name in on_pages:
        words = [label for label, _ in value_words(TableConfig(), name).values()]
        assert len(set(words)) == len(words) > 1 and len(words) <= 25
    assert list(value_words(TableConfig(), "target")) == ["50", "100", "150", "200", "250"]


@pytest.mark.slow
async def test_the_host_changes_every_option_without_typing_and_the_game_uses_them(club):
    wanted = {
        "scoring": "penalty",
        "target": "50",
        "per_opponent": "true",
        "hands": "3",
        "draw": "until_playable",
        "free_draw": "true",
        "auto_draw": "true",
        "sets": "true",
        "reshuffle": "false",
        "dead_end": "drawn",
        "packs": "2",
        "pack_size": "36",
        "hand_size": "6",
        "wild": "Q",
        "wild_value": "20",
        "starter": "dealer_names",
        "wild_on_wild": "false",
        "wild_names": "false",
        "last_card": "3",
        "stacking": "true",
        "mixed_stacking": "true",
        "play_after_penalty": "true",
        "finish_on_power": "false",
    }
    assert wanted.keys() == set(OPTIONS) - {"powers", "jokers", "teams", *RANK_POWERS}
    table = await club.lobby(club.ann, club.bob, club.cat)
    panel = await open_panel(club, table)
    await set_option(club, panel, "jokers", "2")
    for cards, effect in (("7", "draw2"), ("redJ", "cancel"), ("KS", "again"), ("JK", "draw5")):
        await set_power(club, panel, cards, effect)
    for name, value in (wanted | {"pace": "fast"}).items():
        await set_option(club, panel, name, value)

    assert "lowest total wins after 3 hands" in text(table) and "30 seconds a turn" in text(table)
    powers = "sevens +2 · red jacks (♥♦) cancel · the king of spades again · jokers +5"
    assert powers in text(table).replace("\ufe0e", "")
    await club.restart()
    await club.press(club.ann, table, "start")
    powers = {"jokers": "2", "powers": "7:draw2,redJ:cancel,KS:again,JK:draw5"}
    assert {name: as_text(value) for name, value in stored_rules(club).items()} == (
        wanted | powers | dict.fromkeys(RANK_POWERS, "none")
    )
    assert "57 left to draw" in text(club.hand(club.ann)) and "Hand 1 of 3" in text(table)


@pytest.mark.slow
async def test_the_lobby_shows_only_what_differs_from_the_preset(club):
    table = await club.lobby(club.ann, rules="action")
    assert "\n- " not in text(table)
    await set_option(club, await open_panel(club, table), "wild", "J")
    assert "Action with changes" in text(table)
    assert [x for x in text(table).splitlines() if x.startswith("- ")] == ["- Jacks are wild"]


@pytest.mark.slow
async def test_a_power_can_be_taken_from_some_cards_of_a_rank_or_given_to_the_wild(club):
    table = await club.lobby(club.ann, rules="action")
    panel = await open_panel(club, table)
    await set_power(club, panel, "redQ", "none")
    await set_option(club, panel, "wild", "2")
    assert stored_rules(club)["powers"] == {"A": "reverse", "2": "draw2", "blackQ": "skip"}
    await set_option(club, panel, "wild", "8")
    await set_power(club, panel, "Q", "skip")
    assert "\n- " not in text(table) and "powers" not in stored_rules(club)


@pytest.mark.slow
async def test_a_preset_keeps_the_target_that_was_typed_and_reset_brings_back_its_own(club):
    table = await club.lobby(club.ann, target=75)
    panel = await open_panel(club, table)
    await club.choose(club.ann, panel, "preset", "action")
    await set_option(club, panel, "packs", "2")
    assert "Action with changes: first to 75" in text(table)
    await club.press(club.ann, panel, "options", "game")
    await club.ann.click(panel, label="Reset to Action")
    assert "Action: first to 100" in text(table) and "Reset to Action" not in labels(panel)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "turns", "minutes"),
    [("classic", range(320, 421), range(14, 19)), ("casual", range(15, 31), [1])],
)
async def test_the_lobby_says_about_how_long_the_game_takes(club, preset, turns, minutes):
    table = await club.lobby(club.ann, houses=3, rules=preset)
    assert typical_turns(PRESETS[preset].rules, 4) in turns
    assert int(re.search(r"About (\d+) minute", text(table))[1]) in minutes
    assert ("first to 300" in text(table)) == (preset == "classic")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value", "page", "left"),
    [
        ("scoring", "none", "ending", ["scoring", "last_card", "finish_on_power"]),
        ("hands", "2", "ending", ["scoring", "last_card", "finish_on_power", "hands"]),
        ("wild", "none", "wilds", ["wild"]),
        ("sets", "true", "powers", ["power.", "sets"]),
        ("scoring", "countdown", "pack", ["packs", "jokers"]),
    ],
)
async def test_options_with_nothing_to_act_on_are_hidden(club, name, value, page, left):
    panel = await open_panel(club, await club.lobby(club.ann))
    await set_option(club, panel, name, value)
    await club.press(club.ann, panel, "options", page)
    assert list(menus(panel)) == left


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "name", "value", "reason"),
    [
        ("countdown", "reshuffle", "false", "needs reshuffling"),
        ("countdown", "packs", "1", "two decks with more than four players"),
        ("classic", "scoring", "countdown", "needs reshuffling"),
        ("mau_mau", "scoring", "countdown", "needs the full deck of 52"),
        ("mau_mau", "wild", "4", "fours would be wild but not in the deck"),
        ("mau_mau", "packs", "1", "5 each to 5 players would leave under 10"),
        ("action", "pack_size", "32", "twos have a power but wouldn't be in the deck"),
        ("pesten", "jokers", "0", "jokers have a power"),
        ("standard", "preset", "duel", "up to 2 players"),
    ],
)
async def test_a_contradiction_is_refused_with_its_reason(club, preset, name, value, reason):
    table = await club.lobby(club.ann, houses=4, rules=preset)
    panel, before = await open_panel(club, table, page_with(name)), stored_rules(club)
    await club.choose(club.ann, panel, name, value)
    assert reason in text(panel) and stored_rules(club) == before


@pytest.mark.slow
async def test_a_fifth_seat_is_refused_at_a_one_pack_countdown(club):
    table = await club.lobby(club.ann, houses=3, rules="countdown")
    await club.choose(club.ann, await open_panel(club, table, "pack"), "packs", "1")
    assert "two decks" in privately(await club.press(club.bob, table, "join"))


async def test_only_the_present_host_of_a_lobby_changes_its_rules(club):
    table = await club.lobby(club.ann, club.bob, club.cat)
    assert "Only the host" in privately(await club.press(club.bob, table, "options"))
    panel = await open_panel(club, table, "ending")
    await club.press(club.ann, club.hand(club.ann), "leave")
    assert "Only the host" in privately(await club.choose(club.ann, panel, "target", "50"))
    panel = (await club.press(club.bob, table, "options")).response
    await club.press(club.bob, panel, "options", "ending")
    await club.press(club.bob, table, "start")
    assert "already started" in privately(await club.choose(club.bob, panel, "target", "50"))
    assert stored_rules(club)["target"] == 100


@pytest.mark.slow
async def test_the_host_sets_each_house_level_and_removes_seats(club):
    table = await club.lobby(club.ann, club.bob, club.cat, houses=2)
    seat, panel = club.hand(club.cat), await open_panel(club, table, "seats")
    await club.press(club.bob, club.hand(club.bob), "leave")  # the panel is now out of date

    await club.choose(club.ann, panel, "house1", "easy")
    assert "🤖 Chip (normal)" in text(table) and "🤖 Bolt (easy)" in text(table)
    await club.choose(club.ann, panel, "house0", "remove")
    question = (await club.choose(club.ann, panel, str(club.cat.id), "remove")).response
    assert seated(table) == ["ann", "cat", "Chip"]
    await club.press(club.ann, question, "kick")

    assert seated(table) == ["ann", "Chip"] and "🤖 Chip (easy)" in text(table)
    assert "no longer at this table" in text(seat)


async def test_a_servers_defaults_are_saved_and_start_uses_them(club):
    panel = (await club.slash(club.mod, "settings")).response
    assert panel.ephemeral and __version__ in text(panel)
    for name, value in (("preset", "action"), ("target", "50"), ("pace", "fast")):
        await club.press(club.mod, panel, "options", page_with(name))
        await club.choose(club.mod, panel, name, value)
    await club.restart()

    usual = text(await club.lobby(club.ann))
    assert "Action: first to 50" in usual and "30 seconds" in usual
    named = text(await club.lobby(club.bob, rules="classic", pace="relaxed"))
    assert "Classic: first to 100" in named and "A day a turn" in named
    assert "How to play: Action" in privately(await how_to_play(club, club.ann))
    assert "How to play: Party" in privately(await how_to_play(club, club.cat))  # as Play deals


async def test_settings_need_manage_server_even_from_someone_who_is_shown_the_command(club):
    show_command(club, "eights-settings", club.ann)
    assert "Manage Server" in privately(await club.slash(club.ann, "settings"))
    table = await club.lobby(club.ann)
    forged = await club.press_anyway(club.ann, table, "c8:set:0:0:pace", ["fast"])
    assert "Manage Server" in privately(forged)
    assert not club.sql("SELECT * FROM server_defaults")


async def test_settings_name_the_permissions_that_the_bot_lacks_here(club):
    assert "every permission" in privately(await club.slash(club.mod, "settings"))
    denied = {club.guild.me._user: discord.PermissionOverwrite(attach_files=False)}
    bare = club.guild.create_text_channel("bare", overwrites=denied)
    assert "I need **Attach Files**" in privately(await club.slash(club.mod, "settings", bare))


def pace_menu(panel):
    [menu] = [x for x in walk_components(panel.components) if x.get("custom_id", "")[-4:] == "pace"]
    return menu["id"], [option["value"] for option in menu["options"] if option["default"]]


@pytest.fixture(params=["settings", "lobby"])
async def mods_panel(club, request):
    async def open_it():
        if request.param == "settings":
            return (await club.slash(club.mod, "settings")).response
        return (await club.press(club.mod, await club.lobby(club.mod), "options")).response

    return open_it


async def test_a_menu_is_a_new_one_each_time_so_no_old_choice_stays_on_show(club, mods_panel):
    panel, ids = await mods_panel(), set()
    for pace in ("fast", "normal", "fast", "fast"):
        await club.choose(club.mod, panel, "pace", pace)
        identity, shown = pace_menu(panel)
        assert shown == [pace] and identity not in ids
        ids.add(identity)


async def test_a_choice_that_could_not_be_saved_does_not_stay_on_show(
    club, mods_panel, monkeypatch
):
    monkeypatch.setattr("storage.database.WRITE_PATIENCE_SECONDS", 0.3)
    panel = await mods_panel()
    before, _ = pace_menu(panel)
    with closing(sqlite3.connect(club.settings.database_path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await club.choose(club.mod, panel, "pace", "fast")
    identity, shown = pace_menu(panel)
    assert "Not changed" in text(panel) and shown == ["normal"] and identity != before


async def test_a_panel_that_is_used_after_the_deal_gives_way_to_the_refusal(club):
    lobby = await club.lobby(club.ann, club.bob)
    panel = (await club.press(club.ann, lobby, "options")).response
    await club.press(club.ann, lobby, "start")
    await club.choose(club.ann, panel, "pace", "fast")
    assert "already started" in text(panel) and not menus(panel)
