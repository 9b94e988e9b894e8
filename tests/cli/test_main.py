"""The ways to start the command line, and what each one loads."""

import os
import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cli.main import app
from engine import __version__
from tests.manual import ROOT

OTHER_COMMANDS_IMPORTS = {"cli.arena", "cli.check", "cli.demo", "cli.verify", "rich", "simcord"}
# In place of the command line, it asks a spawned process whether it has imported discord.py.
SPAWN = """
import multiprocessing, runpy, sys
import cli.main

def spawn(arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply(eval, ["'discord' in __import__('sys').modules"]))

cli.main.app = spawn
runpy.run_path(sys.argv[1], run_name="__main__")
"""


def python(folder, *arguments, **variables):
    """Its output. With no token and no terminal, `run` stops before it connects."""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": ""} | variables
    process = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    return process.stdout + process.stderr


@pytest.mark.slow
@pytest.mark.parametrize("start", [[ROOT / "bot.py"], ["-m", "cli"]], ids=["bot.py", "-m cli"])
def test_it_prints_its_version(tmp_path, start):
    assert python(tmp_path, *start, "--version") == f"crazy-eights {__version__}\n"


@pytest.mark.slow
def test_run_is_the_default_and_imports_no_other_command(tmp_path):
    show_modules = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    output = python(tmp_path, "-c", f"{show_modules}; import cli.__main__")
    assert "The bot needs a token" in output and "cli.run" in output.split()
    assert not OTHER_COMMANDS_IMPORTS & set(output.split())


@pytest.mark.slow
def test_a_process_spawned_under_bot_py_does_not_import_the_bot_again(tmp_path):
    assert python(tmp_path, "-c", SPAWN, ROOT / "bot.py") == "False\n"


def test_only_one_module_of_the_demo_uses_private_members():
    private = re.compile(r"(?<!\bself)\._[a-z]|import .*\b_[a-z]", re.IGNORECASE)
    users = [x.name for x in ROOT.glob("cli/demo/**/*.py") if private.search(x.read_text("utf-8"))]
    assert users == ["simcord_internals.py"]


def test_a_mistyped_command_is_answered_with_the_nearest():
    assert "Did you mean 'backup'?" in CliRunner().invoke(app, ["bakcup"]).output


def test_a_name_that_a_windows_code_page_lacks_is_escaped(tmp_path):
    (tmp_path / "山.jsonl").touch()
    output = python(tmp_path, "-m", "cli", "verify", "山.jsonl", PYTHONIOENCODING="cp1252")
    assert output.startswith("\\u5c71.jsonl is empty")
