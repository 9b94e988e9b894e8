"""The question before a new season, and its answer."""

from discord import ButtonStyle

from cogs.common.i18n import say
from cogs.common.ids import ButtonId
from cogs.common.ui.parts import Screen, button, row


def new_season_question(season: int) -> Screen:
    label = say("Start season {season}", season=season + 1)
    start = button(label, ButtonId("season", step=season), ButtonStyle.danger)
    return Screen(
        say(
            "### End season {season}?\nThis resets ratings and every leaderboard except the "
            "daily's. Past games still count in `/eights stats`. You can't undo this.",
            season=season,
        ),
        row(start, button(say("Back"), ButtonId("options"))),
    )


def new_season(ended_season: int, *, just_now: bool) -> Screen:
    return Screen(
        say(
            "Season {season} has started! Past games still count in `/eights stats`.",
            season=ended_season + 1,
        )
        if just_now
        else say("Season {season} has already ended, so nothing changed.", season=ended_season)
    )
