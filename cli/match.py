"""Plays many games between strategies, on every core. It prints nothing."""

import hashlib
import os
import signal
from collections import Counter, deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from random import Random
from time import perf_counter_ns
from typing import NamedTuple

from engine.game import new_game
from engine.house import Strategy
from engine.record import Json, game_record
from engine.rules import Rules

_MAX_BATCH = 25
_MAX_WORKERS = 61  # ProcessPoolExecutor's limit on Windows


class Player(NamedTuple):
    name: str
    strategy: Strategy  # must pickle, and keep nothing from one game to the next


@dataclass(frozen=True, slots=True)
class Match:
    preset: str  # only a label, for the records
    rules: Rules
    players: tuple[Player, ...]
    games: int
    seed: int
    keep_records: bool = False

    @property
    def rotations(self) -> int:
        """How many times each deal is played."""
        players, seats = self.players, len(self.players)
        if not self.rules.teams:
            return seats
        # Like partners who swap seats would play the same game, and it would count twice.
        return next(by for by in range(2, seats + 1, 2) if players[by:] + players[:by] == players)


class GameResult(NamedTuple):
    """Players are counted by their place in `Match.players`, not by seat."""

    winners: tuple[int, ...]
    move_times: tuple[Counter[int], ...]  # for each player, how many moves took so many nanoseconds
    record: Json | None
    team_size: int = 1


def play_match(match: Match, workers: int | None = None) -> Generator[GameResult, None, None]:
    """Every game's result, in order. The number of workers changes only the speed."""
    match.rules.check(len(match.players))
    workers = min(workers or _cores(), match.games, _MAX_WORKERS)
    numbers = range(match.games)
    if workers <= 1:
        yield from (play_game(match, number) for number in numbers)
        return

    size = max(1, min(_MAX_BATCH, match.games // (16 * workers)))
    # Spawn is the one start method that every system has, and is safe beside a progress thread.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _exit_silently_on_interrupt)
    try:
        # Only a few batches wait at a time, so that memory does not grow with the match.
        waiting: deque[Future[list[GameResult]]] = deque()
        for start in numbers[::size]:
            waiting.append(pool.submit(_play_batch, match, numbers[start : start + size]))
            if len(waiting) > 4 * workers:
                yield from waiting.popleft().result()
        while waiting:
            yield from waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(match: Match, number: int) -> GameResult:
    """Game `number`, from 0. Each deal is played once for each rotation of the players."""
    seats = len(match.players)
    seed_number, shift = divmod(number, match.rotations)
    seated = [(seat - shift) % seats for seat in range(seats)]
    game = new_game(match.rules, seats, _digest(f"deal:{match.seed}:{seed_number}"))
    # A strategy could recover its Random's seed, so that must not reveal the deal's seed.
    randoms = [Random(_digest(f"player:{match.seed}:{number}:{seat}")) for seat in range(seats)]
    move_times = tuple(Counter[int]() for _ in range(seats))

    while game.outcome is None:
        seat, move = game.deal.turn, game.choices.automatic
        if move is None:
            player, view = seated[seat], game.view(seat)
            started = perf_counter_ns()
            move = match.players[player].strategy(view, randoms[seat])
            move_times[player][_round_to_three_digits(perf_counter_ns() - started)] += 1
        game = game.apply(seat, move)

    names = [match.players[player].name for player in seated]
    return GameResult(
        winners=tuple(sorted(seated[seat] for seat in game.outcome.winners)),
        move_times=move_times,
        record=game_record(game, match.preset, names) if match.keep_records else None,
        team_size=seats // 2 if match.rules.teams else 1,
    )


def _play_batch(match: Match, numbers: range) -> list[GameResult]:
    return [play_game(match, number) for number in numbers]


def _digest(label: str) -> bytes:
    return hashlib.sha256(f"arena:{label}".encode("ascii")).digest()


def _round_to_three_digits(nanoseconds: int) -> int:
    # Keeps the counters of move times small, however many moves there are.
    return round(nanoseconds, 3 - len(str(nanoseconds)))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _exit_silently_on_interrupt() -> None:
    # Ctrl-C reaches every worker, and each would otherwise print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
