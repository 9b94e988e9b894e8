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


# A bot's level counts towards its team's strength. These give about the odds that teams of bots
# have against each other in `party`, and take `normal` for an average player.
BOT_RATINGS = {
    "easy": Rating(820, sigma=1),
    "normal": Rating(1000, sigma=1),
    "expert": Rating(1110, sigma=1),
}


def rate(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    teams = [[_MODEL.rating(mu=one.mu, sigma=one.sigma)] for one in ratings]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [
        old._replace(mu=new.mu, sigma=new.sigma, games=old.games + 1)
        for old, [new] in zip(ratings, rated, strict=True)
    ]


def rate_in_a_team(
    player: Rating, partners: Sequence[Rating], opponents: Sequence[Rating], *, won: bool
) -> Rating:
    """A team is as strong as the sum of its ratings, so both must list every seat, bots too."""
    teams = [
        [_MODEL.rating(mu=one.mu, sigma=one.sigma) for one in team]
        for team in ([player, *partners], opponents)
    ]
    new = _MODEL.rate(teams, ranks=[1.0, 2.0] if won else [2.0, 1.0])[0][0]
    return player._replace(mu=new.mu, sigma=new.sigma, games=player.games + 1)


def rate_leaver(leaver: Rating, others: Sequence[Rating]) -> Rating:
    """Last alone, with the rest in the order that costs most, so staying is never worse."""
    table = [*sorted(others, reverse=True), leaver]
    return rate(table, range(len(table)))[-1]
