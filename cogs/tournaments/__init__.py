"""`/eights tournament`: the sign-up, the rounds and the podium."""

from cogs.tournaments.listing import open_to as open_to
from cogs.tournaments.listing import tournament_line as tournament_line
from cogs.tournaments.loaders import AnyTournament as AnyTournament
from cogs.tournaments.notices import tournament_label as tournament_label
from cogs.tournaments.notices import usual_series_name as usual_series_name
from cogs.tournaments.planning import name_meant as name_meant
from cogs.tournaments.planning import size_and_turns as size_and_turns
from cogs.tournaments.screens import tournament_stage as tournament_stage
from cogs.tournaments.starts import start_meant as start_meant
