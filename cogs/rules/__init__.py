"""Sets of rules: their words, their editor and saving them. `/eights help` is in cogs/help."""

from cogs.rules.command_options import PACE_CHOICES as PACE_CHOICES
from cogs.rules.command_options import PACE_HELP as PACE_HELP
from cogs.rules.command_options import TARGET_HELP as TARGET_HELP
from cogs.rules.command_options import Target as Target
from cogs.rules.command_options import autocomplete_rules as autocomplete_rules
from cogs.rules.editor import PAGES as PAGES
from cogs.rules.editor import SEATS_PAGE as SEATS_PAGE
from cogs.rules.editor import SERVER_DEFAULTS as SERVER_DEFAULTS
from cogs.rules.editor import editor_page as editor_page
from cogs.rules.editor import editor_summary as editor_summary
from cogs.rules.editor import editor_tabs as editor_tabs
from cogs.rules.editor import page_asked_for as page_asked_for
from cogs.rules.editor import page_with as page_with
from cogs.rules.how_to_play import how_to_play_screen as how_to_play_screen
from cogs.rules.how_to_play import save_button as save_button
from cogs.rules.option_words import PACE_WORDS as PACE_WORDS
from cogs.rules.option_words import clock_words as clock_words
from cogs.rules.option_words import in_words as in_words
from cogs.rules.rulebook import Rulebook as Rulebook
from cogs.rules.summary import game_in_full as game_in_full
from cogs.rules.summary import game_title as game_title
