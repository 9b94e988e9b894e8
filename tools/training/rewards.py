"""What a finished hand was worth to each seat, as the network's two outputs."""

from math import exp, sqrt

from engine.house.network import GAME, HAND, POINTS_PER_UNIT
from engine.house.position import COLLECT, COUNTDOWN, PENALTY, UNTIL_PLAYABLE, Setup
from tools.training.simulator import ENDING, NO_RESULT, Array, Table, hand_points

_LARGEST = 8.0  # so that one freak hand can't wreck a batch


def score_hand(setup: Setup, table: Table, gains: Array, rewards: Array) -> bool:
    """Score the hand into `table.totals` and `rewards[seat]`, and say if the game is over."""
    seats, totals = setup.seats, table.totals
    lowest, ties, summed = 1 << 30, 0, 0
    for seat in range(seats):
        if setup.scoring == COUNTDOWN:
            gains[seat] = table.wilds[seat] * 1000 + table.tracker.counts[seat]
        else:
            gains[seat] = hand_points(table, seat)
        lowest, summed = min(lowest, gains[seat]), summed + gains[seat]
    for seat in range(seats):
        ties += gains[seat] == lowest
    counts = table.now[ENDING] != NO_RESULT

    if not setup.target:
        for seat in range(seats):
            share = 1 / ties if counts and gains[seat] == lowest else 0.0
            rewards[seat][HAND] = rewards[seat][GAME] = (share - 1 / seats) * 100 / POINTS_PER_UNIT
        return True

    all_gains = 0
    for seat in range(seats):
        if setup.scoring == COLLECT:
            gains[seat] = (summed - seats * lowest) * (gains[seat] == lowest and ties == 1) * counts
        else:
            gains[seat] *= (gains[seat] != lowest) * counts
        all_gains += gains[seat]
    for seat in range(seats):
        margin = gains[seat] - (all_gains - gains[seat]) / (seats - 1)
        margin *= (1 if setup.scoring == COLLECT else -1) / POINTS_PER_UNIT
        rewards[seat][HAND] = max(-_LARGEST, min(_LARGEST, margin))
        rewards[seat][GAME] = max(-_LARGEST, min(_LARGEST, _swing(setup, totals, gains, seat)))
    over = False
    for seat in range(seats):
        totals[seat] += gains[seat]
        over |= totals[seat] >= setup.target
    return over


def _swing(setup: Setup, totals: Array, gains: Array, me: int) -> float:
    """The change in the chance of winning, in units of what a usual hand has at stake."""
    before, usual = _chance(setup, totals, me), _usual_gain(setup)
    totals[me] += usual
    at_stake = abs(_chance(setup, totals, me) - before)
    totals[me] -= usual
    for seat in range(setup.seats):
        if seat != me:
            totals[seat] += usual
            at_stake += abs(_chance(setup, totals, me) - before) / (setup.seats - 1)
            totals[seat] -= usual
    for seat in range(setup.seats):
        totals[seat] += gains[seat]
    after = _chance(setup, totals, me)
    for seat in range(setup.seats):
        totals[seat] -= gains[seat]
    return 1.6 * (after - before) / (at_stake + 0.04)


def _usual_gain(setup: Setup) -> int:
    each = 32 if setup.draw == UNTIL_PLAYABLE else 20
    return each * (setup.seats - 1) if setup.scoring == COLLECT else each


def _chance(setup: Setup, totals: Array, me: int) -> float:
    """A rough chance of winning the game: a random walk, with an edge for the better player."""
    sign = -1 if setup.scoring == PENALTY else 1
    highest, best, need = 0, sign * totals[0], 0.0
    for seat in range(setup.seats):
        highest, best = max(highest, totals[seat]), max(best, sign * totals[seat])
        need += (setup.target - totals[seat]) / setup.seats
    if highest >= setup.target:
        return 1.0 if sign * totals[me] == best else 0.0
    usual = _usual_gain(setup)
    if setup.scoring == PENALTY:
        need = (setup.target - highest) * 0.7
    spread = sqrt(4 * usual * need + 2 * usual * usual) / 1.7
    edge = 0.3 + 0.5 * need / setup.target
    odds = 0.0
    for seat in range(setup.seats):
        if seat != me:
            odds += exp(sign * (totals[seat] - totals[me]) / spread - edge)
    return 1 / (1 + odds)
