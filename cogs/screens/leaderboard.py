"""A page of a server's standings."""

from itertools import groupby
from typing import get_args

from discord import ButtonStyle

from cogs.screens.ids import Press
from cogs.screens.names import escaped_names
from cogs.screens.parts import (
    GOLD,
    Button,
    Screen,
    button,
    divider,
    dotted,
    lines,
    row,
    rows,
    small,
)
from cogs.screens.words import counted, from_now, placed, rating_words, signed
from model.boards import (
    BOARDS_WITH_PERIODS,
    DAILY_DEALS,
    DAYS_COUNTED,
    FIRST_PLACE_POINTS,
    Board,
    BoardPage,
    Standing,
)
from model.periods import Period
from model.ratings import PROVISIONAL_GAMES
from model.table import Person

PERIOD_WORDS: dict[Period, str] = {
    "all": "All time",
    "month": "This month",
    "week": "This week",
    "today": "Today",
}
YESTERDAY, _EVER = "yesterday", "ever"
# What the daily's period means in a button's id. On released buttons, "all" leads to today.
DAILY_PERIODS: dict[str, Period] = {"all": "today", YESTERDAY: "today", _EVER: "all"}

_TITLES: dict[Board, str] = {
    "rating": "Ratings",
    "wins": "Most wins",
    "points": "Most points",
    "house": "Against the house",
}
_DAILY_TITLES = {
    "today": "Today's daily",
    YESTERDAY: "Yesterday's daily",
    "week": "This week's dailies",
    "month": "This month's dailies",
    _EVER: "Best dailies of all time",
}
_DAILY_TABS = {
    "today": "Today",
    YESTERDAY: "Yesterday",
    "week": "Week",
    "month": "Month",
    _EVER: "All",
}
# Buttons in different rows may lead to one page, and their ids must still differ.
_BOARDS, _PERIODS, _PAGES = range(3)

_WAYS_ON = {
    "house": "finish a game from `/eights challenge`",
    "daily": "play today's deals with `/eights daily`",
}
_LEGENDS = {
    "rating": f"A ? is provisional, until {PROVISIONAL_GAMES} rated games",
    "house": "🔥 is the best streak of wins",
}
_WITH_PEOPLE = "finish a game with other people, from `/eights start`"


def leaderboard_screen(page: BoardPage, caller: Person, *, yesterday: bool = False) -> Screen:
    listed = [*page.standings, *page.own]
    names = names_by_id([*(one.person for one in listed), caller])
    way_on = _WAYS_ON.get(page.board, _WITH_PEOPLE)
    elsewhere = [own for own in page.own if own not in page.standings]
    if yesterday:
        own = (
            standing_lines(page, elsewhere, names) if page.standings else "Nobody played yesterday."
        )
    elif page.caller_is_hidden:  # no game would get them on, and the channel need not know why
        own = "" if page.standings else "Nobody is here yet."
    elif not page.standings:
        own = f"Nobody is here yet. To get on, {way_on}."
    elif not page.own:
        own = small(f"{names[caller.user_id]}: to get on, {way_on}.")
    else:
        own = standing_lines(page, elsewhere, names)
    is_daily = page.board == "daily"
    # The daily opens on today, which is no reason for the other boards to.
    carried = "all" if is_daily and page.period == "today" else page.period
    tabs = [
        _tab(board.capitalize(), f"{board}.0.{carried}", _BOARDS, chosen=board == page.board)
        for board in get_args(Board)
    ]
    when: str = page.period
    if is_daily:
        when = YESTERDAY if yesterday else _EVER if page.period == "all" else page.period
        title, offered = _DAILY_TITLES[when], _DAILY_TABS
    else:
        period = PERIOD_WORDS[page.period].lower() if page.period != "all" else None
        title = dotted(_TITLES[page.board], period)
        offered = {one: one.capitalize() for one in PERIOD_WORDS}
    periods = [
        _tab(label, f"{page.board}.0.{one}", _PERIODS, chosen=one == when)
        for one, label in offered.items()
    ]
    return Screen(
        f"### 🏆 {title}",
        standing_lines(page, page.standings, names),
        divider() if elsewhere else None,
        own,
        small(_small_print(page), _daily_ranking(page), None if yesterday else _turnover(page)),
        row(_turn_page(page, when, -1, "Previous"), _turn_page(page, when, 1, "Next")),
        *rows(tabs),
        row(*periods) if page.board in BOARDS_WITH_PERIODS and not is_daily else None,
        *(rows([*periods, button("My last run", Press("run"))]) if is_daily else ()),
        accent=GOLD,
    )


def names_by_id(people: list[Person]) -> dict[int, str]:
    """Someone who is given twice goes by the later name."""
    each = {person.user_id: person for person in people}
    return dict(zip(each, escaped_names(*each.values()), strict=True))


def _daily_ranking(page: BoardPage) -> str | None:
    if page.board != "daily" or page.period == "today":
        return None
    if page.period == "all":
        return "Each player's best finished daily."
    first, second, days = FIRST_PLACE_POINTS, FIRST_PLACE_POINTS - 1, DAYS_COUNTED[page.period]
    return (
        f"A finished daily earns {first} points for first place, {second} for second, and so on, "
        f"and always at least 1. Only your best {days} days count."
    )


def _small_print(page: BoardPage) -> str:
    return dotted(
        f"Season {page.season}" if page.season > 1 and page.board != "daily" else None,
        f"Page {page.page + 1} of {page.pages}" if page.pages > 1 else None,
        _LEGENDS.get(page.board) if page.standings else None,
    )


def _turnover(page: BoardPage) -> str | None:
    midnight = f"<t:{page.day_ends_at:.0f}:t> ({from_now(page.day_ends_at)})"
    if page.board == "daily":
        return f"New deals come at {midnight}"
    if page.period == "today":
        return f"Starts afresh at {midnight}"
    return None if page.period == "all" else f"Days are in `{page.time_zone}` time"


def _tab(label: str, argument: str, group: int, *, chosen: bool) -> Button:
    press = Press("board", step=group, argument=argument)
    return button(label, press, ButtonStyle.primary if chosen else ButtonStyle.secondary)


def _turn_page(page: BoardPage, when: str, by: int, label: str) -> Button | None:
    number = page.page + by
    press = Press("board", step=_PAGES, argument=f"{page.board}.{number}.{when}")
    return button(label, press) if 0 <= number < page.pages else None


def standing_lines(page: BoardPage, standings: list[Standing], names: dict[int, str]) -> str:
    return lines(
        *(
            lines(
                level and f"**{level.capitalize()}**",
                *(_line(page, one, names[one.person.user_id]) for one in some),
            )
            for level, some in groupby(standings, lambda standing: standing.division)
        )
    )


def _line(page: BoardPage, standing: Standing, name: str) -> str:
    figures, medal = standing.figures, True
    if page.board == "daily" and page.period != "today":
        score = (
            signed(figures["margin"]) if page.period == "all" else counted(figures["points"], "pt")
        )
        rest: list[str | None] = [counted(figures["days"], "day")]
    elif page.board == "daily":
        medal, score = figures["finished"] == DAILY_DEALS, signed(figures["margin"])
        streak = f"🔥 {figures['streak']}" if figures["streak"] > 1 else None
        rest = [streak if medal else f"{figures['finished']} of {DAILY_DEALS} deals"]
    elif page.board == "rating":
        score = rating_words(figures["rating"], figures["games"])
        rest = [f"{figures['games']:,} rated"]
    else:
        wins, points = counted(figures["wins"], "win"), counted(figures["points"], "pt")
        medal = figures["points" if page.board == "points" else "wins"] > 0
        score, other = (points, wins) if page.board == "points" else (wins, points)
        if page.board == "house":
            other = f"🔥 {figures['best_streak']}" if figures["best_streak"] else ""
        rest = [counted(figures["games"], "game"), other]
    name = f"__{name}__" if standing in page.own else name
    return dotted(f"{placed(standing.place, medal=medal)} {name}", f"**{score}**", *rest)
