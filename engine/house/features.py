"""The network's inputs: the position just after a move, as its player sees it.

Suits are listed by role (the one to follow, then the player's longest), so that what is learnt
about one suit holds for all. Training compiles `fill_features`, so it fills lists and makes none.
Any change here needs new weights.
"""

from typing import NamedTuple

from engine.house.beliefs import (
    POINTS,
    RANK_CARDS,
    SUIT_CARDS,
    SUIT_POINTS,
    SUIT_VOID,
    VALUES,
    Beliefs,
)
from engine.house.position import (
    COLLECT,
    COUNTDOWN,
    DRAW_CODE,
    NAME_CODE,
    ONE,
    PASS_CODE,
    PENALTY,
    UNTIL_PLAYABLE,
    Position,
)
from engine.house.tracker import LIKELY, READINGS, TEXTBOOK, Tracker

FEATURES = 196

# Offsets in `Scratch.tally`, which has an entry a suit for each. Bridges are cards whose rank is
# held twice. Entries are the next seat's cards that match ours of the suit by rank, and escapes are
# its cards of the suit that match any rank of ours.
_CARDS, _POINTS, _BRIDGES, _ENTRIES, _ESCAPES, _SAFEST, _UNSEEN, _ORDER = range(0, 32, 4)


class Scratch(NamedTuple):
    ranks: list[int]  # how many of each rank the player keeps
    tally: list[float]
    suits: list[int]


def blank_scratch() -> Scratch:
    return Scratch([0] * 14, [0.0] * 32, [0] * 4)


def fill_features(
    position: Position,
    tracker: Tracker,
    beliefs: Beliefs,
    code: int,
    scratch: Scratch,
    row: list[float],
) -> None:
    """Fill `row` for the move with this code."""
    setup, me = position.setup, position.seat
    played, suit, rank, power = -1, position.suit, position.rank, -1
    if code < NAME_CODE:
        played, suit = code // 4, code % 4
        power = played % 13 + 1
        rank = 0 if power == position.wilds[me] else power
    elif code < DRAW_CODE:
        suit, rank = code - NAME_CODE, 0
    step = -position.direction if power == setup.reverse else position.direction
    after, second = (me + step) % setup.seats, (me + 2 * step) % setup.seats
    before = (me - step) % setup.seats

    _tally_hand(position, tracker, beliefs.expected[after * READINGS + LIKELY], played, scratch)
    _order_suits(suit, scratch)
    at = 0
    for place in range(4):
        listed = scratch.suits[place]
        at = _suit(position, tracker, beliefs, scratch, listed, after, row, at)
        at = _suit_elsewhere(tracker, beliefs, listed, second, setup.seats > 2, row, at)
        at = _suit_elsewhere(tracker, beliefs, listed, before, setup.seats > 3, row, at)
    at = _own_hand(position, tracker.counts[me] - (played >= 0), rank, scratch, row, at)
    at = _rival(position, tracker, beliefs, after, True, suit, rank, row, at)
    at = _rival(position, tracker, beliefs, second, setup.seats > 2, suit, rank, row, at)
    at = _rival(position, tracker, beliefs, before, setup.seats > 3, suit, rank, row, at)
    at = _stock(position, beliefs, scratch, after, suit, rank, row, at)
    at = _standing(position, tracker, row, at)
    _move_and_rules(position, code, power, row, at)


def _put(row: list[float], at: int, values: tuple[float, ...]) -> int:
    for value in values:
        row[at] = value
        at += 1
    return at


def _blank(row: list[float], at: int, count: int) -> int:
    for place in range(at, at + count):
        row[place] = 0.0
    return at + count


def _tally_hand(
    position: Position, tracker: Tracker, theirs: list[float], played: int, scratch: Scratch
) -> None:
    ranks, tally = scratch.ranks, scratch.tally
    held, wild = tracker.counts[position.seat], position.wilds[position.seat]
    for rank in range(14):
        ranks[rank] = 0
    _blank(tally, 0, 32)
    for place in range(held):
        ranks[position.hand[place] % 13 + 1] += 1
    if played >= 0:
        ranks[played % 13 + 1] -= 1
    for place in range(held):
        face = position.hand[place]
        suit, rank = face // 13, face % 13 + 1
        if face == played:
            played = -1
        elif rank != wild:
            matched = theirs[RANK_CARDS + rank]
            tally[_CARDS + suit] += 1.0
            tally[_POINTS + suit] += VALUES[face]
            tally[_BRIDGES + suit] += 1.0 * (ranks[rank] > 1)
            tally[_ENTRIES + suit] += matched
            tally[_SAFEST + suit] = max(tally[_SAFEST + suit], 1.0 / (1.0 + 2.0 * matched))
    for rank in range(1, 14):
        if rank != wild:
            for suit in range(4):
                tally[_UNSEEN + suit] += position.unseen[suit * 13 + rank - 1]
                if ranks[rank]:
                    tally[_ESCAPES + suit] += theirs[suit * 13 + rank - 1]


def _order_suits(led: int, scratch: Scratch) -> None:
    tally = scratch.tally
    for suit in range(4):
        length = 9999.0 if suit == led else tally[_CARDS + suit]
        tally[_ORDER + suit] = length * 1e4 + tally[_UNSEEN + suit] * 200 + tally[_POINTS + suit]
    for place in range(4):
        first = 0
        for suit in range(1, 4):
            if tally[_ORDER + suit] > tally[_ORDER + first]:
                first = suit
        scratch.suits[place], tally[_ORDER + first] = first, -1.0


def _suit(
    position: Position,
    tracker: Tracker,
    beliefs: Beliefs,
    scratch: Scratch,
    suit: int,
    after: int,
    row: list[float],
    at: int,
) -> int:
    tally, held = scratch.tally, scratch.tally[_CARDS + suit]
    likely = beliefs.expected[after * READINGS + LIKELY]
    textbook = beliefs.expected[after * READINGS + TEXTBOOK]
    unseen = tally[_UNSEEN + suit] / position.setup.packs
    values = (
        held / 3,
        1.0 * (held == 0),
        1.0 * (held == 1),
        tally[_POINTS + suit] / 25,
        tally[_BRIDGES + suit] / 2,
        tally[_ENTRIES + suit] / 2,
        tally[_ESCAPES + suit],
        tally[_SAFEST + suit],
        unseen / 5 - 1,
        2 / (1 + max(0.0, unseen - likely[SUIT_CARDS + suit] / position.setup.packs)),
        likely[SUIT_CARDS + suit] / 2,
        likely[SUIT_VOID + suit],
        textbook[SUIT_CARDS + suit] / 2,
        textbook[SUIT_VOID + suit],
        textbook[SUIT_POINTS + suit] / 20,
        tracker.named[after * 4 + suit],
        tracker.switched[after * 4 + suit],
    )
    return _put(row, at, values)


def _suit_elsewhere(
    tracker: Tracker, beliefs: Beliefs, suit: int, seat: int, there: bool, row: list[float], at: int
) -> int:
    if not there:
        return _blank(row, at, 3)
    textbook = beliefs.expected[seat * READINGS + TEXTBOOK]
    liking = tracker.named[seat * 4 + suit] + tracker.switched[seat * 4 + suit] / 2
    return _put(row, at, (textbook[SUIT_CARDS + suit] / 2, textbook[SUIT_VOID + suit], liking))


def _own_hand(
    position: Position, held: int, rank: int, scratch: Scratch, row: list[float], at: int
) -> int:
    setup, ranks, tally = position.setup, scratch.ranks, scratch.tally
    wild = position.wilds[position.seat]
    different = 0
    for other in range(1, 14):
        different += ranks[other] > 0
    points = tally[_POINTS] + tally[_POINTS + 1] + tally[_POINTS + 2] + tally[_POINTS + 3]
    plain = held - ranks[wild]
    values = (
        held / 8,
        2 / (1 + held),
        1.0 * (held == 1),
        1.0 * (held == 2),
        1.0 * (held == 3),
        1.0 * (plain == 0),
        1.0 * (plain == 1),
        1.0 * (ranks[wild] > 0),
        1.0 * (ranks[wild] > 1),
        ranks[wild] / 2,
        (points + ranks[wild] * VALUES[wild - 1]) / 80,
        different / 6,
        1.0 * ranks[rank],
        1.0 * (rank == 0),
        1.0 * ranks[setup.draw_two],
        1.0 * ranks[setup.skip],
        1.0 * ranks[setup.reverse],
    )
    return _put(row, at, values)


def _rival(
    position: Position,
    tracker: Tracker,
    beliefs: Beliefs,
    seat: int,
    there: bool,
    suit: int,
    rank: int,
    row: list[float],
    at: int,
) -> int:
    if not there:
        return _blank(row, at, 16)
    held, wild = tracker.counts[seat], position.wilds[seat]
    likely = beliefs.expected[seat * READINGS + LIKELY]
    textbook = beliefs.expected[seat * READINGS + TEXTBOOK]
    values = (
        held / 8,
        2 / (1 + held),
        1.0 * (held == 1),
        1.0 * (held == 2),
        1.0 * (held == 3),
        likely[RANK_CARDS + wild],
        textbook[RANK_CARDS + wild],
        textbook[POINTS] / 80,
        likely[RANK_CARDS + rank] if rank else 0.0,
        likely[SUIT_VOID + suit] * _lacks(likely, rank) * _lacks(likely, wild),
        likely[SUIT_VOID + suit] * _lacks(likely, rank),
        textbook[SUIT_VOID + suit] * _lacks(textbook, rank) * _lacks(textbook, wild),
        textbook[SUIT_VOID + suit] * _lacks(textbook, rank),
        min(tracker.surprises[seat], 3) / 2,
        textbook[RANK_CARDS + position.setup.draw_two] if position.setup.draw_two else 0.0,
        _progress(position, seat),
    )
    return _put(row, at, values)


def _lacks(expected: list[float], rank: int) -> float:
    chance = 1.0
    if rank:
        for face in range(rank - 1, 52, 13):
            chance *= max(0.0, 1.0 - expected[face])
    return chance


def _progress(position: Position, seat: int) -> float:
    """From 0 at the start of the game to 1 where the seat would end it."""
    if position.setup.scoring == COUNTDOWN:
        return (8 - position.wilds[seat]) / 7
    return position.totals[seat] / position.setup.target if position.setup.target else 0.0


def _stock(
    position: Position,
    beliefs: Beliefs,
    scratch: Scratch,
    after: int,
    suit: int,
    rank: int,
    row: list[float],
    at: int,
) -> int:
    wild, stock, packs = position.wilds[after], position.stock, position.setup.packs
    wilds = matching = 0
    for other in range(4):
        wilds += position.unseen[other * 13 + wild - 1]
        if rank and other != suit:
            matching += position.unseen[other * 13 + rank - 1]
    theirs = beliefs.expected[after * READINGS + LIKELY]
    fitting = scratch.tally[_UNSEEN + suit] + wilds + matching
    spare_wilds = max(0.0, wilds - theirs[RANK_CARDS + wild])
    values = (
        stock / 20,
        1.0 * (stock == 0),
        3 / (3 + stock),
        position.pile / 30,
        wilds / packs / 2,
        1.0 * (wilds == 0),
        spare_wilds / packs / 2,
        matching / packs / 2,
        2 / (1 + fitting),
        min(stock, (stock + 1) / (fitting + 1)) / 4,
    )
    return _put(row, at, values)


def _standing(position: Position, tracker: Tracker, row: list[float], at: int) -> int:
    setup, me = position.setup, position.seat
    fewest, cards, most, least = 999, 0, 0.0, 1.0
    for seat in range(setup.seats):
        if seat != me:
            fewest, cards = min(fewest, tracker.counts[seat]), cards + tracker.counts[seat]
            progress = _progress(position, seat)
            most, least = max(most, progress), min(least, progress)
    mine, scored = _progress(position, me), 1.0 * (setup.target > 0)
    my_need, their_need = setup.target * (1 - mine), setup.target * (1 - most)
    values = (
        2 / (1 + fewest),
        cards / (setup.seats - 1) / 8,
        mine,
        most,
        least,
        2 * (mine - most),
        min(my_need, 400.0) / 150,
        min(their_need, 400.0) / 150,
        scored * 30 / (20 + my_need),
        scored * 30 / (20 + their_need),
    )
    return _put(row, at, values)


def _move_and_rules(position: Position, code: int, power: int, row: list[float], at: int) -> None:
    setup = position.setup
    owed = position.owed + 2 * (power == setup.draw_two)
    skips = power == setup.skip or (power == setup.reverse and setup.seats == 2)
    values = (
        1.0 * (code == DRAW_CODE),
        1.0 * (code == PASS_CODE),
        owed / 2 if code < NAME_CODE else 0.0,
        owed / 2 if code == DRAW_CODE else 0.0,
        1.0 * skips,
        1.0 * (setup.seats == 2),
        (setup.seats - 2) / 3,
        setup.packs - 1.0,
        1.0 * (setup.draw == UNTIL_PLAYABLE),
        1.0 * (setup.draw == ONE),
        1.0 * setup.free_draw,
        1.0 * setup.reshuffle,
        1.0 * setup.dead_end_drawn,
        1.0 * (setup.scoring == COLLECT),
        1.0 * (setup.scoring == PENALTY),
        1.0 * (setup.scoring == COUNTDOWN),
        1.0 * (setup.draw_two > 0),
        1.0 * setup.stacking,
        1.0 * (setup.skip > 0 or setup.reverse > 0),
    )
    _put(row, at, values)
