"""A feature is one folder and one line, and the optional ones can be left out."""

import re

import pytest

import bot
import cogs
from tests.club import buttons, labels, privately, text
from tests.cogs.lobby.support import how_to_play
from tests.dailies import ran
from tests.game_night import Night
from tests.manual import read

OPTIONAL = {"daily": "daily", "puzzles": "puzzle", "tournaments": "tournament"}


def command_names(club):
    [eights] = [x for x in club.env.backend.commands[None].values() if x["name"] == "eights"]
    return {option["name"] for option in eights["options"]}


def without(monkeypatch, *features):
    kept = [name for name in bot.EXTENSIONS if name.split(".")[1] not in features]
    monkeypatch.setattr(bot, "EXTENSIONS", kept)


async def test_the_manuals_example_adds_a_command_with_a_button(club, tmp_path, monkeypatch):
    page = read("docs/new-feature.md")
    [source] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    [extension] = re.findall(r'`"(.*)",` to `EXTENSIONS`', page)
    (tmp_path / "dice").mkdir()
    (tmp_path / "dice/__init__.py").touch()
    (tmp_path / "dice/cog.py").write_text(source, encoding="utf-8")
    monkeypatch.setattr(cogs, "__path__", [*cogs.__path__, str(tmp_path)])
    monkeypatch.setattr(bot, "EXTENSIONS", [*bot.EXTENSIONS, extension])
    await club.restart()

    roll = (await club.slash(club.ann, "roll")).response
    assert "Roll 1: " in text(roll)
    await club.restart()
    await club.press(club.ann, roll, "roll")
    assert "Roll 2: " in text(roll)
    for bad in ("c8:roll:0:0", "c8:roll:0:0:two", "c8:roll:0:0:-1"):
        assert "don't know" in privately(await club.press_anyway(club.ann, roll, bad))


@pytest.mark.slow
@pytest.mark.parametrize("features", [*([one] for one in OPTIONAL), list(OPTIONAL)], ids="+".join)
async def test_the_rest_starts_and_plays_without_an_optional_feature(club, monkeypatch, features):
    """The club fails on any button that is drawn with no handler."""
    everything = command_names(club)
    ran(club, club.bob, 10)
    await club.slash(club.ann, "daily")
    await club.slash(club.ann, "tournament")
    without(monkeypatch, *features)
    await club.restart()
    assert everything - command_names(club) == {OPTIONAL[one] for one in features}

    await club.game(club.ann, club.bob, rules="casual")
    await club.slash(club.ann, "hand", club.guild.create_text_channel("den"))  # lists her games
    await club.slash(club.ann, "hand")
    await how_to_play(club, club.ann)
    await club.play(club.ann, club.bob)
    assert sorted(club.verdicts().values()) == ["loss", "win"]
    board = (await club.slash(club.ann, "leaderboard", board="daily")).response
    assert ("My last daily" in labels(board)) == ("daily" not in features)
    await club.press(club.mod, await club.ask_to_end(club.mod, kind="tournament"), "calloff")
    assert club.sql("SELECT ending FROM tournaments") == [("called_off",)]


async def test_a_tournament_waits_while_its_feature_is_left_out(club, monkeypatch):
    night = Night(club, 3)
    await night.sign_up(starts_in=1, threads=False)
    with monkeypatch.context() as patch:
        without(patch, "tournaments")
        await club.restart()
        await club.wait(600)
    assert night.stage == ("sign_up", 0)
    await club.restart()
    await club.wait(20)
    assert night.stage == ("round", 1)


@pytest.mark.slow
async def test_the_extensions_load_in_any_order(club, monkeypatch):
    await club.game(club.ann, club.bob, rules="casual")
    monkeypatch.setattr(bot, "EXTENSIONS", bot.EXTENSIONS[::-1])
    await club.restart()
    for who in (club.ann, club.bob):
        await club.slash(who, "hand")
    await club.play(club.ann, club.bob)
    assert buttons(club.table(), "rematch")


async def test_no_two_features_handle_the_same_button(club):
    keys = [key for cog in club.env.bot.cogs.values() for key in cog.handlers]
    assert len(keys) == len(set(keys)) > 50


async def test_nothing_is_drawn_until_every_extension_has_loaded(club):
    lobby = await club.lobby(club.ann)
    await club.stop()
    club.sql("UPDATE tables SET shown_revision = NULL")
    mark = len(club.env.http_requests)
    await club.restart()
    assert club.requests_since(mark, "PATCH", "/channels/") and "who's in" in text(lobby)
