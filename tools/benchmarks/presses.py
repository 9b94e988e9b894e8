"""Counts a person's presses in the default games, with the `normal` level choosing every move."""

from collections import Counter
from random import Random

from engine.game import new_game
from engine.house.simple_levels import normal
from engine.moves import DRAW, PASS, Draw, Play
from engine.rules import PRESETS
from engine.table.config import TableConfig
from engine.table.forced_moves import forced_move
from engine.table.table import Person, Seat, Table

GAMES = 500
TABLES = {
    "Challenge to the house": ("duel", 1, 2),
    "Table of four people": ("standard", 4, 4),
    "One person and three house bots": ("standard", 1, 4),
    "Party game of four people": ("party", 4, 4),
}


def count(preset: str, people: int, size: int, games: int, *, forced: bool) -> Counter[str]:
    """The first seat's presses, and everyone's turns. Without `forced`, only `auto_draw` helps."""
    rules, chance, presses = PRESETS[preset].rules, Random(0), Counter[str]()
    seats = [Seat(Person(number + 1, "")) for number in range(people)]
    bots = [Seat(level="normal")] * (size - people)
    table = Table(0, 0, TableConfig(preset, rules), (*seats, *bots))
    for _ in range(games):
        game = new_game(rules, size, chance.randbytes(32))
        while (seat := game.turn) is not None:
            view = game.view(seat)
            spared = forced_move(table, view) if forced else view.choices.automatic
            move = spared or normal(view, chance)
            if seat == 0 and not spared:
                presses["all"] += 1 + (isinstance(move, Play) and move.suit is not None)
                presses["one move"] += not view.choices.has_several
                presses["bare"] += not view.choices.has_several and move in (DRAW, PASS)
            game = game.apply(seat, Draw(waits=forced) if move == DRAW else move)
        presses["turns"] += sum(deal.turns + (deal.ending == "out") for deal in game.finished)
    return presses


def main() -> None:
    print("Presses a game: all, those with one possible move, and bare draws or passes")
    for name, table in TABLES.items():
        for forced in (False, True):
            presses = count(*table, GAMES, forced=forced)
            figures = [f"{presses[kind] / GAMES:.1f}" for kind in ("all", "one move", "bare")]
            print(
                f"{name}, {'now' if forced else 'by the rules alone'}: {', '.join(figures)} "
                f"({presses['one move'] / presses['all']:.0%} with one move, "
                f"in {presses['turns'] / GAMES:.1f} turns)"
            )


if __name__ == "__main__":
    main()
