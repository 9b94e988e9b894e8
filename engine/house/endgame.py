"""What needs no network: moves that go out for certain, and two known hands with no stock left."""

from collections.abc import Sequence

from engine.cards import EIGHT, PACK, SUITS, Card, Cards, Suit, points
from engine.house.clues import unseen_cards
from engine.moves import Move, Play
from engine.view import View

_LONGEST_RUN = 6  # cards; it bounds the search for a way out
_UNBOUNDED = 10_000
# What lies on top: a face, a suit named by a wild, or a draw-two that awaits its answer.
_NAMED, _OWED = 52, 56


class _OutOfNodes(Exception):
    pass


def goes_out(view: View, move: Move) -> bool:
    """Whether this is the last card, or starts a run of powers that leaves the other no turn."""
    if not isinstance(move, Play) or len(view.hand) > _LONGEST_RUN:
        return False
    if view.rules.scoring == "countdown" and view.wild != 1:
        return False
    return _runs_out(view, view.hand, move.card, move.suit)


def worth_of_going_out(view: View) -> float:
    """In an appraisal's units, taking each hidden card for an average one."""
    if not view.rules.has_target:
        return 100.0
    unseen = unseen_cards(view)
    left = points(unseen) / len(unseen) * (sum(view.counts) - len(view.hand))
    return left if view.rules.scoring == "collect" else left / (view.seats - 1)


def _runs_out(view: View, hand: Cards, card: Card, named: Suit | None) -> bool:
    place, rules = hand.index(card), view.rules
    rest = hand[:place] + hand[place + 1 :]
    if not rest:
        return True
    unanswerable = None if rules.stacking else rules.draw_two
    if view.seats > 2 or card.rank not in (rules.skip, rules.reverse, unanswerable):
        return False
    suit = card.suit if named is None else named
    return any(
        _runs_out(view, rest, other, None)
        for other in set(rest)
        if other.suit is suit or other.rank in (card.rank, view.wild)
    )


def is_solvable(view: View) -> bool:
    """Whether the seat to move can work out every card that is still in play."""
    if view.seats != 2 or view.stock or view.rules.reshuffle or view.choices.name_suit:
        return False
    return len(unseen_cards(view)) == sum(view.counts) - len(view.hand)


def best_move(view: View, moves: Sequence[Move], nodes: int) -> Move | None:
    """The first of the best `moves`. If the nodes run out, the best of those solved, if any."""
    solver, best, best_value = _Solver(view, nodes), None, -_UNBOUNDED
    try:
        for move in moves:
            if (value := solver.after(move, best_value)) > best_value:
                best, best_value = move, value
    except _OutOfNodes:
        pass
    return best


def solve(view: View, moves: Sequence[Move], nodes: int) -> list[int] | None:
    """Each move's margin under best play (1, 0 or -1 with no scoring), or None if too deep."""
    solver = _Solver(view, nodes)
    try:
        return [solver.after(move, -_UNBOUNDED) for move in moves]
    except _OutOfNodes:
        return None


class _Solver:
    """Alpha-beta search. A hand is a mask with a bit for each card, so duplicates stay apart."""

    def __init__(self, view: View, nodes: int) -> None:
        rules = self.rules = view.rules
        theirs = unseen_cards(view)
        # Low bits are tried first: high cards, and wilds last.
        held = sorted(
            [(card, True) for card in view.hand] + [(card, False) for card in theirs],
            key=lambda pair: (pair[0].rank == EIGHT, -pair[0].value),
        )
        self.cards = [card for card, _ in held]
        self.mine = sum(1 << place for place, (_, own) in enumerate(held) if own)
        self.theirs = (1 << len(held)) - 1 - self.mine
        self.my_points, self.their_points = points(view.hand), points(theirs)
        self.top = view.top.index if view.named is None else _NAMED + view.named

        of_suit, of_rank = [0] * 4, [0] * 14
        for place, card in enumerate(self.cards):
            of_suit[card.suit] |= 1 << place
            of_rank[card.rank] |= 1 << place
        self.wilds = of_rank[EIGHT]
        self.fits = [of_suit[card.suit] | of_rank[card.rank] | self.wilds for card in PACK]
        self.fits += [of_suit[suit] | self.wilds for suit in SUITS]
        self.fits += [of_rank[rules.draw_two or 0] if rules.stacking else 0] * len(PACK)
        # For each bit: the card's value, the tops that it can leave, and whether it skips.
        self.effects = {
            1 << place: (
                card.value,
                range(_NAMED, _OWED)
                if card.rank == EIGHT
                else (card.index + _OWED * (card.rank == rules.draw_two),),
                card.rank in (rules.skip, rules.reverse),
            )
            for place, card in enumerate(self.cards)
        }
        self.bounds: dict[tuple[int, int, int], tuple[int, int]] = {}
        self.nodes = nodes

    def after(self, move: Move, alpha: int) -> int:
        """The value of `move`: exact if above `alpha`."""
        mine, theirs, top = self.mine, self.theirs, self.top
        kept, against, skips = self.my_points, self.their_points, False
        if isinstance(move, Play):
            bit = next(
                1 << place
                for place, card in enumerate(self.cards)
                if card is move.card and mine >> place & 1
            )
            value, tops, skips = self.effects[bit]
            mine, kept, top = mine ^ bit, kept - value, tops[move.suit or 0]
            if not mine:
                return self._margin(0, against)
        if skips:
            return self._search(mine, theirs, top, kept, against, alpha, _UNBOUNDED)
        return -self._search(theirs, mine, top, against, kept, -_UNBOUNDED, -alpha)

    def _margin(self, kept: int, against: int) -> int:
        if self.rules.scoring == "collect" or kept == against:
            return against - kept
        if self.rules.scoring == "penalty":
            return against if kept < against else -kept
        return 1 if kept < against else -1

    def _search(
        self, mine: int, theirs: int, top: int, kept: int, against: int, alpha: int, beta: int
    ) -> int:
        self.nodes -= 1
        if self.nodes < 0:
            raise _OutOfNodes
        playable = mine & self.fits[top]
        if not playable and top < _OWED:
            if self.rules.dead_end == "drawn":
                return 0
            if not theirs & self.fits[top]:
                return self._margin(kept, against)
            return -self._search(theirs, mine, top, against, kept, -beta, -alpha)
        if playable and not mine & mine - 1:
            return self._margin(0, against)

        key = (mine, theirs, top)
        # Nobody can win more than the other hand holds.
        low, high = self.bounds.get(key) or (-kept, against)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)

        best = -_UNBOUNDED
        if top >= _OWED:
            best = -self._search(theirs, mine, top - _OWED, against, kept, -beta, -alpha)
        while playable and best < beta:
            bit = playable & -playable
            # One wild is as good as another.
            playable &= ~self.wilds if bit & self.wilds else ~bit
            value, tops, skips = self.effects[bit]
            rest, left = mine ^ bit, kept - value
            for new_top in tops:
                floor = best if best > alpha else alpha
                if skips:
                    result = self._search(rest, theirs, new_top, left, against, floor, beta)
                else:
                    result = -self._search(theirs, rest, new_top, against, left, -beta, -floor)
                if result > best:
                    best = result
                    if best >= beta:
                        break
        self.bounds[key] = (best if best > alpha else low, best if best < beta else high)
        return best
