"""What the two teams are called. Their marks differ in shape as well as in colour."""

from cogs.common.i18n import phrase_as

TEAM_MARKS = ("🔷", "🟠")
_NAMES = (phrase_as("name of a team", "Team Blue"), phrase_as("name of a team", "Team Orange"))


def team_name(team: int) -> str:
    return _NAMES[team]()


def marked_team_name(team: int) -> str:
    return f"{TEAM_MARKS[team]} {team_name(team)}"
