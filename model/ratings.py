"""What one game does to its players' ratings. docs/figures.md shows how well they work."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from model.results import Verdict

RATED_GAMES_A_DAY = 3  # among the same people
PROVISIONAL_GAMES = 10

# Beta is the luck in one game. In Crazy Eights that dwarfs the differences between players.
_MODEL = PlackettLuce(mu=1000, sigma=150, beta=450, tau=2)


class Rating(NamedTuple):
    """Players see mu alone. Taking off some sigma would reward whoever plays most."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0


class RatingChange(NamedTuple):
    seat: int
    before: float
    after: float
    games: int


class Finisher(NamedTuple):
    rating: Rating
    place: int
    verdict: Verdict


def rate(people: Sequence[Finisher]) -> list[Rating | None]:
    """Each person's new rating, or None where the game leaves theirs alone."""
    lost = [person.verdict == "loss" for person in people]
    decided = all(person.verdict in ("win", "loss") for person in people)
    ranks = [
        float(person.place if decided else loss) for person, loss in zip(people, lost, strict=True)
    ]
    teams = [[_MODEL.rating(mu=person.rating.mu, sigma=person.rating.sigma)] for person in people]
    ratings: list[Rating | None] = []
    for person, loss, [new] in zip(people, lost, _MODEL.rate(teams, ranks=ranks), strict=True):
        old = person.rating
        if decided:
            ratings.append(Rating(new.mu, new.sigma, old.games + 1))
        else:
            # Walking out of a game that nobody won costs rating, and earns nobody any.
            ratings.append(old._replace(mu=min(old.mu, new.mu)) if loss else None)
    return ratings
