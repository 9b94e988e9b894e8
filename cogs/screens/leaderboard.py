"""A page of a server's standings."""

from itertools import groupby
from typing import get_args

from discord import ButtonStyle

from cogs.screens.ids import Press
from cogs.screens.names import distinct_names, escaped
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
from model.boards import BOARDS_WITH_PERIODS, DAILY_DEALS, Board, BoardPage, Standing
from model.periods import Period
from model.ratings import PROVISIONAL_GAMES
from model.table import Person

PERIOD_WORDS: dict[Period, str] = {
    "all": "All time",
    "month": "This month",
    "week": "This week",
    "today": "Today",
}
YESTERDAY = "yesterday"  # in a button's id, in place of the daily's period

_TITLES: dict[Board, str] = {
    "rating": "Ratings",
    "wins": "Most wins",
    "points": "Most points",
    "house": "Against the house",
    "daily": "Today's daily",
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
    people = [caller, *(one.person for one in listed if one.person.user_id != caller.user_id)]
    plain = distinct_names(people)
    names = {person.user_id: escaped(name) for person, name in zip(people, plain, strict=True)}
    way_on = _WAYS_ON.get(page.board, _WITH_PEOPLE)
    elsewhere = [own for own in page.own if own not in page.standings]
    if yesterday:
        own = _standings(page, elsewhere, names) if page.standings else "Nobody played yesterday."
    elif page.caller_is_hidden:  # no game would get them on, and the channel need not know why
        own = "" if page.standings else "Nobody is here yet."
    elif not page.standings:
        own = f"Nobody is here yet. To get on, {way_on}."
    elif not page.own:
        own = small(f"{names[caller.user_id]}: to get on, {way_on}.")
    else:
        own = _standings(page, elsewhere, names)
    tabs = [
        _tab(board.capitalize(), board, page.period, page, _BOARDS) for board in get_args(Board)
    ]
    periods = [_tab(one.capitalize(), page.board, one, page, _PERIODS) for one in PERIOD_WORDS]
    period = PERIOD_WORDS[page.period].lower() if page.period != "all" else None
    title = "Yesterday's daily" if yesterday else dotted(_TITLES[page.board], period)
    when = YESTERDAY if yesterday else page.period
    other_day = button(
        "Today" if yesterday else "Yesterday",
        Press("board", step=_PERIODS, argument=f"daily.0.{'all' if yesterday else YESTERDAY}"),
    )
    return Screen(
        f"### 🏆 {title}",
        _standings(page, page.standings, names),
        divider() if elsewhere else None,
        own,
        small(_small_print(page), None if yesterday else _turnover(page)),
        row(_turn_page(page, when, -1, "Previous"), _turn_page(page, when, 1, "Next")),
        *rows(tabs),
        row(*periods) if page.board in BOARDS_WITH_PERIODS else None,
        row(other_day, button("My last run", Press("run"))) if page.board == "daily" else None,
        accent=GOLD,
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


def _tab(label: str, board: Board, period: Period, page: BoardPage, group: int) -> Button:
    chosen = (board, period) == (page.board, page.period)
    press = Press("board", step=group, argument=f"{board}.0.{period}")
    return button(label, press, ButtonStyle.primary if chosen else ButtonStyle.secondary)


def _turn_page(page: BoardPage, when: str, by: int, label: str) -> Button | None:
    number = page.page + by
    press = Press("board", step=_PAGES, argument=f"{page.board}.{number}.{when}")
    return button(label, press) if 0 <= number < page.pages else None


def _standings(page: BoardPage, standings: list[Standing], names: dict[int, str]) -> str:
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
    if page.board == "daily":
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
