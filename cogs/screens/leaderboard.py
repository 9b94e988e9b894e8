"""A page of a server's standings."""

from itertools import groupby

from discord import ButtonStyle

from cogs.screens.ids import Press
from cogs.screens.parts import GOLD, Button, Screen, button, dotted, lines, row, small
from cogs.screens.words import counted, escaped_name, placed
from storage.boards import Board, BoardPage, Standing

_TITLES: dict[Board, str] = {
    "wins": "Most wins",
    "points": "Most points",
    "house": "Against the house",
}


def leaderboard_screen(page: BoardPage) -> Screen:
    tabs = [
        button(
            board.capitalize(),
            Press("board", argument=board),
            ButtonStyle.primary if board == page.board else ButtonStyle.secondary,
        )
        for board in _TITLES
    ]
    return Screen(
        f"### 🏆 {_TITLES[page.board]}",
        _standings(page) or _how_to_get_on(page.board),
        row(*tabs),
        row(_turn_page(page, -1, "Previous"), _turn_page(page, 1, "Next")),
        small(f"Page {page.page + 1} of {page.pages}") if page.pages > 1 else None,
        accent=GOLD,
    )


def _turn_page(page: BoardPage, by: int, label: str) -> Button | None:
    number = page.page + by
    exists = 0 <= number < page.pages
    return button(label, Press("board", argument=f"{page.board}.{number}")) if exists else None


def _standings(page: BoardPage) -> str:
    return lines(
        *(
            lines(level and f"**{level.capitalize()}**", *(_line(page, one) for one in standings))
            for level, standings in groupby(page.standings, lambda standing: standing.level)
        )
    )


def _line(page: BoardPage, standing: Standing) -> str:
    wins, points = counted(standing.wins, "win"), counted(standing.points, "pt")
    ranked_by, other = (points, wins) if page.board == "points" else (wins, points)
    earned = standing.points if page.board == "points" else standing.wins
    return dotted(
        f"{placed(standing.place, medal=bool(earned))} {escaped_name(standing.name)}",
        f"**{ranked_by}**",
        counted(standing.games, "game"),
        other,
    )


def _how_to_get_on(board: Board) -> str:
    if board == "house":
        return "Nobody is here yet. Finish a game from `/eights challenge` to be the first."
    return "Nobody is here yet. Finish a game with other people, from `/eights start`, to get on."
