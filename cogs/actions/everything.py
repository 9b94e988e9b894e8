"""The actions together, for the two cogs that lead to them."""

from typing import NamedTuple

from cogs.actions.coach import Coach
from cogs.actions.company import Company
from cogs.actions.daily import Daily
from cogs.actions.finding import Finding
from cogs.actions.gathering import Gathering
from cogs.actions.leaving import Leaving
from cogs.actions.moderation import Moderation
from cogs.actions.opening import Opening
from cogs.actions.options import Options
from cogs.actions.playing import Playing
from cogs.actions.preferences import Preferring
from cogs.actions.privacy import Privacy
from cogs.actions.puzzle import Puzzles
from cogs.actions.rulebook import Rulebook
from cogs.actions.standings import Standings
from cogs.actions.tournament import Organising


class Actions(NamedTuple):
    opening: Opening
    gathering: Gathering
    options: Options
    rulebook: Rulebook
    playing: Playing
    finding: Finding
    leaving: Leaving
    coach: Coach
    daily: Daily
    standings: Standings
    privacy: Privacy
    company: Company
    moderation: Moderation
    organising: Organising
    preferring: Preferring
    puzzles: Puzzles
