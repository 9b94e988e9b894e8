"""Who sits at a training table: the network, and the two plain levels."""

from typing import NamedTuple

import numpy as np

from engine.house.beliefs import ROW, VALUES, Beliefs, update_beliefs
from engine.house.expert import ENOUGH_DRAWN
from engine.house.features import FEATURES, Scratch, fill_features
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
    floats,
    ints,
)

LEARNER, NORMAL, EASY = range(3)
MOST_MOVES = 40


class Workspace(NamedTuple):
    """Arrays that are reused, so that a move allocates nothing."""

    codes: Array
    rows: Array  # [move][feature]
    values: Array  # [move][output]
    hand: Array
    unseen: Array
    beliefs: Beliefs
    scratch: Scratch
    layers: Array
    active: Array


def empty_workspace() -> Workspace:
    return Workspace(
        codes=ints(MOST_MOVES),
        rows=np.zeros((MOST_MOVES, FEATURES), np.float32),
        values=np.zeros((MOST_MOVES, 2), np.float32),
        hand=ints(MOST_CARDS),
        unseen=ints(52),
        beliefs=Beliefs(floats(MAX_SEATS * READINGS, ROW), ints(52), floats(52)),
        scratch=Scratch(ints(14), floats(32), ints(4)),
        layers=np.zeros((3, 512), np.float32),
        active=ints(512),
    )


def moves_considered(table: Table, work: Workspace, count: int) -> int:
    """How many of the legal moves the expert looks at. A draw is listed after the plays."""
    by_choice = count > 1 and work.codes[count - 1] == DRAW_CODE and not table.now[OWED]
    return count - 1 if by_choice and table.drawn[table.now[TURN]] >= ENOUGH_DRAWN else count


def describe_moves(setup: Setup, table: Table, work: Workspace, count: int) -> None:
    now, seat, held = table.now, table.now[TURN], 0
    for face in range(52):
        work.unseen[face] = setup.packs - table.copies[seat][face]
        for _ in range(table.copies[seat][face]):
            work.hand[held] = face
            held += 1
    for place in range(now[PILE]):
        work.unseen[table.pile[place]] -= 1
    position = Position(
        setup,
        seat,
        work.hand,
        work.unseen,
        table.wilds,
        table.totals,
        now[SUIT],
        now[RANK],
        now[DIRECTION],
        now[OWED],
        now[STOCK],
        now[PILE],
    )
    update_beliefs(position, table.tracker, work.beliefs)
    for move in range(count):
        code, row = work.codes[move], work.rows[move]
        fill_features(position, table.tracker, work.beliefs, code, work.scratch, row)


def network_choice(
    setup: Setup, table: Table, work: Workspace, count: int, network: Network
) -> int:
    """The place of the best move in `work.codes`. It leaves every move's row and values there."""
    describe_moves(setup, table, work, count)
    weights, biases, layers, best = network.weights, network.biases, work.layers, 0
    for move in range(count):
        _layer(work.rows[move], weights[0], biases[0], layers[0], work.active, True)
        _layer(layers[0], weights[1], biases[1], layers[1], work.active, True)
        _layer(layers[1], weights[2], biases[2], layers[2], work.active, True)
        _layer(layers[2], weights[3], biases[3], work.values[move], work.active, False)
        if work.values[move][GAME] > work.values[best][GAME]:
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


def plain_choice(table: Table, work: Workspace, count: int, level: int) -> int:
    """The place in `work.codes` of the move that `normal` or `easy` would make."""
    seat, best, best_score = table.now[TURN], 0, -1.0
    wild, held = table.wilds[seat], work.scratch.suits
    for suit in range(4):
        held[suit] = -table.copies[seat][suit * 13 + wild - 1]
        for face in range(suit * 13, suit * 13 + 13):
            held[suit] += table.copies[seat][face]
    for move in range(count):
        code = work.codes[move]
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
