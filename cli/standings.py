"""What a match's games add up to: win rates with their intervals, and the time per move."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from cli.match import GameResult, Player
from cli.percentiles import percentile

_Z_95 = NormalDist().inv_cdf(0.975)


class Standing(NamedTuple):
    name: str
    wins: float  # a win shared by k sides counts 1/k to each; partners each have their team's
    win_rate: float  # of all games, drawn ones included
    interval: tuple[float, float]
    moves: int
    median_ms: float | None  # None if the player never had a move to choose
    p99_ms: float | None


class TeamStanding(NamedTuple):
    name: str
    wins: float
    win_rate: float
    interval: tuple[float, float]


class Standings(NamedTuple):
    games: int
    shared: int
    drawn: int
    players: tuple[Standing, ...]


def tally(players: Sequence[Player], results: Iterable[GameResult]) -> Standings:
    """Add up the results, of which there must be at least one."""
    games = shared = drawn = 0
    wins = [Fraction(0)] * len(players)
    move_times = [Counter[int]() for _ in players]
    for result in results:
        games += 1
        shared += len(result.winners) > result.team_size
        drawn += not result.winners
        for winner in result.winners:
            wins[winner] += Fraction(result.team_size, len(result.winners))
        for total, times in zip(move_times, result.move_times, strict=True):
            total.update(times)
    standings = tuple(
        Standing(
            name=player.name,
            wins=float(won),
            win_rate=float(won / games),
            interval=wilson_interval(float(won), games),
            moves=times.total(),
            median_ms=_percentile_ms(times, 50),
            p99_ms=_percentile_ms(times, 99),
        )
        for player, won, times in zip(players, wins, move_times, strict=True)
    )
    return Standings(games, shared, drawn, standings)


def by_team(standings: Standings) -> list[TeamStanding]:
    """For a match in teams: the first, third and so on of its players, and then the others."""
    return [
        TeamStanding(
            " + ".join(one.name for one in standings.players[team::2]),
            first.wins,
            first.win_rate,
            first.interval,
        )
        for team, first in enumerate(standings.players[:2])
    ]


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """The 95% score interval, which holds even for few games and for rates near 0 or 1."""
    centre = wins + _Z_95**2 / 2
    margin = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def _percentile_ms(times: Counter[int], percent: int) -> float | None:
    return percentile(times, percent) / 1e6 if times else None
