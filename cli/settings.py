"""Loads the settings, or says in a sentence what is wrong with them."""

import re
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import ValidationError

from bot import ENV_FILE, Settings
from cli.usage import fail, refuse

NAMES = [name.upper() for name in Settings.model_fields]
_ONE_OF_OURS = re.compile(rf"[^#=]*?\b({'|'.join(NAMES)})\b", re.IGNORECASE)
_CURLY_QUOTES = tuple("\u2018\u201a\u201c\u201e")


def load_settings() -> Settings:
    try:
        if ENV_FILE.is_file():
            _refuse_broken_lines(ENV_FILE.read_text(encoding="utf-8-sig"))
        return Settings()
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        why = problem["msg"].removeprefix("Value error, ")
        refuse(f"{str(problem['loc'][0]).upper()} is not valid: {why[0].lower()}{why[1:]}.")
    except UnicodeDecodeError:
        refuse(f"{ENV_FILE} is not UTF-8 text; save it again as UTF-8.")
    except OSError as error:
        refuse(f"Can't read {ENV_FILE}: {error.strerror}.")


def _refuse_broken_lines(text: str) -> None:
    """dotenv skips a line that it can't read, and the bot would start on the wrong database."""
    if "\0" in text:
        refuse(f"{ENV_FILE} is not UTF-8 text; save it again as UTF-8.")
    for binding in parse_stream(StringIO(text)):
        # An unclosed quote makes the lines after it part of its value.
        for line in binding.original.string.splitlines():
            if not (ours := _ONE_OF_OURS.match(line)):
                continue
            name, value = ours[1].upper(), binding.value
            if binding.error or value is None or (binding.key or "").upper() != name:
                refuse(
                    f"{ENV_FILE} has a line for {name} that can't be read; "
                    f"write {name}=value, and close any quote before it."
                )
            if value.startswith(_CURLY_QUOTES):
                refuse(f"{ENV_FILE} has curly quotes round {name}; use straight ones, or none.")


def existing_database() -> Path:
    path = load_settings().database_path.resolve()
    if not path.is_file():
        fail(f"There is no database at {path}; set DATABASE_PATH.")
    return path
