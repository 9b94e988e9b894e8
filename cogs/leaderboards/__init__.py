"""`/eights leaderboard`, and starting a new season."""

from cogs.leaderboards.lookups import show_lookup as show_lookup
from cogs.leaderboards.screens import BOARD_WORDS as BOARD_WORDS
from cogs.leaderboards.screens import names_by_id as names_by_id
from cogs.leaderboards.screens import standing_lines as standing_lines
