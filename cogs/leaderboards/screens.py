"""A page of a server's standings."""

from itertools import groupby

from discord import ui

from cogs.common.i18n import Phrase, phrase, phrase_as, say, say_n
from cogs.common.ids import ButtonId
from cogs.common.ui.names import escaped_names
from cogs.common.ui.parts import GOLD, Screen, button, dotted, lines, row, rows, small, tab
from cogs.common.ui.words import (
    capital,
    deals_done,
    headed,
    level_word,
    placed,
    point_count,
    provisional_note,
    rating_words,
    sentences,
    signed,
    time_and_countdown,
)
from engine.periods import Period
from engine.standings.boards import (
    BOARDS_WITH_PERIODS,
    DAILY_DEALS,
    DAYS_COUNTED,
    FIRST_PLACE_POINTS,
    Board,
    BoardPage,
    Standing,
)
from engine.standings.ratings import PROVISIONAL_GAMES
from engine.table.table import Person

PERIOD_WORDS: dict[Period, Phrase] = {
    "all": phrase("all time"),
    "month": phrase("this month"),
    "week": phrase("this week"),
    "today": phrase("today"),
}
YESTERDAY, _EVER = "yesterday", "ever"
# What the daily's period means in a button's id. On released buttons, "all" leads to today.
DAILY_PERIODS: dict[str, Period] = {"all": "today", YESTERDAY: "today", _EVER: "all"}

BOARD_WORDS: dict[Board, Phrase] = {
    "rating": phrase_as("board", "Rating"),
    "wins": phrase_as("board", "Wins"),
    "points": phrase_as("board", "Points"),
    "house": phrase_as("board", "Bot"),
    "daily": phrase_as("board", "Daily"),
}
_TITLES: dict[Board, Phrase] = {
    "rating": phrase("Ratings"),
    "wins": phrase("Most wins"),
    "points": phrase("Most points"),
    "house": phrase("Against the bot"),
}
_DAILY_TITLES = {
    "today": phrase("Today's daily"),
    YESTERDAY: phrase("Yesterday's daily"),
    "week": phrase("This week's dailies"),
    "month": phrase("This month's dailies"),
    _EVER: phrase("Best dailies of all time"),
}
_PERIOD_TABS = {
    "today": phrase("Today"),
    YESTERDAY: phrase("Yesterday"),
    "week": phrase("Week"),
    "month": phrase("Month"),
    _EVER: phrase("All"),
    "all": phrase("All"),
}
# Buttons in different rows may lead to one page, and their ids must still differ.
_BOARDS, _PERIODS, _PAGES = range(3)

_HOW_TO_JOIN = {
    "points": phrase("Win points from friends in a scored game to get on the leaderboard!"),
    "house": phrase("Take on the bot with `/eights challenge` to get on the leaderboard!"),
    "daily": phrase("Play `/eights daily` to get on the leaderboard!"),
}
_WITH_PEOPLE = phrase("Finish a game with a friend to get on the leaderboard! Try `/eights play`.")


def leaderboard_screen(
    page: BoardPage, caller: Person, *, yesterday: bool = False, has_daily: bool = True
) -> Screen:
    names = names_by_id([*(one.person for one in (*page.standings, *page.own)), caller])
    how_to_join = _HOW_TO_JOIN.get(page.board, _WITH_PEOPLE)()
    elsewhere = [own for own in page.own if own not in page.standings]
    if yesterday and not page.standings:
        own = say("Nobody played yesterday.")
    elif yesterday:
        own = standing_lines(page, elsewhere, names)
    elif page.caller_is_hidden:  # no game would get them on, and the channel need not know why
        own = "" if page.standings else say("No results yet.")
    elif not page.standings:
        own = sentences(say("No results yet."), how_to_join)
    elif not page.own:
        own = small(headed(names[caller.user_id], how_to_join))
    else:
        own = standing_lines(page, elsewhere, names)
    is_daily = page.board == "daily"
    # The daily opens on today, which is no reason for the other boards to.
    carried = "all" if is_daily and page.period == "today" else page.period
    tabs = [
        tab(label(), _page_id(_BOARDS, board, carried), chosen=board == page.board)
        for board, label in BOARD_WORDS.items()
        if has_daily or board != "daily"
    ]
    when: str = page.period
    if is_daily:
        when = YESTERDAY if yesterday else _EVER if page.period == "all" else page.period
        title, offered = _DAILY_TITLES[when](), list(_DAILY_TITLES)
    else:
        period = PERIOD_WORDS[page.period]() if page.period != "all" else None
        title = dotted(_TITLES[page.board](), period)
        offered = list(PERIOD_WORDS)
    periods = [
        tab(_PERIOD_TABS[one](), _page_id(_PERIODS, page.board, one), chosen=one == when)
        for one in offered
    ]
    turns = [
        button(label, _page_id(_PAGES, page.board, when, number))
        for label, number in ((say("Previous"), page.page - 1), (say("Next"), page.page + 1))
        if 0 <= number < page.pages
    ]
    last_run = [button(say("My last daily"), ButtonId("run"))] if has_daily else []
    return Screen(
        f"### 🏆 {title}",
        standing_lines(page, page.standings, names),
        ui.Separator() if elsewhere else None,
        own,
        small(_small_print(page), _daily_ranking(page), None if yesterday else _reset_note(page)),
        row(*turns),
        *rows(tabs),
        row(*periods) if page.board in BOARDS_WITH_PERIODS and not is_daily else None,
        *(rows([*periods, *last_run]) if is_daily else ()),
        accent=GOLD,
    )


def names_by_id(people: list[Person]) -> dict[int, str]:
    """Someone who is given twice goes by the later name."""
    each = {person.user_id: person for person in people}
    return dict(zip(each, escaped_names(*each.values()), strict=True))


def _daily_ranking(page: BoardPage) -> str | None:
    if page.board != "daily" or page.period == "today" or not page.standings:
        return None
    if page.period == "all":
        return say("Ranked by each player's best finished daily.")
    first, second, days = FIRST_PLACE_POINTS, FIRST_PLACE_POINTS - 1, DAYS_COUNTED[page.period]
    return sentences(
        say(
            "Finish a daily to earn points: {first} for first place, {second} for second, and so "
            "on down to 1.",
            first=first,
            second=second,
        ),
        say_n("Your best {count} day counts.", "Your best {count} days count.", days),
    )


def _small_print(page: BoardPage) -> str:
    return dotted(
        say("Season {season}", season=page.season)
        if page.season > 1 and page.board != "daily"
        else None,
        say("Page {page} of {pages}", page=page.page + 1, pages=page.pages)
        if page.pages > 1
        else None,
        _legend(page),
    )


def _legend(page: BoardPage) -> str | None:
    """Explains a mark only if some line on this page has it."""
    shown = [one.figures for one in (*page.standings, *page.own)]
    if page.board == "rating" and any(one["games"] < PROVISIONAL_GAMES for one in shown):
        return provisional_note()
    if page.board == "house" and any(one["best_streak"] for one in shown):
        return say("🔥 Best win streak")
    return None


def _reset_note(page: BoardPage) -> str | None:
    time = time_and_countdown(page.day_ends_at)
    if page.board == "daily":
        return say("Next daily at {time}", time=time)
    if page.period == "today":
        return say("Resets at {time}", time=time)
    if page.period == "all":
        return None
    return say("Time zone: `{time_zone}`", time_zone=page.time_zone)


def _page_id(group: int, board: Board, when: str, number: int = 0) -> ButtonId:
    return ButtonId("board", step=group, argument=f"{board}.{number}.{when}")


def standing_lines(page: BoardPage, standings: list[Standing], names: dict[int, str]) -> str:
    entries = []
    for level, some in groupby(standings, lambda standing: standing.division):
        if level:
            entries.append(f"**{capital(level_word(level))}**")
        entries += [_line(page, one, names[one.person.user_id]) for one in some]
    return lines(*entries)


def _line(page: BoardPage, standing: Standing, name: str) -> str:
    figures, medal, is_placed = standing.figures, True, True
    if page.board == "daily" and page.period != "today":
        score = (
            signed(figures["margin"]) if page.period == "all" else point_count(figures["points"])
        )
        rest: list[str | None] = [say_n("{count} day", "{count} days", figures["days"])]
    elif page.board == "daily":
        medal, score = figures["finished"] == DAILY_DEALS, signed(figures["margin"])
        streak = f"🔥 {figures['streak']}" if figures["streak"] > 1 else None
        rest = [streak if medal else deals_done(figures["finished"])]
    elif page.board == "rating":
        score = rating_words(figures["rating"], figures["games"])
        rest = [say_n("{count} rated game", "{count} rated games", figures["games"])]
    else:
        wins = say_n("{count} win", "{count} wins", figures["wins"])
        points = point_count(figures["points"])
        is_placed = page.board == "points" or figures["wins"] > 0
        score, other = (points, wins) if page.board == "points" else (wins, points)
        if page.board == "house":
            other = f"🔥 {figures['best_streak']}" if figures["best_streak"] else ""
        rest = [say_n("{count} game", "{count} games", figures["games"]), other]
    name = f"__{name}__" if standing in page.own else name
    place = placed(standing.place, medal=medal) if is_placed else "▫️"
    return dotted(f"{place} {name}", f"**{score}**", *rest)
