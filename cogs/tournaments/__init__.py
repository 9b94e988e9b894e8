"""`/eights tournament`: the sign-up, the rounds and the podium."""

from cogs.tournaments.loaders import AnyTournament as AnyTournament
from cogs.tournaments.notices import tournament_label as tournament_label
from cogs.tournaments.screens import tournament_stage as tournament_stage
