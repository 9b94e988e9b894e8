"""Counts and times the making of puzzles, on one core: `python -m tools.benchmarks.puzzles`."""

from itertools import count
from statistics import median
from time import thread_time

from engine.cards import EIGHT
from engine.moves import Play
from engine.puzzles.puzzle import DEPTHS, SEEDS_A_JOB, Puzzle, attempt_after, find, start

PUZZLES = 100


def report(depth: int, puzzles: int = PUZZLES) -> None:
    """In processor time, so that other work on the machine counts for less."""
    seeds = count(0, SEEDS_A_JOB)
    jobs: list[float] = []
    waits, presses, guesses, eights = [], [], [], 0
    for _ in range(puzzles):
        puzzle: Puzzle | None = None
        first_job = len(jobs)
        while puzzle is None:
            started = thread_time()
            puzzle = find(depth, next(seeds))
            jobs.append(1000 * (thread_time() - started))
        waits.append(sum(jobs[first_job:]))
        moves = start(puzzle).choices.moves()
        guesses.append(1 / len(moves))
        for move in moves:
            started = thread_time()
            wins = attempt_after(puzzle, (move,)).verdict != "failed"
            presses.append(1000 * (thread_time() - started))
            eights += wins and isinstance(move, Play) and move.card.rank == EIGHT
    print(
        f"depth {depth}: {len(jobs) / puzzles:.0f} jobs a puzzle, slowest job {max(jobs):.0f} ms; "
        f"to find one, median {median(waits):.0f} ms, slowest {max(waits):.0f} ms; "
        f"slowest answer to a first move {max(presses):.0f} ms; "
        f"a guess finds it {sum(guesses) / puzzles:.0%}; it is an eight {eights / puzzles:.0%}"
    )


if __name__ == "__main__":
    for one in DEPTHS:
        report(one)
