"""`/eights hand` and `/eights games`: finding a person's games."""

from cogs.my_games.lookup import games_here
from cogs.my_games.screens import which_table

__all__ = ["games_here", "which_table"]
