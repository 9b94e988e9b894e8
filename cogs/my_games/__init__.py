"""`/eights hand` and `/eights games`: finding a person's games."""

from cogs.my_games.lookup import games_here as games_here
from cogs.my_games.screens import which_table as which_table
