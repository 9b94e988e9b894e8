"""Old games and records outlive a change to the rules."""

import ast
import gzip
import json
import os
import shutil
import subprocess
import sys
from hashlib import sha256
from random import Random

import pytest

from cli.match import Match, Player, play_game
from engine.game import ENGINE_VERSION, new_game
from engine.house import LEVELS
from engine.record import game_record
from engine.rules import PRESETS, Rules
from engine.verify import RecordError, verify_record
from tests.engine.support import SEED, played_out
from tests.manual import ROOT

# Line N is the first game of the arena's seed N, as release 0.1.0 wrote it. Never regenerate it.
RELEASED = gzip.decompress((ROOT / "tests/fixtures/records-0.1.0.jsonl.gz").read_bytes()).decode()
LINES = RELEASED.splitlines()
NEXT = ENGINE_VERSION + 1


@pytest.fixture
def raised(monkeypatch):
    monkeypatch.setattr("engine.game.ENGINE_VERSION", NEXT)


@pytest.mark.parametrize("seed", range(1, len(LINES) + 1))
def test_the_arena_still_plays_a_released_game_from_its_seed(seed, monkeypatch):
    monkeypatch.setattr("engine.game.ENGINE_VERSION", 1)
    record = json.loads(LINES[seed - 1])
    players = tuple(Player(name, LEVELS[name]) for name in record["players"])
    rules = Rules().changed(record["rules"])
    match = Match(record["preset"], rules, players, games=1, seed=seed, keep_records=True)
    assert json.dumps(play_game(match, 0).record) == LINES[seed - 1]


@pytest.mark.parametrize(
    ("preset", "released"),
    [
        ("mau_mau", "8dd916378a987b2b"),
        ("switch", "feb780eab472432a"),
        ("pesten", "9eb753d865328766"),
        ("huit_americain", "05fca2d2998c68f1"),
        ("rockaway", "5454476cb89e527b"),
    ],
)
def test_a_record_in_format_2_has_the_bytes_that_it_had_before_there_were_teams(preset, released):
    players = tuple(Player(name, LEVELS[name]) for name in ["normal", "easy"] * 2)
    match = Match(preset, PRESETS[preset].rules, players, games=1, seed=1, keep_records=True)
    assert sha256(json.dumps(play_game(match, 0).record).encode()).hexdigest()[:16] == released


def test_released_records_verify_and_are_written_alike_once_the_version_is_raised(raised):
    for line in LINES:
        record = json.loads(line)
        game = verify_record(record)
        assert json.dumps(game_record(game, record["preset"], record["players"])) == line


@pytest.mark.parametrize(("asked", "given"), [(None, NEXT), (NEXT, NEXT), (1, 1)])
def test_a_game_keeps_its_version_in_every_hand_and_through_its_record(raised, asked, given):
    game = played_out(new_game(PRESETS["duel"].rules, 2, SEED, asked), Random(1))
    assert len(game.finished) > 1
    assert {game.version, *(deal.version for deal in game.finished)} == {given}
    assert verify_record(game_record(game, "duel", ["easy", "easy"])) == game


@pytest.mark.parametrize("version", [0, NEXT])
def test_a_version_that_the_engine_lacks_is_refused(version):
    with pytest.raises(ValueError, match=f"no engine version {version}"):
        new_game(Rules(), 2, SEED, version)
    with pytest.raises(RecordError, match=f"no engine version {version}"):
        verify_record(json.loads(LINES[0]) | {"engine_version": version})


def test_a_version_that_is_no_number_is_refused():
    with pytest.raises(RecordError, match='"engine_version" must be a whole number'):
        verify_record(json.loads(LINES[0]) | {"engine_version": "1"})


USES_A_NEW_OPTION = """
import json, sys
from random import Random
from engine.game import new_game
from engine.record import game_record
from engine.rules import OPTIONS, Rules
from engine.verify import verify_record
from tests.engine.support import SEED, played_out
from tools.random_rules import random_rules

game = played_out(new_game(Rules(target=10).changed({"novelty": "3"}), 2, SEED), Random(1))
new = game_record(game, "standard", ["easy", "easy"])
older = new | {"rules": {name: one for name, one in new["rules"].items() if name != "novelty"}}
released = [verify_record(json.loads(line)) for line in sys.stdin]
print(json.dumps({
    "offered": [OPTIONS["novelty"].subject, *OPTIONS["novelty"].values.offered],
    "written": [new["format"], new["rules"]["novelty"]],
    "read": [verify_record(record).rules.novelty for record in (new, older)],
    "mixed": sorted({random_rules(Random(seed), 2).novelty for seed in range(20)}),
    "released": [game.rules.novelty for game in released],
    "formats": [game_record(game, "", ["easy"] * game.seats)["format"] for game in released],
}))
"""


def output_with_other_rules(folder, edit, script, given):
    """What `script` prints with a copy of the engine whose rules.py has been through `edit`."""
    rules = shutil.copytree(ROOT / "engine", folder / "engine") / "rules.py"
    rules.write_text(edit(rules.read_text(encoding="utf-8")), encoding="utf-8")
    return subprocess.check_output(
        [sys.executable, "-c", script],
        input=given,
        cwd=folder,  # which comes before the real engine on the path
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        text=True,
    )


def test_one_declaration_makes_an_option_that_is_typed_offered_recorded_and_mixed(tmp_path):
    def with_an_option(source):
        fields, first_method, rest = source.partition("\n    @property\n")
        declaration = '    novelty: int = option(0, "drawing", Values(0, 3))\n'
        return fields + declaration + first_method + rest

    printed = output_with_other_rules(tmp_path, with_an_option, USES_A_NEW_OPTION, RELEASED)
    assert json.loads(printed) == {
        "offered": ["drawing", "0", "3"],
        "written": [2, 3],
        "read": [3, 0],
        "mixed": [0, 3],
        "released": [0] * len(LINES),
        "formats": [1] * len(LINES),
    }


WRITES_RECORDS_AGAIN = """
import json, sys
from engine.record import game_record
from engine.verify import verify_record

for record in map(json.loads, sys.stdin):
    print(json.dumps(game_record(verify_record(record), record["preset"], record["players"])))
"""


def test_records_are_written_alike_whatever_the_order_of_the_fields_of_rules(tmp_path):
    def with_fields_reversed(source):
        module = ast.parse(source)
        [rules] = [node for node in module.body if getattr(node, "name", "") == "Rules"]
        rules.body.reverse()
        return ast.unparse(module)

    game = played_out(new_game(PRESETS["switch"].rules, 2, SEED), Random(1))
    format_2 = game_record(game, "switch", ["easy", "easy"])
    given = f"{LINES[0]}\n{json.dumps(format_2)}\n"
    assert format_2["format"] == 2
    printed = output_with_other_rules(tmp_path, with_fields_reversed, WRITES_RECORDS_AGAIN, given)
    assert printed == given
