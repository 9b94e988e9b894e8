import json
from random import Random

import pytest
import typer
from typer.testing import CliRunner

from cli import record_file
from cli.verify import verify
from engine.game import new_game
from engine.record import game_record
from engine.rules import PRESETS
from tests.engine.support import SEED, played_out

app = typer.Typer()
app.command()(verify)

FINGERPRINT = "630dcd2966c43366"


def record_line(seed):
    game = played_out(new_game(PRESETS["casual"].rules, 2, seed), Random(0))
    return json.dumps(game_record(game, "casual", ["person", "easy"]))


def stopped_line(moves):
    game = new_game(PRESETS["casual"].rules, 2, SEED)
    for _ in range(moves):
        game = game.apply(game.turn, game.choices.moves()[0])
    return json.dumps(game_record(game, "casual", ["person", "easy"], stopped=True))


GOOD, OTHER = record_line(SEED), record_line(bytes(32))
TAMPERED = GOOD.replace('"starter": "7C"', '"starter": "7D"')


@pytest.fixture
def run(tmp_path):
    def run(text, *options, encoding="utf-8"):
        path = tmp_path / "games.jsonl"
        path.write_bytes(text.encode(encoding))
        return CliRunner().invoke(app, [str(path), *options], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(f"{GOOD}\n{OTHER}\n", id="plain"),
        pytest.param(f"{GOOD}\n{OTHER}", id="no final newline"),
        pytest.param(f"\ufeff{GOOD}\r\n{OTHER}\r\n", id="BOM and CRLF"),
        pytest.param(f"\n  {GOOD} \n\t\n\n{OTHER}\n\n", id="blank lines and spaces"),
    ],
)
def test_true_records_verify_however_the_file_was_saved(run, text):
    result = run(text)
    assert result.exit_code == 0
    assert result.stdout.startswith("Verified 2 games")


@pytest.mark.parametrize(
    ("moves", "when"),
    [(0, "before any move"), (1, "after 1 move in all"), (5, "after 5 moves in all")],
)
def test_a_game_that_stopped_early_verifies_and_is_said_to_have_stopped(run, moves, when):
    result = run(f"{OTHER}\n{stopped_line(moves)}\n", "--fingerprint", FINGERPRINT)
    stop, summary, match = result.stdout.splitlines()
    assert stop == f"Line 2: The record says that the game stopped early, in hand 1, {when}."
    assert summary.startswith("Verified 2 games (1 stopped early): every deal")
    assert match == f"Line 2 has the fingerprint {FINGERPRINT} and verifies."
    assert result.exit_code == 0


def test_a_game_played_to_its_end_is_not_said_to_have_stopped(run):
    assert run(GOOD).stdout == (
        "Verified 1 game: every deal, move and score follows from the seed and rules.\n"
    )


def test_each_failure_is_reported_by_its_line_and_the_rest_are_still_checked(run):
    result = run(f"{GOOD}\n\n{TAMPERED}\n{GOOD[:-30]}\n{OTHER}\n")
    tampered, cut, summary = result.stdout.splitlines()
    assert tampered.startswith("Line 3: Event 1 differs")
    assert cut.startswith("Line 4: The line stops in the middle of a record")
    assert (summary, result.exit_code) == ("2 of 4 games failed verification.", 1)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        pytest.param("", "is empty", id="empty"),
        pytest.param("\ufeff\r\n \r\n", "is empty", id="blank"),
        pytest.param(json.dumps(json.loads(GOOD), indent=2), "`jq -c .`", id="pretty"),
        pytest.param(f"[\n{GOOD},\n{OTHER}\n]", "`jq -c '.[]'`", id="pretty list"),
    ],
)
def test_a_file_with_no_records_a_line_gets_one_sentence(run, text, why):
    result = run(text)
    [sentence] = result.stdout.splitlines()
    assert why in sentence
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("text", "why"),
    [
        pytest.param("hello", "not JSON", id="prose"),
        pytest.param(GOOD + OTHER, "a line holds one game", id="two on a line"),
        pytest.param(f"[{GOOD}]", "not a list", id="list"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "too long a number", id="long number"),
    ],
)
def test_a_line_that_is_no_record_is_told_why(run, text, why):
    result = run(text)
    assert why in result.stdout
    assert result.exit_code == 1


def test_another_encoding_is_refused_by_name(run):
    result = run(GOOD, encoding="utf-16")
    assert "save it as UTF-8" in result.stdout
    assert result.exit_code == 1


def test_a_line_over_the_limit_is_refused_and_one_at_the_limit_is_read(run, monkeypatch):
    monkeypatch.setattr(record_file, "LONGEST_LINE", len(GOOD))
    assert run(f"{GOOD}\r\n").exit_code == 0
    result = run(f"{GOOD} \n")
    assert f"Line 1 is longer than the limit of {len(GOOD):,} characters" in result.stdout
    assert result.exit_code == 1


def test_a_missing_file_is_a_usage_error(tmp_path):
    result = CliRunner().invoke(app, [str(tmp_path / "nowhere.jsonl")])
    assert "nowhere.jsonl: No such file" in result.stderr
    assert result.exit_code == 2


def test_a_fingerprint_finds_its_record_in_either_case(run):
    result = run(f"{OTHER}\n{GOOD}\n", "--fingerprint", FINGERPRINT.upper())
    assert f"Line 2 has the fingerprint {FINGERPRINT} and verifies." in result.stdout
    assert result.exit_code == 0


def test_a_fingerprint_that_no_record_has_fails(run):
    result = run(OTHER, "--fingerprint", FINGERPRINT)
    assert "No record in" in result.stdout
    assert result.exit_code == 1


def test_the_right_fingerprint_does_not_excuse_a_tampered_record(run):
    result = run(TAMPERED, "--fingerprint", FINGERPRINT)
    assert "but does not verify" in result.stdout
    assert result.exit_code == 1


@pytest.mark.parametrize("fingerprint", ["", "630d", "not-a-hex-number"])
def test_a_fingerprint_that_proves_nothing_is_a_usage_error(run, fingerprint):
    result = run(GOOD, "--fingerprint", fingerprint)
    assert "8 to 64 hex digits" in result.stderr
    assert result.exit_code == 2
