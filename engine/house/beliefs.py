"""How likely each other seat is to hold each card, from what the tracker has excluded.

Training compiles `update_beliefs`, so it fills lists that it is given and makes none.
"""

from typing import NamedTuple

from engine.cards import PACK
from engine.house.position import Position
from engine.house.tracker import LIKELY, READINGS, TEXTBOOK, Tracker

VALUES = tuple(card.value for card in PACK)

# An excluded face keeps a little weight, in case the reading is wrong.
_LIKELY_DOUBT, _TEXTBOOK_DOUBT = 0.001, 0.05

# Offsets in a row of `Beliefs.expected`, after the expected copies of the 52 faces. The figures
# for a suit leave out that seat's wilds.
SUIT_CARDS, SUIT_VOID, SUIT_POINTS, RANK_CARDS, POINTS = 52, 56, 60, 63, 77
ROW = 78


class Beliefs(NamedTuple):
    expected: list[list[float]]  # [seat * READINGS + reading]; none for the certain reading
    faces: list[int]  # scratch: the faces still unseen
    weights: list[float]  # scratch


def blank_beliefs(seats: int) -> Beliefs:
    return Beliefs([[0.0] * ROW for _ in range(seats * READINGS)], [0] * 52, [0.0] * 52)


def update_beliefs(position: Position, tracker: Tracker, beliefs: Beliefs) -> None:
    different = 0
    for face in range(52):
        if position.unseen[face]:
            beliefs.faces[different] = face
            different += 1
    for seat in range(position.setup.seats):
        if seat != position.seat:
            for reading, doubt in ((LIKELY, _LIKELY_DOUBT), (TEXTBOOK, _TEXTBOOK_DOUBT)):
                index = seat * READINGS + reading
                row, excluded = beliefs.expected[index], tracker.excluded[index]
                _spread(
                    position.unseen, excluded, tracker.counts[seat], doubt, different, beliefs, row
                )
                _sum_up(position.wilds[seat], different, beliefs.faces, row)


def _spread(
    unseen: list[int],
    excluded: list[int],
    held: int,
    doubt: float,
    different: int,
    beliefs: Beliefs,
    row: list[float],
) -> None:
    """Share out the unseen cards among the slots, the most restricted first."""
    faces, weights = beliefs.faces, beliefs.weights
    for place in range(ROW):
        row[place] = 0.0
    slot = 0
    while slot < held:
        barred, alike = excluded[slot], 0
        while slot < held and excluded[slot] == barred:
            slot, alike = slot + 1, alike + 1
        total = 1e-9
        for place in range(different):
            face = faces[place]
            weight = unseen[face] - row[face]
            if barred >> face & 1:
                weight *= doubt
            weights[place] = weight
            total += weight
        share = min(1.0, alike / total)
        for place in range(different):
            row[faces[place]] += share * weights[place]


def _sum_up(wild: int, different: int, faces: list[int], row: list[float]) -> None:
    for suit in range(4):
        row[SUIT_VOID + suit] = 1.0
    for place in range(different):
        face = faces[place]
        suit, rank, copies = face // 13, face % 13 + 1, row[face]
        row[RANK_CARDS + rank] += copies
        row[POINTS] += copies * VALUES[face]
        if rank != wild:
            row[SUIT_CARDS + suit] += copies
            row[SUIT_POINTS + suit] += copies * VALUES[face]
            row[SUIT_VOID + suit] *= 1.0 - copies if copies < 1.0 else 0.0
