"""Reads a file of game records, one game a line, without holding more than a line."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

# In characters. A duel takes about 15,000, and the longest games a few million.
LONGEST_LINE = 30_000_000


class UnreadableFile(Exception):
    """The whole file is unusable, and not just one line of it."""


class Line(NamedTuple):
    number: int
    record: object = None
    problem: str | None = None  # why the line is not JSON


def read_records(path: Path) -> Iterator[Line]:
    """Each line that is not blank. Raises `UnreadableFile`, or `OSError`."""
    is_first = True
    for number, text in _non_blank_lines(path):
        try:
            yield Line(number, json.loads(text))
        except json.JSONDecodeError as error:
            if is_first and error.pos == len(text) and text.endswith(("{", "[", ",")):
                jq_command = "jq -c '.[]'" if text.lstrip().startswith("[") else "jq -c ."
                raise UnreadableFile(
                    f"Line {number} holds only the start of a record, but each game must be on "
                    f"one line; if the file was pretty-printed, `{jq_command}` undoes that."
                ) from None
            yield Line(number, problem=_why_not_json(error))
        except (RecursionError, ValueError):
            yield Line(number, problem="The JSON is nested too deeply or has too long a number.")
        is_first = False
    if is_first:
        raise UnreadableFile(f"{path} is empty: there is no record to verify.")


def _non_blank_lines(path: Path) -> Iterator[tuple[int, str]]:
    with path.open(encoding="utf-8-sig") as file:
        for number in count(1):
            try:
                line = file.readline(LONGEST_LINE + 1)
            except UnicodeDecodeError:
                raise UnreadableFile(f"{path} is not UTF-8 text; save it as UTF-8.") from None
            if not line:
                return
            if len(line.removesuffix("\n")) > LONGEST_LINE:
                raise UnreadableFile(
                    f"Line {number} is longer than the limit of {LONGEST_LINE:,} characters, "
                    "which is far more than any game needs."
                )
            if line.strip():
                yield number, line.rstrip()


def _why_not_json(error: json.JSONDecodeError) -> str:
    if error.pos == len(error.doc) or error.msg.startswith("Unterminated string"):
        return "The line stops in the middle of a record; it may have been cut short."
    if error.msg == "Extra data":
        return f"More text follows the JSON at column {error.colno}; a line holds one game."
    return f"The line is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
