"""Sets of rules: their words, their editor and saving them. `/eights rules` is in cogs/help."""

from cogs.rules.command_options import (
    PACE_CHOICES,
    PACE_HELP,
    TARGET_HELP,
    Target,
    autocomplete_rules,
)
from cogs.rules.editor import (
    PAGES,
    SEATS_PAGE,
    SERVER_DEFAULTS,
    editor_page,
    editor_summary,
    editor_tabs,
    page_asked_for,
    page_with,
)
from cogs.rules.how_to_play import how_to_play, save_button
from cogs.rules.option_words import PACE_WORDS, clock_words, in_words
from cogs.rules.rulebook import Rulebook
from cogs.rules.summary import game_in_full, game_title

__all__ = [
    "PACE_CHOICES",
    "PACE_HELP",
    "PACE_WORDS",
    "PAGES",
    "SEATS_PAGE",
    "SERVER_DEFAULTS",
    "TARGET_HELP",
    "Rulebook",
    "Target",
    "autocomplete_rules",
    "clock_words",
    "editor_page",
    "editor_summary",
    "editor_tabs",
    "game_in_full",
    "game_title",
    "how_to_play",
    "in_words",
    "page_asked_for",
    "page_with",
    "save_button",
]
