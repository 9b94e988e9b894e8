"""`python -m tools.benchmarks.load [SCENARIO...]`. It exits with 1 if a figure misses its limit."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from tools.benchmarks.load.scenarios import measure

# The last two have limits per table and per game, so a small sample is enough for them.
SIZES = {"paced": (500, 1000), "live_tables": (100,), "many_games": (120,)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="*", help=f"any of {', '.join(SIZES)}")
    parser.add_argument("--size", type=int, help="tables, or for many_games, games")
    parser.add_argument("--seconds", type=float, default=60, help="how long paced runs")
    given = parser.parse_args()
    if unknown := set(given.scenario) - set(SIZES):
        parser.error(f"there is no scenario {unknown.pop()}")
    missed = []
    for name in given.scenario or SIZES:
        for size in [given.size] if given.size else SIZES[name]:
            print(f"{name}, {size:,}", flush=True)
            # A process each, so that none pays for the garbage of the last.
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                figures = process.submit(measure, name, size, given.seconds).result()
            print(*(f"  {figure}" for figure in figures), sep="\n")
            missed += [f"{name}, {size:,}: {figure}" for figure in figures if figure.missed]
    if missed:
        raise SystemExit("\n".join(missed))


if __name__ == "__main__":
    main()
