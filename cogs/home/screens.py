"""The home panel. Its buttons name no table, so they work for good."""

from collections.abc import Callable, Sequence
from typing import Literal

from discord import ButtonStyle

from cogs.common.i18n import say, say_as
from cogs.common.ids import ButtonId
from cogs.common.ui.parts import GREEN, Screen, button, lines, row, rows, small

# Who sees it: a whole channel, one member, one admin, someone in a chat that the bot is not in, or
# someone in its own direct messages.
Audience = Literal["channel", "member", "admin", "chat", "direct"]


def home_screen(
    audience: Audience, has_feature: Callable[[str], bool], tournaments: Sequence[str] = ()
) -> Screen:
    """`tournaments` has a line for each that is open. A pinned panel has only the button."""
    has_company, on_a_server = audience != "direct", audience not in ("direct", "chat")
    alone = [
        button(say("Daily"), ButtonId("daily")) if has_company and has_feature("daily") else None,
        button(say("Puzzle"), ButtonId("puzzles")) if has_feature("puzzles") else None,
        button(say_as("button: the teaching game", "Learn"), ButtonId("learn")),
    ]
    more = [
        button(say("Rules"), ButtonId("help")),
        button(say("Ping me"), ButtonId("alerts"), emoji="🔔") if on_a_server else None,
        button(say("Tournaments"), ButtonId("tournaments"))
        if on_a_server and has_feature("tournaments")
        else None,
        button(say("Set up"), ButtonId("setup")) if audience in ("channel", "admin") else None,
        button(say("Post a copy"), ButtonId("pin")) if audience == "admin" else None,
    ]
    return Screen(
        lines(
            "## 🃏 Crazy Eights",
            say("Match the suit or the number, and be first to run out of cards. Eights are wild!"),
        ),
        row(
            button(say("Play"), ButtonId("quick"), ButtonStyle.success) if has_company else None,
            button(say("Play the bot"), ButtonId("solo"), ButtonStyle.primary),
        ),
        lines(*tournaments),
        row(*alone),
        *rows(list(filter(None, more)), 2),  # three would wrap on a phone
        small(say("Or just type `/eights play`")),
        accent=GREEN,
    )
