"""Counts a person's presses in the default games, with the `normal` level choosing every move."""

from collections import Counter
from random import Random

from engine.game import new_game
from engine.house.book import normal
from engine.moves import DRAW, PASS, Draw, Play
from engine.rules import PRESETS
from engine.table.forced_moves import forced_move
from engine.table.table import Person, Seat, Table

GAMES = 500
TABLES = {
    "Challenge to the house": ("duel", 1, 2),
    "Table of four people": ("standard", 4, 4),
    "One person and three house bots": ("standard", 1, 4),
}


def count(preset: str, people: int, size: int, games: int, *, unasked: bool) -> Counter[str]:
    """The first seat's presses. Without `unasked`, only the rules' `auto_draw` spares any."""
    rules, chance, presses = PRESETS[preset].rules, Random(0), Counter[str]()
    seats = [Seat(Person(number + 1, "")) for number in range(people)]
    table = Table(
        0, 0, preset, rules, "normal", (*seats, *[Seat(level="normal")] * (size - people))
    )
    for _ in range(games):
        game = new_game(rules, size, chance.randbytes(32))
        while (seat := game.turn) is not None:
            view = game.view(seat)
            spared = forced_move(table, view) if unasked else view.choices.automatic
            move = spared or normal(view, chance)
            if seat == 0 and not spared:
                presses["all"] += 1 + (isinstance(move, Play) and move.suit is not None)
                presses["one move"] += not view.choices.is_real
                presses["bare"] += not view.choices.is_real and move in (DRAW, PASS)
            game = game.apply(seat, Draw(waits=unasked) if move == DRAW else move)
    return presses


def main() -> None:
    print("Presses a game: all, those with one possible move, and bare draws or passes")
    for name, table in TABLES.items():
        for unasked in (False, True):
            presses = count(*table, GAMES, unasked=unasked)
            figures = [f"{presses[kind] / GAMES:.1f}" for kind in ("all", "one move", "bare")]
            print(f"{name}, {'now' if unasked else 'by the rules alone'}: {', '.join(figures)}")


if __name__ == "__main__":
    main()
