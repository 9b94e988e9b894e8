"""Rules saved under a name, for a whole server."""

# ruff: noqa: RUF001
import re

import pytest

from engine.rules import PRESETS
from engine.table.saved_rules import name_key
from tests.club import buttons, labels, privately, text
from tests.cogs.lobby.support import how_to_play
from tests.cogs.support import save


async def offered(club, typed, command="start", option="rules"):
    choices = await club.cat.autocomplete(club.channel, f"eights {command}", option, typed)
    return [choice["value"] for choice in choices]


@pytest.fixture
def omas(club):
    """Bob, who is not even seated, saves the rules of ann's lobby."""

    async def set_up(name="Oma's"):
        lobby = await club.lobby(club.ann, rules="mau_mau")
        panel = (await club.press(club.ann, lobby, "options")).response
        await club.press(club.ann, panel, "options", "pack")
        await club.choose(club.ann, panel, "jokers", "2")
        assert "Saved as" in await save(club, club.bob, name)
        return lobby

    return set_up


@pytest.mark.slow
async def test_saved_rules_are_offered_and_played_under_their_name(club, omas):
    await omas()
    await club.restart()
    for command, option in (
        ("start", "rules"),
        ("challenge", "rules"),
        ("help", "rules"),
        ("play", "rules"),
    ):
        assert await offered(club, "", command, option) == ["Oma's", *PRESETS]
    assert await offered(club, "OMA") == ["Oma's"] and await offered(club, "german") == ["mau_mau"]
    lobby = await club.lobby(club.cat, rules="omas", houses=1)
    assert "Oma\\'s: one hand" in text(lobby) and "- Two jokers a deck" in text(lobby)
    await club.press(club.cat, lobby, "start")
    await club.restart()
    assert "How to play: Oma" in privately(await how_to_play(club, club.cat))


@pytest.mark.slow
async def test_rules_that_are_changed_lose_their_name(club, omas):
    await omas()
    lobby = await club.lobby(club.cat, rules="Oma's")
    panel = (await club.press(club.cat, lobby, "options")).response
    await club.choose(club.cat, panel, "pace", "fast")
    assert "Oma" in text(lobby)
    await club.press(club.cat, panel, "set", "reset")
    assert "Oma" not in text(lobby) and "\n- " not in text(lobby)


@pytest.mark.parametrize("typed", ["Mau-Mau", "MAU MAU", "Mau-Mau: From Germany: 32 cards"])
async def test_a_preset_is_found_however_it_is_typed(club, typed):
    assert "Mau-Mau: one hand" in text(await club.lobby(club.ann, rules=typed))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["play", "start", "challenge"])
@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("pestn", "Did you mean **Pesten**?"),
        ("Switch: Oma's way", "no rules called"),
        ("*zzz*", "no rules called **\\*zzz\\***. Pick"),
    ],
)
async def test_a_mistyped_name_is_refused_clearly(club, command, typed, said):
    assert said in privately(await club.slash(club.ann, command, rules=typed))
    assert not club.endings()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["@everyone", "**x** [a](http://b)", "a.b: c", "...", "🃏" * 32])
async def test_a_name_stays_text_and_can_be_dealt_again_after_resigning(club, omas, name):
    await omas(name)
    assert (await offered(club, ""))[0] == name
    for _ in range(2):
        answer = (await club.slash(club.cat, "challenge", rules=name)).response
    await club.press(club.cat, answer, "resign")
    assert club.sql("SELECT rules_name FROM tables WHERE id > 1") == [(name,)] * 2
    assert not re.search(r"@everyone|\*\*x|\[a\]", text(club.table()))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "said"),
    [("OMAS", "Someone else has"), ("mau mau", "one of my own"), ("\u3164", "is invisible")],
)
async def test_a_name_that_is_taken_or_empty_is_refused(club, omas, name, said):
    await omas()
    assert said in await save(club, club.cat, name)
    assert club.sql("SELECT name FROM saved_rules") == [("Oma's",)]


async def test_a_server_keeps_25_and_an_author_can_still_replace_their_own(club):
    await club.lobby(club.ann)
    for number in range(25):
        await save(club, club.ann, f"Game {number}")
    assert "25 saved rules" in await save(club, club.ann, "One more")
    assert "replacing" in await save(club, club.ann, "game 3")
    assert not set(await offered(club, "")) & set(PRESETS) and len(await offered(club, "")) == 25
    assert await offered(club, "game 9") == ["Game 9"] and await offered(club, "mau") == ["mau_mau"]


@pytest.mark.parametrize("who", ["bob", "mod"])
async def test_only_their_author_or_a_moderator_deletes_them(club, omas, who):
    await omas()
    theirs = (await club.slash(club.cat, "help", rules="Oma's")).response
    assert not buttons(theirs, "unsave")
    forged = await club.press_anyway(club.cat, theirs, "c8:unsave:0:1:yes")
    assert "Only their author" in privately(forged)

    rules = (await club.slash(getattr(club, who), "help", rules="Oma's")).response
    for _ in range(2):
        await club.press(getattr(club, who), rules, "unsave")
    assert "has been deleted" in text(rules) and not labels(rules)
    assert "no rules called" in privately(await club.slash(club.dan, "start", rules="Oma's"))


async def test_another_server_does_not_have_them(club, omas):
    await omas()
    other = club.env.create_guild("other")
    eve = other.add_member(club.env.create_user("eve"))
    start = await club.slash(eve, "start", other.create_text_channel("cards"), rules="Oma's")
    assert "no rules called" in privately(start)


async def test_they_outlast_their_author_being_forgotten(club, omas):
    lobby = await omas()
    await club.press_anyway(club.bob, lobby, "c8:forget:0:0:yes")
    assert (await offered(club, "oma")) == ["Oma's"]
    assert not buttons((await club.slash(club.bob, "help", rules="Oma's")).response, "unsave")


async def test_a_servers_defaults_can_be_saved_too(club):
    panel = (await club.slash(club.mod, "settings")).response
    await club.choose(club.mod, panel, "preset", "switch")
    await club.mod.submit_modal(await club.press(club.mod, panel, "save"), {"name": "Ours"})
    assert club.sql("SELECT name, preset FROM saved_rules") == [("Ours", "switch")]


async def delete(club, name):
    rules = (await club.slash(club.mod, "help", rules=name)).response
    for _ in range(2):
        await club.press(club.mod, rules, "unsave")


@pytest.mark.slow
@pytest.mark.parametrize("when", ["playing", "over", "restarted"])
async def test_a_deleted_name_leaves_the_games_that_bore_it(club, omas, when):
    await omas("Rude")
    table = (await club.slash(club.cat, "challenge", rules="Rude")).response
    if when != "playing":
        await club.play(club.cat)
    if when == "restarted":
        await club.restart()
    await delete(club, "Rude")
    await club.play(club.cat)
    await club.press(club.cat, table, "rematch")
    assert "Mau-Mau with changes" in privately(await club.press(club.cat, club.table(), "help"))
    assert club.sql("SELECT rules_name FROM tables") == [(None,)] * 3


async def test_nobody_resigns_for_a_new_game_whose_rules_are_gone(club, omas):
    await omas()
    for _ in range(2):
        answer = (await club.slash(club.cat, "challenge", rules="Oma's")).response
    await delete(club, "Oma's")
    assert "no rules called" in privately(await club.press(club.cat, answer, "resign"))
    assert not any(club.endings())


async def test_rules_that_changed_while_the_form_was_open_are_not_saved(club):
    lobby = await club.lobby(club.ann, rules="mau_mau")
    form = await club.press(club.bob, (await club.press(club.bob, lobby, "help")).response, "save")
    panel = (await club.press(club.ann, lobby, "options")).response
    await club.choose(club.ann, panel, "preset", "rockaway")
    assert "have changed" in privately(await club.bob.submit_modal(form, {"name": "Oma"}))
    assert not club.sql("SELECT name FROM saved_rules")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Işık", "ışık"),
        ("ışık", "IŞIK"),
        ("İzmir", "ızmır"),
        ("Łódź", "lodz"),
        ("Søndag", "SONDAG"),
    ],
)
async def test_a_name_is_found_however_its_letters_are_cased_or_marked(club, omas, name, typed):
    await omas(name)
    assert await offered(club, typed) == [name]
    assert f"{name}: one hand" in text(await club.lobby(club.cat, rules=typed))


def test_every_letter_has_the_same_key_in_either_case():
    letters = (one for one in map(chr, range(0x20000)) if one.isalpha())
    assert not [x for x in letters if len({*map(name_key, (x, x.upper(), x.lower()))}) > 1]


async def test_stored_names_that_now_share_a_key_are_each_played_and_replaced(club, omas):
    await omas("Işık")
    club.sql(
        """INSERT INTO saved_rules (guild_id, name, preset, rules, author_key)
           SELECT guild_id, 'Isik', 'duel', '{}', key FROM players WHERE name = 'ann'"""
    )
    assert sorted(await offered(club, "ışık")) == ["Isik", "Işık"]
    for name in ("Isik", "Işık"):
        assert f"How to play: {name}" in privately(await club.slash(club.cat, "help", rules=name))
    assert "replacing" not in await save(club, club.bob, "Isik")
    assert "replacing" in await save(club, club.bob, "Işık")
    assert club.sql("SELECT name, preset FROM saved_rules ORDER BY id") == [
        ("Isik", "duel"),
        ("Işık", "mau_mau"),
    ]


async def test_a_wrong_column_in_a_read_is_logged_with_its_traceback(club, allowed, caplog):
    allowed.errors = 1
    club.sql("ALTER TABLE saved_rules RENAME preset TO other")
    await club.slash(club.ann, "help", rules="Oma's")
    assert "no such column: preset" in caplog.text and "Traceback" in caplog.text
    assert "could not be saved" not in caplog.text
