"""What one game does to its players' ratings, before any limit. See docs/boards.md."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 10


# Beta is the luck in one game. In Crazy Eights that dwarfs the differences between players.
_MODEL = PlackettLuce(mu=1000, sigma=150, beta=450, tau=2)


class Rating(NamedTuple):
    """Players see mu alone. Taking off some sigma would reward whoever plays most."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    since: int = 0  # the day of the first of them


def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    teams = [[_MODEL.rating(mu=one.mu, sigma=one.sigma)] for one in ratings]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [
        old._replace(mu=new.mu, sigma=new.sigma, games=old.games + 1)
        for old, [new] in zip(ratings, rated, strict=True)
    ]


def rate_leaver(leaver: Rating, others: Sequence[Rating]) -> Rating:
    """Last alone, with the rest in the order that costs most, so staying is never worse."""
    table = [*sorted(others, reverse=True), leaver]
    return rate(table, range(len(table)))[-1]
