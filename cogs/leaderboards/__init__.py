"""`/eights leaderboard`, and starting a new season."""

from cogs.leaderboards.lookups import show_lookup
from cogs.leaderboards.screens import names_by_id, standing_lines

__all__ = ["names_by_id", "show_lookup", "standing_lines"]
