"""Measures the error of the expert's appraisals: `python -m tools.training.calibrate`.

The expert's move and another are each played out against `normal` many times, from the same guesses
at the hidden cards. The gap that they make is compared with the gap that the network gave.
"""

import argparse
from random import Random

import numpy as np

from engine.coach.review import STANDARD_ERRORS
from engine.house.expert import noise_of
from engine.house.network import HAND, POINTS_PER_UNIT, Network, load_network
from engine.house.position import Setup
from engine.house.tracker import LIKELY, READINGS, TEXTBOOK
from tools.training.compiled import compiled, seed_chance
from tools.training.players import (
    NORMAL,
    Workspace,
    empty_workspace,
    moves_considered,
    network_choice,
    plain_choice,
)
from tools.training.rewards import score_hand
from tools.training.selfplay import Examples, empty_examples, goes_out
from tools.training.simulator import (
    ENDING,
    STOCK,
    TURN,
    Array,
    Table,
    deal,
    empty_table,
    legal_codes,
    make_move,
    shuffle,
)
from tools.training.tables import NETWORKS, random_setup

_PLAYOUTS = 500


@compiled
def _play_on(setup: Setup, table: Table, work: Workspace, network: Network, choices: int) -> int:
    """Play until seat 0 has made so many choices and faces another. Gives its number of moves."""
    while not table.now[ENDING]:
        count, move = moves_considered(table, work, legal_codes(setup, table, work.codes)), 0
        if count > 1 and table.now[TURN]:
            move = plain_choice(table, work, count, NORMAL)
        elif count > 1 and not goes_out(setup, table, work):
            move = network_choice(setup, table, work, count, network)
            if not choices:
                return count
            choices -= 1
        make_move(setup, table, work.codes[move])
    return 0


@compiled
def _copy(source: Array, to: Array) -> None:
    for place in range(source.size):
        to.flat[place] = source.flat[place]


@compiled
def _copy_table(source: Table, to: Table) -> None:
    _copy(source.tracker.counts, to.tracker.counts)
    _copy(source.tracker.excluded, to.tracker.excluded)
    _copy(source.tracker.named, to.tracker.named)
    _copy(source.tracker.switched, to.tracker.switched)
    _copy(source.tracker.surprises, to.tracker.surprises)
    _copy(source.copies, to.copies)
    _copy(source.masks, to.masks)
    _copy(source.drawn, to.drawn)
    _copy(source.stock, to.stock)
    _copy(source.pile, to.pile)
    _copy(source.wilds, to.wilds)
    _copy(source.totals, to.totals)
    _copy(source.now, to.now)


@compiled
def _guess_hidden(setup: Setup, table: Table) -> None:
    """Deal the other hands again, as far as possible within what their play has ruled out."""
    stock, size = table.stock, table.now[STOCK]
    for seat in range(1, setup.seats):
        table.masks[seat] = 0
        for face in range(52):
            for _ in range(table.copies[seat][face]):
                stock[size], size = face, size + 1
            table.copies[seat][face] = 0
    for slot in range(len(stock)):
        for seat in range(1, setup.seats):
            if slot < table.tracker.counts[seat]:
                likely = table.tracker.excluded[seat * READINGS + LIKELY][slot]
                textbook = table.tracker.excluded[seat * READINGS + TEXTBOOK][slot]
                pick, fewest = 0, 9.0
                for place in range(size):
                    objections = (likely >> stock[place] & 1) + (textbook >> stock[place] & 1)
                    if objections < fewest:
                        lot = objections + np.random.random()
                        pick, fewest = (place, lot) if lot < fewest else (pick, fewest)
                face, size = stock[pick], size - 1
                stock[pick] = stock[size]
                table.copies[seat][face] += 1
                table.masks[seat] |= 1 << face
    shuffle(stock, size)


@compiled
def _reach_a_choice(
    setup: Setup, table: Table, work: Workspace, network: Network, after: int
) -> int:
    deal(setup, table, np.random.randint(0, setup.seats))
    return _play_on(setup, table, work, network, after)


@compiled
def _play_out(
    setup: Setup,
    tables: tuple[Table, Table, Table],
    work: Workspace,
    network: Network,
    codes: Array,
    examples: Examples,
    results: Array,
) -> None:
    start, guess, played = tables
    for playout in range(len(results)):
        _copy_table(start, guess)
        _guess_hidden(setup, guess)
        for move in range(2):
            _copy_table(guess, played)
            make_move(setup, played, codes[move])
            _play_on(setup, played, work, network, -1)
            score_hand(setup, played, examples.gains, examples.rewards)
            results[playout][move] = examples.rewards[0][HAND] * POINTS_PER_UNIT


def measure(name: str, positions: int, chance: Random) -> Array:
    """For each position: the gap given and its noise, then the gap found and its variance."""
    network, work, examples = load_network(name), empty_workspace(), empty_examples(0)
    tables, results = (empty_table(), empty_table(), empty_table()), np.zeros((_PLAYOUTS, 2))
    found: list[tuple[float, ...]] = []
    while len(found) < positions:
        setup = random_setup(name, chance)
        count = _reach_a_choice(setup, tables[0], work, network, chance.randrange(16))
        if count:
            values = work.values[:count, HAND] * POINTS_PER_UNIT
            best = int(values.argmax())
            other = (best + chance.randrange(1, count)) % count
            _play_out(setup, tables, work, network, work.codes[[best, other]], examples, results)
            gap, gaps = float(values[best] - values[other]), results[:, 0] - results[:, 1]
            found.append((gap, noise_of(setup, gap), gaps.mean(), gaps.var() / _PLAYOUTS))
    return np.array(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    seed_chance(asked.seed)
    for name in NETWORKS:
        gap, noise, found, variance = measure(name, asked.positions, Random(asked.seed)).T
        # The playouts have noise of their own, which is not the network's.
        ratio = np.sqrt(max(0, (((gap - found) ** 2 - variance) / noise**2).mean()))
        clear = gap >= STANDARD_ERRORS * noise
        wrong = clear & (found < 0)
        print(
            f"{name}: errors are {ratio:.2f} times the stated noise; "
            f"of {clear.sum()} gaps that a review would show, {wrong.sum()} came out the other way"
        )


if __name__ == "__main__":
    main()
