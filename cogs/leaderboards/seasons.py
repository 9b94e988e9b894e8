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
            "### End season {season}?\nEvery board but the daily's is emptied, and ratings start "
            "afresh. Results are kept, and still count in `/eights stats`. This can't be undone.",
            season=season,
        ),
        row(start, button(say("Back"), ButtonId("options"))),
    )


def new_season(ended_season: int, *, just_now: bool) -> Screen:
    return Screen(
        say(
            "Season {season} has begun. Its boards are empty, and the history is kept.",
            season=ended_season + 1,
        )
        if just_now
        else say("Season {season} was over already, so nothing changed.", season=ended_season)
    )
