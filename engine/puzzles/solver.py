"""Solves two hands and a draw pile, all face up. The house's endgame solver has no draw pile."""

from engine.cards import EIGHT, PACK, RANK_FACES, SUIT_FACES, SUITS, mask
from engine.deal import Deal
from engine.rules import Rules

# The only rules that the solver knows: eights are wild, and whoever can't play draws one card.
RULES = Rules(draw="one", scoring="none")
OUT = 100  # more than a hand can have turns

_WILDS = RANK_FACES[EIGHT]
_NAMED = [SUIT_FACES[suit] | _WILDS for suit in SUITS]
# By a card's bit: the faces that fit after it, for each way to play it.
_LEAVES = {
    card.bit: _NAMED if card.rank == EIGHT else [_NAMED[card.suit] | RANK_FACES[card.rank]]
    for card in PACK
}


class Solver:
    """For one position and those that follow from it."""

    def __init__(self, deal: Deal) -> None:
        self._to_draw = [card.bit for card in reversed(deal.stock)]
        self._known: dict[tuple[int, int, int, int], int] = {}

    def value(self, deal: Deal, seat: int) -> int:
        """`OUT` less the turns until `seat` goes out, that negated if the other does, or 0.

        The winner hurries and the loser delays. The turns are those of both seats.
        """
        if deal.ending:
            return 0 if deal.ending != "out" else -OUT if deal.hands[seat] else OUT
        fits = _LEAVES[deal.pile[-1].bit][deal.named or 0]
        mine, theirs = mask(deal.hands[deal.turn]), mask(deal.hands[1 - deal.turn])
        value = self._search(mine, theirs, fits, len(deal.stock))
        return value if seat == deal.turn else -value

    def _search(self, mine: int, theirs: int, fits: int, left: int) -> int:
        if not theirs:
            return -OUT
        key = mine, theirs, fits, left
        if key in self._known:
            return self._known[key]
        if playable := mine & fits:
            best, quickest = -OUT, OUT - 2 * (mine.bit_count() - 1)
            while playable and best < quickest:
                bit = playable & -playable
                playable ^= bit
                for then in _LEAVES[bit]:
                    best = max(best, -self._search(theirs, mine ^ bit, then, left))
                    if best == quickest:
                        break
        elif left:
            best = -self._search(theirs, mine | self._to_draw[left - 1], fits, left - 1)
        else:
            best = -self._search(theirs, mine, fits, 0) if theirs & fits else 0
        value = self._known[key] = best - (best > 0) + (best < 0)
        return value
