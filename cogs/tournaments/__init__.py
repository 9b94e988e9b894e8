"""`/eights tournament`: the sign-up, the rounds and the podium."""

from cogs.tournaments.notices import tournament_label
from cogs.tournaments.pressed import PressedTournament
from cogs.tournaments.screens import tournament_stage

__all__ = ["PressedTournament", "tournament_label", "tournament_stage"]
