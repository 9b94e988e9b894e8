"""What a server's recap channel is told: yesterday's daily winners, and the week's."""

from discord import ButtonStyle

from cogs.common.i18n import phrase, say
from cogs.common.ids import ButtonId
from cogs.common.ui.parts import GOLD, Screen, button, lines, row
from cogs.common.ui.words import full_date
from cogs.leaderboards import names_by_id, standing_lines
from engine.periods import first_day_of
from engine.standings.boards import BoardPage
from engine.standings.recaps import Recap, leaders

_HEADINGS = {
    "daily": phrase("### Daily"),
    "wins": phrase("### Most wins"),
    "house": phrase("### Against the bot"),
}


def recap_screen(recap: Recap, pages: list[BoardPage], *, has_daily: bool) -> Screen:
    names = names_by_id([one.person for page in pages for one in leaders(page)])
    if recap.kind == "daily":
        title = say("### 🏆 Daily winners · {date}", date=full_date(recap.last_day))
    else:
        title = say(
            "## 🏆 Top players · week of {date}",
            date=full_date(first_day_of("week", recap.last_day)),
        )
    return Screen(
        title,
        *(
            lines(
                _HEADINGS[page.board]() if recap.kind == "weekly" else None,
                standing_lines(page, leaders(page), names),
            )
            for page in pages
            if leaders(page)
        ),
        row(
            button(say("Play today's daily"), ButtonId("daily"), ButtonStyle.primary),
            button(say("This week"), ButtonId("board", argument="daily.0.week")),
        )
        if has_daily
        else None,
        accent=GOLD,
    ).cut_to_fit()
