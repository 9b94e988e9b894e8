"""The private panel of a person's own preferences."""

from collections.abc import Mapping

from cogs.screens.faces import Faces
from cogs.screens.ids import Press
from cogs.screens.options import Offered, Panel, footer, menu
from cogs.screens.parts import BLURPLE, Screen
from engine.cards import parse_card
from model.preferences import Preferences

OFFERED: Mapping[str, Offered] = {
    "pings": {
        "at_once": ("Ping me at once", "As soon as it is my turn"),
        "usual": ("Ping me if I am slow", "And when a game begins, or on a turn a day"),
        "never": ("Never ping me", "Not even for a challenge or a tournament's round"),
    },
    "colours": {
        "four": ("Four-colour cards", "Each suit has its own colour"),
        "two": ("Two-colour cards", "Red and black"),
    },
}
_SAMPLES = [parse_card(card) for card in ("8S", "8H", "8D", "8C")]


def preferences_screen(preferences: Preferences, faces: Faces, panel: Panel) -> Screen:
    menus = [
        menu(panel, Press("prefer", argument=name), offered, getattr(preferences, name))
        for name, offered in OFFERED.items()
    ]
    return Screen(
        "### Your preferences",
        *menus,
        f"## {faces.cards(_SAMPLES)}",
        footer(panel, "These hold on every server. The public table keeps its four colours."),
        accent=BLURPLE,
    )
