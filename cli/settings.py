"""Loads the settings and the token, or exits with what is wrong with them."""

import re
import sys
from io import StringIO
from pathlib import Path

import dotenv
import typer
from dotenv.parser import parse_stream
from pydantic import ValidationError

from bot import ENV_FILE, QUOTES, Settings
from cli.errors import fail, usage_error

NAMES = [name.upper() for name in Settings.model_fields]
_SETTING_LINE = re.compile(rf"[^#=]*?\b({'|'.join(NAMES)})\b", re.IGNORECASE)
_CURLY_QUOTES = tuple("\u2018\u201a\u201c\u201e")
TOKEN_HELP = """\
The bot needs a token from Discord.

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. Paste it when the bot asks on a terminal, or put DISCORD_TOKEN=... in .env.

To try the game with no account, use `make demo` (or `python bot.py demo`).
"""


def load_settings() -> Settings:
    try:
        if ENV_FILE.is_file():
            _check_env_lines(ENV_FILE.read_text(encoding="utf-8-sig"))
        return Settings()
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        why = problem["msg"].removeprefix("Value error, ")
        usage_error(f"{str(problem['loc'][0]).upper()} is not valid: {why[0].lower()}{why[1:]}.")
    except UnicodeDecodeError:
        usage_error(f"{ENV_FILE} is not UTF-8 text; save it again as UTF-8.")
    except OSError as error:
        usage_error(f"Can't read {ENV_FILE}: {error.strerror}.")


def _check_env_lines(text: str) -> None:
    """dotenv skips a line that it can't read, and the bot would start on the wrong database."""
    if "\0" in text:
        usage_error(f"{ENV_FILE} is not UTF-8 text; save it again as UTF-8.")
    for binding in parse_stream(StringIO(text)):
        # An unclosed quote makes the lines after it part of its value.
        for line in binding.original.string.splitlines():
            if not (setting := _SETTING_LINE.match(line)):
                continue
            name, value = setting[1].upper(), binding.value
            if binding.error or value is None or (binding.key or "").upper() != name:
                usage_error(
                    f"{ENV_FILE} has a line for {name} that can't be read; "
                    f"write {name}=value, and close any quote before it."
                )
            if value.startswith(_CURLY_QUOTES):
                usage_error(
                    f"{ENV_FILE} has curly quotes round {name}; use straight ones, or none."
                )


def existing_database() -> Path:
    path = load_settings().database_path.resolve()
    if not path.is_file():
        fail(f"There is no database at {path}; set DATABASE_PATH.")
    return path


def get_token(settings: Settings) -> str:
    """The token in the settings. If there is none, it asks for one and saves it in `.env`."""
    saved = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    token = saved or _ask_for_token()
    if stray := next((one for one in token if one in QUOTES or not "!" <= one <= "~"), None):
        what = "a quote" if stray in QUOTES else "a space" if stray == " " else ascii(stray)
        usage_error(
            f"DISCORD_TOKEN has {what} in it; give the token alone, in .env or the environment."
        )
    if not saved:
        _save_token(token)
    return token


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        usage_error(TOKEN_HELP.rstrip())
    typer.echo(TOKEN_HELP)
    token = ""
    while not token:
        token = str(typer.prompt("Token (it stays hidden)", hide_input=True)).strip("\"' \t")
    return token


def _save_token(token: str) -> None:
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        dotenv.set_key(ENV_FILE, "DISCORD_TOKEN", token)
    except OSError as error:
        fail(f"Can't save the token in {ENV_FILE.resolve()}: {error.strerror}.")
    typer.echo(f"Saved in {ENV_FILE.resolve()}.")
