"""The buttons that react, and how reactions are shown. They take no room of their own."""

from collections.abc import Iterable

from cogs.common.ids import id_at
from cogs.common.ui.names import distinct_names, escaped
from cogs.common.ui.parts import Button, button, dotted
from cogs.common.ui.words import letter_width
from cogs.play.screens.extras import Reaction
from engine.table.state import TableView
from engine.table.table import Table

REACTIONS = {"laugh": "😂", "shock": "😱", "clap": "👏"}  # one more would not fit a phone's row
LINE_WIDTH = 32  # in letters, on a phone
AROUND_A_NAME = 6  # its emoji, and the dot between two


def has_reactions(table: Table) -> bool:
    """A warm-up has them from the start, so that its buttons stay put when someone drops in."""
    return (table.kind.is_warm_up or not table.kind.solo) and table.phase == "playing"


def reaction_buttons(view: TableView) -> list[Button]:
    return [button(None, id_at(view, "react", name), emoji=one) for name, one in REACTIONS.items()]


def picker_button(view: TableView) -> Button:
    return button(None, id_at(view, "react"), emoji="😀")


def reaction_line(table: Table, reactions: Iterable[Reaction]) -> str:
    """As many of the newest as fit one line."""
    if table.kind.is_anonymous:  # it has no onlookers, only players who have just left
        return ""
    shown: list[str] = []
    room = LINE_WIDTH
    for person, emoji in reversed(list(reactions)):
        name = distinct_names([person, *table.people])[0]
        room -= sum(map(letter_width, name)) + AROUND_A_NAME
        if room < 0 and shown:
            break
        shown.insert(0, f"{escaped(name)} {emoji}")
    return dotted(*shown)
