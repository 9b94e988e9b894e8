"""Button ids: `c8:<verb>:<id>:<step>[:<argument>]`. Old messages keep theirs for good."""

import re
from typing import NamedTuple

from engine.table.state import TableView

# Arguments that say where a button stands.
PING = "ping"  # on a ping, and not on the table
QUESTION = "asked"  # on a private question, which the answer replaces
AGREED = "yes"  # on a question, to say yes

PREFIX = "c8"
_ID = re.compile(rf"{PREFIX}:([a-z]+):([0-9]{{1,15}}):([0-9]{{1,15}})(?::(.+))?")


class ButtonId(NamedTuple):
    verb: str
    id: int = 0  # of what it acts on, such as a table or a tournament
    step: int = 0  # usually the number of the move or page that it was drawn for
    argument: str = ""

    def __str__(self) -> str:
        stem = f"{PREFIX}:{self.verb}:{self.id}:{self.step}"
        return f"{stem}:{self.argument}" if self.argument else stem


def parse_button_id(custom_id: str) -> ButtonId | None:
    match = _ID.fullmatch(custom_id)
    return match and ButtonId(match[1], int(match[2]), int(match[3]), match[4] or "")


def id_at(view: TableView, verb: str, argument: str = "") -> ButtonId:
    return ButtonId(verb, view.table.id, view.game.step if view.game else 0, argument)
