"""Who sits at a training table: the network, and the two plain levels."""

from typing import NamedTuple

import numpy as np

from engine.house.beliefs import ROW, VALUES, Beliefs, weigh
from engine.house.expert import ENOUGH_DRAWN
from engine.house.features import FEATURES, Scratch, describe
from engine.house.network import GAME, Network
from engine.house.position import DRAW_CODE, NAME_CODE, Position, Setup
from engine.house.tracker import MOST_CARDS, READINGS
from engine.rules import MAX_SEATS
from tools.training.simulator import (
    DIRECTION,
    OWED,
    PILE,
    RANK,
    STOCK,
    SUIT,
    TURN,
    Array,
    Table,
    fractions,
    whole_numbers,
)

LEARNER, NORMAL, EASY = range(3)
MOST_MOVES = 40


class Desk(NamedTuple):
    """Room to work in, so that a move allocates nothing."""

    codes: Array
    rows: Array  # [move][feature]
    values: Array  # [move][output]
    hand: Array
    unseen: Array
    beliefs: Beliefs
    scratch: Scratch
    layers: Array
    active: Array


def empty_desk() -> Desk:
    return Desk(
        codes=whole_numbers(MOST_MOVES),
        rows=np.zeros((MOST_MOVES, FEATURES), np.float32),
        values=np.zeros((MOST_MOVES, 2), np.float32),
        hand=whole_numbers(MOST_CARDS),
        unseen=whole_numbers(52),
        beliefs=Beliefs(fractions(MAX_SEATS * READINGS, ROW), whole_numbers(52), fractions(52)),
        scratch=Scratch(whole_numbers(14), fractions(32), whole_numbers(4)),
        layers=np.zeros((3, 512), np.float32),
        active=whole_numbers(512),
    )


def moves_considered(table: Table, desk: Desk, count: int) -> int:
    """How many of the legal moves the expert looks at. A draw is listed after the plays."""
    by_choice = count > 1 and desk.codes[count - 1] == DRAW_CODE and not table.now[OWED]
    return count - 1 if by_choice and table.drawn[table.now[TURN]] >= ENOUGH_DRAWN else count


def describe_moves(setup: Setup, table: Table, desk: Desk, count: int) -> None:
    now, seat, held = table.now, table.now[TURN], 0
    for face in range(52):
        desk.unseen[face] = setup.packs - table.copies[seat][face]
        for _ in range(table.copies[seat][face]):
            desk.hand[held] = face
            held += 1
    for place in range(now[PILE]):
        desk.unseen[table.pile[place]] -= 1
    position = Position(
        setup,
        seat,
        desk.hand,
        desk.unseen,
        table.wilds,
        table.totals,
        now[SUIT],
        now[RANK],
        now[DIRECTION],
        now[OWED],
        now[STOCK],
        now[PILE],
    )
    weigh(position, table.tracker, desk.beliefs)
    for move in range(count):
        code, row = desk.codes[move], desk.rows[move]
        describe(position, table.tracker, desk.beliefs, code, desk.scratch, row)


def network_choice(setup: Setup, table: Table, desk: Desk, count: int, network: Network) -> int:
    """The place of the best move in `desk.codes`. It leaves every move's row and values there."""
    describe_moves(setup, table, desk, count)
    weights, biases, layers, best = network.weights, network.biases, desk.layers, 0
    for move in range(count):
        _layer(desk.rows[move], weights[0], biases[0], layers[0], desk.active, True)
        _layer(layers[0], weights[1], biases[1], layers[1], desk.active, True)
        _layer(layers[1], weights[2], biases[2], layers[2], desk.active, True)
        _layer(layers[2], weights[3], biases[3], desk.values[move], desk.active, False)
        if desk.values[move][GAME] > desk.values[best][GAME]:
            best = move
    return best


def _layer(
    given: Array, weights: Array, biases: Array, out: Array, active: Array, rectify: bool
) -> None:
    # Half the inputs are zero and are skipped. Four at a time saves most of the stores.
    count, width = 0, len(biases)
    for place in range(len(weights)):
        active[count] = place
        count += given[place] != 0
    for unit in range(width):
        out[unit] = biases[unit]
    for place in range(0, count - 3, 4):
        a, b, c, d = active[place], active[place + 1], active[place + 2], active[place + 3]
        xa, xb, xc, xd = given[a], given[b], given[c], given[d]
        wa, wb, wc, wd = weights[a], weights[b], weights[c], weights[d]
        for unit in range(width):
            out[unit] += xa * wa[unit] + xb * wb[unit] + xc * wc[unit] + xd * wd[unit]
    for place in range(count - count % 4, count):
        xa, wa = given[active[place]], weights[active[place]]
        for unit in range(width):
            out[unit] += xa * wa[unit]
    if rectify:
        for unit in range(width):
            out[unit] = max(out[unit], np.float32(0))


def plain_choice(table: Table, desk: Desk, count: int, level: int) -> int:
    """The place in `desk.codes` of the move that `normal` or `easy` would make."""
    seat, best, best_score = table.now[TURN], 0, -1.0
    wild, held = table.wilds[seat], desk.scratch.suits
    for suit in range(4):
        held[suit] = -table.copies[seat][suit * 13 + wild - 1]
        for face in range(suit * 13, suit * 13 + 13):
            held[suit] += table.copies[seat][face]
    for move in range(count):
        code = desk.codes[move]
        if code >= DRAW_CODE:
            break
        names = code >= NAME_CODE or code // 4 % 13 + 1 == wild
        if level == EASY:
            # A wild is listed four times, and should still be picked as often as any other card.
            score = np.random.random() ** (4 if names else 1)
        else:
            score = held[code % 4] if names else 1000 + 100 * held[code % 4] + VALUES[code // 4]
        if score > best_score:
            best, best_score = move, score
    return best
