"""Games with people on any server or in any DM, who know each other only by aliases."""

from cogs.strangers.searches import Searches as Searches
