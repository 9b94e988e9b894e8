"""Plays games, and turns the network's choices in them into examples to learn from."""

from typing import NamedTuple

import numpy as np

from engine.house.features import FEATURES
from engine.house.network import GAME, Network
from engine.house.position import COLLECT, COUNTDOWN, NAME_CODE, Setup
from engine.rules import MAX_SEATS
from tools.training.players import (
    LEARNER,
    Workspace,
    moves_considered,
    network_choice,
    plain_choice,
)
from tools.training.rewards import score_hand
from tools.training.simulator import (
    ENDING,
    TURN,
    Array,
    Table,
    deal,
    floats,
    ints,
    legal_codes,
    make_move,
)

_TRACE = 0.6  # how far a target trusts what happened, over the network's next estimate
_SLACK = 2000  # room for the hand that is in play when the examples fill up


class Examples(NamedTuple):
    rows: Array
    targets: Array
    chosen: Array  # the network's values for the move made
    best: Array  # and for the move that it liked best
    seats: Array
    rewards: Array  # [seat][output]
    gains: Array
    counters: Array  # examples, hands, games, games won by seat 0


def empty_examples(wanted: int) -> Examples:
    size = wanted + _SLACK
    return Examples(
        np.zeros((size, FEATURES), np.float32),
        np.zeros((size, 2), np.float32),
        floats(size, 2),
        floats(size, 2),
        ints(size),
        floats(MAX_SEATS, 2),
        ints(MAX_SEATS),
        floats(4),
    )


def seed_chance(seed: int) -> None:
    np.random.seed(seed)


def play_games(
    setup: Setup,
    players: Array,
    network: Network,
    exploration: float,
    wanted: int,
    table: Table,
    work: Workspace,
    examples: Examples,
) -> None:
    """Play whole games until there are `wanted` examples, or no room for another hand's."""
    counters = examples.counters
    while counters[0] < wanted:
        for seat in range(setup.seats):
            table.totals[seat] = 0
        dealer, over = int(np.random.random() * setup.seats), False
        while not over:
            first = int(counters[0])
            if first > len(examples.seats) - _SLACK:
                return
            dealer = (dealer + 1) % setup.seats
            deal(setup, table, dealer)
            end = _play_hand(setup, players, network, exploration, table, work, examples, first)
            over = score_hand(setup, table, examples.gains, examples.rewards)
            counters[0], counters[1] = end, counters[1] + 1
            counters[3] += over and _first_seat_won(setup, table, examples)
            _set_targets(examples, first, end)
        counters[2] += 1


def goes_out(setup: Setup, table: Table, work: Workspace) -> bool:
    seat = table.now[TURN]
    last_hand = setup.scoring != COUNTDOWN or table.wilds[seat] == 1
    return bool(table.tracker.counts[seat] == 1 and last_hand and work.codes[0] < NAME_CODE)


def _play_hand(
    setup: Setup,
    players: Array,
    network: Network,
    exploration: float,
    table: Table,
    work: Workspace,
    examples: Examples,
    at: int,
) -> int:
    while not table.now[ENDING]:
        seat, count, move = table.now[TURN], legal_codes(setup, table, work.codes), 0
        count = moves_considered(table, work, count)
        if count > 1 and players[seat] != LEARNER:
            move = plain_choice(table, work, count, players[seat])
        elif count > 1 and not goes_out(setup, table, work):
            best = network_choice(setup, table, work, count, network)
            move = _explore(work, count, best, exploration)
            if at < len(examples.seats):
                for feature in range(FEATURES):
                    examples.rows[at][feature] = work.rows[move][feature]
                for output in range(2):
                    examples.chosen[at][output] = work.values[move][output]
                    examples.best[at][output] = work.values[best][output]
                examples.seats[at] = seat
                at += 1
        make_move(setup, table, work.codes[move])
    return at


def _explore(work: Workspace, count: int, best: int, exploration: float) -> int:
    """Often a move that is nearly as good, and now and then any, so that mistakes get a value."""
    if np.random.random() < exploration:
        return int(np.random.random() * count)
    highest = -1e9
    for move in range(count):
        jittered = work.values[move][GAME] + exploration * np.random.random()
        if jittered > highest:
            best, highest = move, jittered
    return best


def _set_targets(examples: Examples, first: int, end: int) -> None:
    # Taking off the value of the move made, and adding the best one's, cancels the exploring.
    for at in range(end - 1, first - 1, -1):
        later = examples.rewards[examples.seats[at]]
        for output in range(2):
            examples.targets[at][output] = later[output]
            surprise = later[output] - examples.chosen[at][output]
            later[output] = examples.best[at][output] + _TRACE * surprise


def _first_seat_won(setup: Setup, table: Table, examples: Examples) -> bool:
    if not setup.target:
        return bool(examples.rewards[0][GAME] > 0)
    sign = 1 if setup.scoring == COLLECT else -1
    for seat in range(1, setup.seats):
        if sign * table.totals[seat] > sign * table.totals[0]:
            return False
    return True
