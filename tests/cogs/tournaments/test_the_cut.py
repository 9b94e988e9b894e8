import pytest

from cogs.tournaments.screens import tournament_screen
from engine.table.config import TableConfig
from engine.table.table import Person
from engine.tournament.tournament import Entrant, Pairing, Tournament


def before_the_final(*games):
    """What its message says. Two go through, and p0 has won the most points."""
    entrants = tuple(Entrant(Person(number + 1, f"p{number}")) for number in range(8))
    pairings = tuple(Pairing(1, 1, seats, points=won) for seats, won in games)
    tournament = Tournament(1, 1, entrants[0].person, TableConfig(), 1, 2, False, 30)._replace(
        id=1, phase="break", round=1, deadline=1, entrants=entrants, pairings=pairings
    )
    parts = tournament_screen(tournament).walk_children()
    return "\n".join(getattr(part, "content", "") for part in parts)


LEADER = [((0, 7), (12, 0))] * 2


@pytest.mark.parametrize(
    ("games", "ahead", "behind", "why"),
    [
        ([((1, 3), (6, 6)), ((1, 4), (6, 6)), ((2, 5), (12, 0))], "p2", "p1", "more games won"),
        (
            [((1, 3), (12, 0)), ((2, 4), (12, 0)), ((4, 5), (6, 6))],
            "p2",
            "p1",
            "stronger opponents",
        ),
        ([((1, 3), (12, 0)), ((2, 4), (12, 0))], "p1", "p2", "entered first"),
    ],
)
def test_a_tie_for_the_last_seat_in_the_final_shows_what_broke_it(games, ahead, behind, why):
    shown = before_the_final(*LEADER, *games)
    assert f"{ahead} takes the last seat in the final from {behind}" in shown
    assert f"tie-break: {why}" in shown


def test_a_cut_by_points_shows_no_tie_break():
    shown = before_the_final(*LEADER, ((1, 2), (12, 0)))
    assert shown.count("finalist") == 2 and "tie-break" not in shown
