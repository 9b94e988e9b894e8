"""The Python names that the docs promise, and the programs that they show."""

import os
import re
import subprocess
import sys
from pkgutil import resolve_name

import pytest
import simcord

from bot import Settings, create_bot
from cli.match import Match, Player, play_match
from cli.standings import tally
from engine.house import LEVELS
from engine.record import game_record
from engine.rules import PRESETS
from engine.verify import verify_record
from engine.view import View
from tests.manual import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def programs(name):
    return re.findall(r"^```python\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def test_the_page_lists_exactly_the_names_that_these_tests_use():
    names = re.findall(r"^\| `([\w.]+)` \|", page("python.md"), re.MULTILINE)
    assert [resolve_name(name) for name in names] == [
        *(create_bot, Settings, Player, Match, play_match, tally),
        *(LEVELS, PRESETS, View, verify_record, game_record),
    ]


async def test_a_bot_made_from_settings_logs_in_and_opens_their_database(tmp_path):
    bot = create_bot(Settings(database_path=tmp_path / "mine.db"), shard_count=2)
    async with simcord.run(bot):
        assert bot.shard_count == 2 and (tmp_path / "mine.db").exists()
        await bot.close()


def test_a_strategy_is_given_views_and_its_game_is_tallied_and_recorded():
    seen = set()

    def mine(view, chance):
        seen.add(type(view))
        return chance.choice(view.choices.moves())

    players = (Player("mine", mine), *(Player(x, LEVELS[x]) for x in ("easy", "normal", "expert")))
    match = Match("casual", PRESETS["casual"].rules, players, games=1, seed=1, keep_records=True)
    [result] = play_match(match)
    standings = tally(players, [result])
    assert seen == {View}
    assert (standings.games, standings.shared, standings.drawn) == (1, 0, 0)
    assert sorted(player.wins for player in standings.players) == [0, 0, 0, 1]
    names = [player.name for player in standings.players]
    assert game_record(verify_record(result.record), "casual", names) == result.record
    with pytest.raises(ValueError, match="Event 1 differs"):
        verify_record(result.record | {"seed": "00" * 32})


@pytest.mark.slow
def test_the_example_programs_run(tmp_path):
    printed = []
    for program in programs("python.md"):
        (script := tmp_path / "example.py").write_text(program, encoding="utf-8")
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        printed.append(
            subprocess.check_output([sys.executable, script], env=environment, text=True)
        )
    standings, same_record = printed
    assert "games=200" in standings and "name='first'" in standings
    assert same_record == "True\n"


def test_the_shuffle_as_printed_gives_its_test_vector():
    [program], names = programs("records.md"), {}
    exec(program, names)
    cards = names["shuffle"](["AS", "2S", "3S", "4S", "5S"], bytes(range(32)), 1, 1)
    assert f"hand 1, shuffle 1 | `{' '.join(cards)}` |" in page("records.md")
