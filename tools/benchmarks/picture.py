"""The time to draw the table's picture, and its size: `python -m tools.benchmarks.picture`."""

import hashlib
from collections.abc import Iterator
from io import BytesIO
from itertools import count, cycle, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

from PIL import Image

from cogs.common.art.avatar import AVATAR_SIDE, prepared_avatar
from cogs.common.art.scene import Scene
from cogs.common.art.table import table_png
from cogs.play.screens.picture import scene_of
from engine.game import new_game
from engine.house import LEVELS
from engine.rules import PRESETS
from engine.table.config import TableConfig
from engine.table.state import TableState
from engine.table.table import Person, Seat, Table

SEAT_COUNTS = (2, 4, 7, 10)
WARM_UP = 200
POSITIONS = 1000
MOVES_APART = 5  # so that the sample spans many games
PRESET_NAMES = ("standard", "action", "classic", "countdown", "casual", "pesten")
NAMES = ("Annabel", "Zoë", "jiggly_puff", "Дмитрий", "Christopher Robin", "山田", "W" * 28)


def noisy_avatar(seed: int) -> bytes:
    """Blurred noise in every hue, which is harder on a palette than most photos."""
    output = BytesIO()
    noise = Image.frombytes("RGB", (24, 24), Random(seed).randbytes(3 * 24 * 24))
    noise.resize((AVATAR_SIDE, AVATAR_SIDE), Image.Resampling.BICUBIC).save(output, "PNG")
    avatar = prepared_avatar(output.getvalue())
    assert avatar
    return avatar


def positions(seats: int) -> Iterator[Scene]:
    """Every position of one seeded game after another, each with new names and avatars."""
    for number, preset in zip(count(), cycle(PRESET_NAMES)):
        rules, chance = PRESETS[preset].rules, Random(number)
        names = islice(cycle(NAMES), seats)
        people = tuple(Seat(Person(n, f"{name}{number}")) for n, name in enumerate(names, 1))
        avatars = {n: noisy_avatar(number * seats + n) for n in range(1, seats + 1)}
        table = Table(1, 2, TableConfig(preset, rules), people, 1, phase="playing")
        game = new_game(rules, seats, hashlib.sha256(f"picture:{number}".encode()).digest())
        while (seat := game.turn) is not None:
            yield scene_of(TableState(table, game).view(None), avatars)
            move = game.choices.automatic or LEVELS["normal"](game.view(seat), chance)
            game = game.apply(seat, move)


def measure(scene: Scene) -> tuple[float, int]:
    """Milliseconds, with PNG encoding, and bytes."""
    started = perf_counter()
    png = table_png(scene)
    return (perf_counter() - started) * 1000, len(png)


def main() -> None:
    print(f"First picture, with empty caches: {measure(next(positions(2)))[0]:.0f} ms")
    print(f"{POSITIONS:,} positions a row, after {WARM_UP} others to warm the caches")
    print("seats  median ms  p99 ms  largest kB")
    for seats in SEAT_COUNTS:
        scenes = list(islice(positions(seats), 0, (WARM_UP + POSITIONS) * MOVES_APART, MOVES_APART))
        results = [measure(scene) for scene in scenes]
        times = [milliseconds for milliseconds, _ in results[WARM_UP:]]
        largest = max(size for _, size in results) / 1000
        print(
            f"{seats:5}  {median(times):9.1f}  {quantiles(times, n=100)[-1]:6.1f}  {largest:10.1f}"
        )


if __name__ == "__main__":
    main()
