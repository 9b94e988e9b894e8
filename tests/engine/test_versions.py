"""Old games and records outlive a change to the rules."""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from cli.match import Match, Player, play_game
from engine.game import ENGINE_VERSION, new_game
from engine.house import LEVELS
from engine.record import game_record
from engine.rules import FIRST_OPTIONS, PRESETS, Rules
from engine.verify import RecordError, verify_record
from tests.engine.support import SEED, played_out

ROOT = Path(__file__).parents[2]
# Line N is the first game of the arena's seed N, as release 0.1.0 wrote it. Never regenerate it.
RELEASED = gzip.decompress((ROOT / "tests/fixtures/records-0.1.0.jsonl.gz").read_bytes()).decode()
LINES = RELEASED.splitlines()
NEXT = ENGINE_VERSION + 1


@pytest.fixture
def raised(monkeypatch):
    monkeypatch.setattr("engine.game.ENGINE_VERSION", NEXT)


def as_first_written(record):
    return json.dumps(record | {"rules": {key: record["rules"][key] for key in FIRST_OPTIONS}})


@pytest.mark.parametrize("seed", range(1, len(LINES) + 1))
def test_the_arena_still_plays_a_released_game_from_its_seed(seed, monkeypatch):
    monkeypatch.setattr("engine.game.ENGINE_VERSION", 1)
    record = json.loads(LINES[seed - 1])
    players = tuple(Player(name, LEVELS[name]) for name in record["players"])
    rules = Rules().changed(record["rules"])
    match = Match(record["preset"], rules, players, games=1, seed=seed, keep_records=True)
    assert as_first_written(play_game(match, 0).record) == LINES[seed - 1]


def test_released_records_verify_and_are_written_alike_once_the_version_is_raised(raised):
    for line in LINES:
        record = json.loads(line)
        game = verify_record(record)
        assert as_first_written(game_record(game, record["preset"], record["players"])) == line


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


def test_a_record_older_than_an_option_gets_its_default(tmp_path):
    rules = shutil.copytree(ROOT / "engine", tmp_path / "engine") / "rules.py"
    source = rules.read_text(encoding="utf-8")
    for line in ("    auto_draw: bool = False\n", '    "auto_draw": _SWITCH,\n'):
        assert line in source
        source = source.replace(line, line + line.replace("auto_draw", "novelty"))
    rules.write_text(source, encoding="utf-8")
    program = (
        "import json, sys; from engine.verify import verify_record\n"
        "for line in sys.stdin: print(verify_record(json.loads(line)).rules.novelty)"
    )
    newer = LINES[0].replace('"rules": {', '"rules": {"novelty": true, ')
    printed = subprocess.check_output(
        [sys.executable, "-c", program], input=RELEASED + newer, cwd=tmp_path, text=True
    )
    assert printed.split() == ["False"] * len(LINES) + ["True"]
