"""`python -m benchmarks.load [SCENARIO...]`. All of them take about a quarter of an hour."""

import argparse
from multiprocessing import get_context

from benchmarks.load import scenarios

SIZES = {
    "paced": (10, 100, 1000),
    "long_games": (10,),
    "restart": (1000,),
    "many_games": (5000,),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="*", help=f"any of {', '.join(SIZES)}")
    parser.add_argument("--size", type=int, help="tables, or for many_games, games")
    parser.add_argument("--seconds", type=float, default=30, help="of each timed stretch")
    given = parser.parse_args()
    if unknown := set(given.scenario) - set(SIZES):
        parser.error(f"there is no scenario {unknown.pop()}")
    for name in given.scenario or SIZES:
        for size in [given.size] if given.size else SIZES[name]:
            process = get_context("spawn").Process(
                target=scenarios.run, args=(name, size, given.seconds)
            )
            process.start()
            process.join()
            if process.exitcode:
                raise SystemExit(process.exitcode)


if __name__ == "__main__":
    main()
