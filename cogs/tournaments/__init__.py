"""`/eights tournament`: the sign-up, the rounds and the podium."""

from cogs.tournaments.loaders import AnyTournament
from cogs.tournaments.notices import tournament_label
from cogs.tournaments.screens import tournament_stage

__all__ = ["AnyTournament", "tournament_label", "tournament_stage"]
