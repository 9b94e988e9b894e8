"""Rows for a spreadsheet. The headings stay in English, so that a formula can rely on them."""

import csv
import unicodedata
from collections.abc import Iterable, Sequence
from io import StringIO

from engine.standings.boards import BoardPage
from engine.table.table import FORGOTTEN, Person
from engine.tournament.tournament import Tournament, standings

Cell = str | int | None


def board_sheet(page: BoardPage) -> bytes:
    figures = list(page.standings[0].figures) if page.standings else []
    has_levels = page.board == "house"
    rows = (
        [*[one.division] * has_levels, one.place, *_names(one.person), *one.figures.values()]
        for one in page.standings
    )
    return _sheet([*["level"] * has_levels, "place", "name", "username", *figures], rows)


def tournament_sheet(tournament: Tournament) -> bytes:
    numbers = range(1, min(tournament.round, tournament.rounds) + 1)
    won = {
        (entrant, pairing.round): points
        for pairing in tournament.pairings
        for entrant, points in zip(pairing.entrants, pairing.points or (), strict=False)
    }
    rows = (
        [
            rank.place,
            *_names(tournament.entrants[rank.number].person),
            rank.points,
            rank.wins,
            *(won.get((rank.number, number)) for number in numbers),
            rank.final_points,
        ]
        for rank in standings(tournament)
    )
    rounds = [f"round_{number}" for number in numbers]
    return _sheet(["place", "name", "username", "points", "wins", *rounds, "final"], rows)


def _names(person: Person) -> tuple[str, str]:
    return ("", "") if person == FORGOTTEN else (_as_text(person.name), _as_text(person.username))


def _as_text(text: str) -> str:
    """A spreadsheet reads a cell as text if it starts with an apostrophe."""
    # One that splits on semicolons or tabs would find a new cell in the middle of a name.
    parts = " ".join(text.split()).split(";")
    return ";".join(f"'{part}" if _could_be_a_formula(part) else part for part in parts)


def _could_be_a_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))


def _sheet(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows([headings, *rows])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses a code page
