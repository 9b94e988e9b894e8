"""The rules again, on arrays that change in place, so that Numba can compile them.

It keeps the expert's tracker up to date as it goes. A test plays it beside the engine.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.house.beliefs import VALUES
from engine.house.position import (
    COUNTDOWN,
    DRAW_CODE,
    NAME_CODE,
    ONE,
    ONE_MAY_PLAY,
    PASS_CODE,
    UNTIL_PLAYABLE,
    Setup,
)
from engine.house.tracker import (
    CERTAIN,
    LIKELY,
    MOST_CARDS,
    READINGS,
    TEXTBOOK,
    Tracker,
    fit_mask,
    note_cards_taken,
    note_draw,
    note_lacking,
    note_naming,
    note_play,
    rank_mask,
)
from engine.rules import MAX_SEATS

Array = Any  # a NumPy array, which the shared functions take where the bot gives them a list

# Places in `Table.now`. DRAWN is a face or -1; STOCK and PILE are sizes.
TURN, SUIT, RANK, DIRECTION, OWED, DRAWN, STOCK, PILE, TURNS, NAMING, ENDING = range(11)
PLAYING, OUT, BLOCKED, NO_RESULT = range(4)
TURN_LIMIT = 600  # shorter than the engine's, as an untrained network may never finish


class Table(NamedTuple):
    tracker: Tracker
    copies: Array  # [seat][face]
    masks: Array  # [seat]: the faces held
    drawn: Array  # [seat]: how many cards it has drawn in this hand
    stock: Array  # next card last
    pile: Array  # top card last
    wilds: Array
    totals: Array
    now: Array


def ints(*shape: int) -> Array:
    return np.zeros(shape, np.int64)


def floats(*shape: int) -> Array:
    return np.zeros(shape, np.float64)


def empty_table() -> Table:
    tracker = Tracker(
        counts=ints(MAX_SEATS),
        excluded=ints(MAX_SEATS * READINGS, MOST_CARDS),
        named=floats(MAX_SEATS * 4),
        switched=floats(MAX_SEATS * 4),
        surprises=ints(MAX_SEATS),
    )
    return Table(
        tracker,
        copies=ints(MAX_SEATS, 52),
        masks=ints(MAX_SEATS),
        drawn=ints(MAX_SEATS),
        stock=ints(MOST_CARDS),
        pile=ints(MOST_CARDS),
        wilds=ints(MAX_SEATS),
        totals=ints(MAX_SEATS),
        now=ints(ENDING + 1),
    )


def shuffle(cards: Array, count: int) -> None:
    for place in range(count - 1):
        other = place + int(np.random.random() * (count - place))
        cards[place], cards[other] = cards[other], cards[place]


def deal(setup: Setup, table: Table, dealer: int) -> None:
    now, tracker = table.now, table.tracker
    now[STOCK] = 52 * setup.packs
    for place in range(now[STOCK]):
        table.stock[place] = place % 52
    shuffle(table.stock, now[STOCK])
    for seat in range(setup.seats):
        table.masks[seat] = tracker.counts[seat] = tracker.surprises[seat] = 0
        table.wilds[seat] = 8
        for face in range(52):
            table.copies[seat][face] = 0
        for place in range(seat * 4, seat * 4 + 4):
            tracker.named[place] = tracker.switched[place] = 0.0
        for _ in range(setup.hand_size):
            _take_top(table, seat)
        table.drawn[seat] = 0
        note_cards_taken(tracker, seat, setup.hand_size)
    while not setup.dealer_names and table.stock[now[STOCK] - 1] % 13 == 7:
        shuffle(table.stock, now[STOCK])
    now[STOCK] -= 1
    starter = table.pile[0] = table.stock[now[STOCK]]
    now[SUIT], now[RANK], now[NAMING] = starter // 13, starter % 13 + 1, starter % 13 == 7
    now[TURN] = dealer if now[NAMING] else (dealer + 1) % setup.seats
    now[DIRECTION], now[PILE], now[DRAWN] = 1, 1, -1
    now[OWED] = now[TURNS] = now[ENDING] = 0


def legal_codes(setup: Setup, table: Table, codes: Array) -> int:
    """Fill `codes` with the legal moves, in the engine's order, and say how many there are."""
    now, seat = table.now, table.now[TURN]
    if now[NAMING]:
        for suit in range(4):
            codes[suit] = NAME_CODE + suit
        return 4
    drawable = _can_draw(setup, table)
    if now[OWED]:
        faces = table.masks[seat] & rank_mask(setup.draw_two * setup.stacking)
        draw, pass_ = drawable, not drawable
    elif now[DRAWN] >= 0 and setup.draw == ONE_MAY_PLAY:
        faces, draw, pass_ = 1 << now[DRAWN], False, True
    else:
        faces = table.masks[seat] & _fits(table, seat)
        draw, pass_ = drawable and (setup.free_draw > 0 or faces == 0), not drawable and faces == 0
    count = 0
    names = table.tracker.counts[seat] > 1 or not _on_last_hand(setup, table)
    for face in range(52):
        if faces >> face & 1:
            for suit in range(4):
                if suit == face // 13 or (names and face % 13 + 1 == table.wilds[seat]):
                    codes[count] = face * 4 + suit
                    count += 1
    if draw:
        codes[count] = DRAW_CODE
    codes[count + draw] = PASS_CODE
    return count + int(draw) + int(pass_)


def make_move(setup: Setup, table: Table, code: int) -> None:
    now, seat = table.now, table.now[TURN]
    if code < NAME_CODE:
        _play(setup, table, code // 4, code % 4)
    elif code < DRAW_CODE:
        now[SUIT], now[RANK], now[NAMING] = code - NAME_CODE, 0, 0
        now[TURN] = (seat + 1) % setup.seats
        note_naming(table.tracker, seat, now[SUIT])
    elif code == PASS_CODE:
        _pass(setup, table)
    elif now[OWED]:
        _take(setup, table, now[OWED])
        _pass(setup, table)
    else:
        _draw(setup, table)


def hand_points(table: Table, seat: int) -> int:
    points = 0
    for face in range(52):
        points += table.copies[seat][face] * VALUES[face]
    return points


def _fits(table: Table, seat: int) -> int:
    return fit_mask(table.now[SUIT], table.now[RANK], table.wilds[seat])


def _can_draw(setup: Setup, table: Table) -> bool:
    return bool(table.now[STOCK] > 0 or (setup.reshuffle > 0 and table.now[PILE] > 1))


def _on_last_hand(setup: Setup, table: Table) -> bool:
    return bool(setup.scoring != COUNTDOWN or table.wilds[table.now[TURN]] == 1)


def _play(setup: Setup, table: Table, face: int, suit: int) -> None:
    now, seat, rank = table.now, table.now[TURN], face % 13 + 1
    passed_over = 0 if now[DRAWN] >= 0 or now[OWED] else _fits(table, seat)
    note_play(table.tracker, seat, face, now[SUIT], passed_over, table.wilds[seat])
    table.copies[seat][face] -= 1
    if not table.copies[seat][face]:
        table.masks[seat] ^= 1 << face
    table.pile[now[PILE]] = face
    now[PILE] += 1
    now[SUIT], now[RANK] = suit, rank
    if rank == table.wilds[seat]:
        now[RANK] = 0
        note_naming(table.tracker, seat, suit)
    if not table.masks[seat]:
        is_out = _on_last_hand(setup, table)
        table.wilds[seat] -= setup.scoring == COUNTDOWN
        if is_out:
            now[ENDING] = OUT
            return
        _take(setup, table, table.wilds[seat])
    if rank == setup.draw_two:
        now[OWED] += 2
    elif rank == setup.skip or (rank == setup.reverse and setup.seats == 2):
        now[TURN] = (seat + now[DIRECTION]) % setup.seats
    elif rank == setup.reverse:
        now[DIRECTION] = -now[DIRECTION]
    _end_turn(setup, table)


def _take_top(table: Table, seat: int) -> int:
    table.now[STOCK] -= 1
    face: int = table.stock[table.now[STOCK]]
    table.copies[seat][face] += 1
    table.masks[seat] |= 1 << face
    table.drawn[seat] += 1
    return face


def _restock(setup: Setup, table: Table) -> None:
    now = table.now
    if now[STOCK]:
        return
    once = twice = 0
    for place in range(now[PILE]):
        face = table.stock[place] = table.pile[place]
        once, twice = once | 1 << face, twice | (once & 1 << face)
    for seat in range(setup.seats):
        note_lacking(table.tracker, seat, once if setup.packs == 1 else twice, CERTAIN)
    table.pile[0] = table.pile[now[PILE] - 1]
    now[STOCK], now[PILE] = now[PILE] - 1, 1
    shuffle(table.stock, now[STOCK])


def _take(setup: Setup, table: Table, count: int) -> None:
    """Draw the cards owed, or a new hand in Countdown."""
    seat = table.now[TURN]
    for taken in range(count):
        if not _can_draw(setup, table):
            return
        if setup.stacking and not taken:
            note_lacking(table.tracker, seat, rank_mask(setup.draw_two), TEXTBOOK)
        _restock(setup, table)
        _take_top(table, seat)
        note_cards_taken(table.tracker, seat, 1)


def _draw(setup: Setup, table: Table) -> None:
    now, seat = table.now, table.now[TURN]
    fits = _fits(table, seat)
    while True:
        _restock(setup, table)
        face = now[DRAWN] = _take_top(table, seat)
        note_draw(table.tracker, seat, 1, fits, setup.free_draw > 0)
        if fits >> face & 1 or setup.draw != UNTIL_PLAYABLE or not _can_draw(setup, table):
            break
    if setup.draw != UNTIL_PLAYABLE:
        if setup.draw == ONE or not fits >> face & 1:
            _pass(setup, table)
    elif not table.masks[seat] & fits:
        if setup.dead_end_drawn:
            now[ENDING] = NO_RESULT
        else:
            _pass(setup, table)


def _pass(setup: Setup, table: Table) -> None:
    now, seat, drew = table.now, table.now[TURN], table.now[DRAWN] >= 0
    if not now[OWED] and not (drew and setup.draw == ONE):
        may_have_kept = drew and (setup.draw == ONE_MAY_PLAY or setup.free_draw > 0)
        note_lacking(table.tracker, seat, _fits(table, seat), LIKELY if may_have_kept else CERTAIN)
    now[OWED] = 0
    _end_turn(setup, table)


def _end_turn(setup: Setup, table: Table) -> None:
    now = table.now
    now[TURN], now[DRAWN] = (now[TURN] + now[DIRECTION]) % setup.seats, -1
    now[TURNS] += 1
    if now[TURNS] >= TURN_LIMIT:
        now[ENDING] = BLOCKED
        return
    if now[OWED] or _can_draw(setup, table) or table.masks[now[TURN]] & _fits(table, now[TURN]):
        return
    if setup.dead_end_drawn:
        now[ENDING] = NO_RESULT
        return
    for seat in range(setup.seats):
        if table.masks[seat] & _fits(table, seat):
            return
    now[ENDING] = BLOCKED
