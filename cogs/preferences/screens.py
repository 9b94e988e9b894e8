"""The private panel of a person's own preferences."""

from collections.abc import Mapping

from cogs.common.i18n import say
from cogs.common.ids import ButtonId
from cogs.common.panels import MenuOptions, Panel, footer, language_choices, menu
from cogs.common.ui.faces import CardFaces
from cogs.common.ui.parts import BLURPLE, Screen
from engine.cards import parse_card
from engine.settings import AUTOMATIC, Preferences

_SAMPLES = [parse_card(card) for card in ("8S", "8H", "8D", "8C")]


def offered() -> Mapping[str, MenuOptions]:
    return {
        "language": {
            AUTOMATIC: (say("Same language as my Discord app"), None),
            **language_choices(),
        },
        "pings": {
            "at_once": (say("Ping me right away"), say("As soon as it's my turn")),
            "usual": (
                say("Ping me if I'm slow"),
                say("Also when a game starts, and in turn-a-day games"),
            ),
            "never": (
                say("Never ping me"),
                say("Not even for a challenge or a tournament round"),
            ),
        },
        "colours": {
            "four": (say("Four-colour cards"), say("Each suit has its own colour")),
            "two": (say("Two-colour cards"), say("Red and black")),
        },
        "reactions": {
            "on": (say("Reactions on"), None),
            "off": (say("Reactions off"), say("Your hand won't show or offer any")),
        },
        "only_move": {
            "ask": (say("I play my own cards"), say("Forced draws can still be automatic")),
            "auto": (
                say("Make my only move for me"),
                say("When there's just one thing you can do"),
            ),
        },
    }


def preferences_screen(preferences: Preferences, faces: CardFaces, panel: Panel) -> Screen:
    menus = [
        menu(panel, ButtonId("prefer", argument=name), choices, getattr(preferences, name))
        for name, choices in offered().items()
    ]
    note = say("These apply on every server. The public table looks the same to everyone.")
    return Screen(
        say("### Your preferences"),
        *menus,
        say("⚠️ Quick moves can give away that you had no choice.")
        if preferences.only_move == "auto"
        else None,
        f"## {faces.cards(_SAMPLES)}",
        footer(panel, note),
        accent=BLURPLE,
    )
