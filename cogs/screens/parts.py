"""The pieces that every screen is put together from.

Each is the very JSON that its `discord.ui` item would send. A tree of those items costs as much to
build as all the rest of a hand, and only the garbage collector can free it.
"""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from cogs.screens.ids import Press
from tables.state import TableView

TEXT_LIMIT = 4000
BUTTONS_PER_ROW = 3  # more wrap on a phone, with an emoji and a label each

GREEN = discord.Colour(0x23A559)
GOLD = discord.Colour(0xF0B232)
BLURPLE = discord.Colour.blurple()
GREY = discord.Colour(0x80848E)

Part = dict[str, Any]
Button = Part

_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value
_TEXT = ComponentType.text_display.value
_GALLERY = ComponentType.media_gallery.value
_SEPARATOR = ComponentType.separator.value
_CONTAINER = ComponentType.container.value
_SMALL_SPACE = discord.SeparatorSpacing.small.value


class Screen(ui.LayoutView):
    """One message: a container of text and controls. Empty parts are left out.

    Presses are routed by id, so it is finished from the start. discord.py then only asks it what to
    send, and it needs none of the timer, future and random id that `LayoutView` would set up.
    """

    timeout = None

    def __init__(self, *parts: Part | str | None, accent: discord.Colour | None = None) -> None:
        self._accent = accent.value if accent else None
        self._parts: list[Part] = [
            {"type": _TEXT, "content": part} if isinstance(part, str) else part
            for part in parts
            if part
        ]

    def __repr__(self) -> str:
        return "<Screen>"

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[Part]:
        return [
            {
                "type": _CONTAINER,
                "accent_color": self._accent,
                "spoiler": False,
                "components": self._parts,
            }
        ]

    def has_components_v2(self) -> bool:
        return True

    def content_length(self) -> int:
        return sum([len(part["content"]) for part in self._parts if part["type"] == _TEXT])


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def small(*texts: str | None) -> str:
    joined = "\n-# ".join(filter(None, texts))
    return joined and f"-# {joined}"


def dotted(*texts: str | None) -> str:
    return " · ".join(filter(None, texts))


def divider(*, visible: bool = True) -> Part:
    return {"type": _SEPARATOR, "divider": visible, "spacing": _SMALL_SPACE}


def button(
    label: str,
    press: Press,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: discord.PartialEmoji | None = None,
) -> Button:
    part: Button = {
        "type": _BUTTON,
        "style": style.value,
        "disabled": False,
        "label": label,
        "custom_id": str(press),
    }
    return part | {"emoji": emoji.to_dict()} if emoji else part


def menu(press: Press, options: list[discord.SelectOption], identity: int) -> Part:
    return dict(ui.Select(custom_id=str(press), options=options, id=identity).to_component_dict())


def press_at(view: TableView, verb: str, argument: str = "") -> Press:
    return Press(verb, view.table.id, view.game.step if view.game else 0, argument)


def row(*controls: Part | None) -> Part | None:
    present = [control for control in controls if control]
    return {"type": _ROW, "components": present} if present else None


def rows(buttons: Sequence[Button], width: int = BUTTONS_PER_ROW) -> Iterable[Part | None]:
    return (row(*buttons[start : start + width]) for start in range(0, len(buttons), width))


def my_hand_button(view: TableView, argument: str = "") -> Button:
    return button("My hand", press_at(view, "hand", argument), ButtonStyle.primary)


def help_button(view: TableView) -> Button:
    return button("How to play", press_at(view, "help"))


def picture(png: bytes, name: str, alt_text: str) -> tuple[Part, discord.File]:
    """A picture shows only if the file is sent along with the part that names it."""
    file = discord.File(BytesIO(png), name, description=alt_text)
    item = discord.MediaGalleryItem(file, description=alt_text)
    return {"type": _GALLERY, "items": [item.to_dict()]}, file
