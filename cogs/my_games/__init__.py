"""`/eights hand`: a person's cards in this channel, or the list of their games."""

from cogs.my_games.lookup import games_here as games_here
from cogs.my_games.screens import which_table as which_table
