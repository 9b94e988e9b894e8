"""How a move would leave the table, as far as its player can be sure."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.cards import JOKER, Card, Cards, Suit, in_order
from engine.events import Skipped
from engine.moves import Draw, Move, Play
from engine.turns import Turns
from engine.view import View


class AfterMove(NamedTuple):
    """If it is equal for two moves, they differ only in the order of some discards."""

    played: Cards  # sorted
    kept: Cards  # the rest of the hand, without any cards drawn
    penalty: int = 0  # cards drawn for a missed call
    next_seat: int | None = None  # None after a draw, when all the rest depends on the card
    direction: int = 1
    skipped: tuple[int, ...] = ()
    owed: int = 0  # by the next seat, as far as there are cards to draw
    suit: Suit | None = None  # to follow; None on a joker, and while cards are owed
    fits_next: int = 0  # the faces that the next seat could play
    fits_me: int = 0  # those that the player could, if the table came round as it is


def after_move(view: View, move: Move) -> AfterMove:
    assert view.seat is not None
    if isinstance(move, Draw):
        return AfterMove((), view.hand)

    # Stand-ins for the hidden cards, and a stock that one move can't use up.
    hands = [[JOKER] * count for count in view.counts]
    hands[view.seat] = list(view.hand)
    turns = Turns(view, view.seat, hands, list(view.rules.pack), list)
    turns.log = []
    turns.apply(move)
    played = move.cards if isinstance(move, Play) else ()
    kept = in_order((Counter(view.hand) - Counter(played)).elements())
    if turns.ending == "out":
        return AfterMove(in_order(played), kept)
    top, taken = turns.pile[-1], len(turns.taken)
    to_draw = cards_to_draw(view, turns.pile)
    if to_draw <= taken and view.rules.play_after_penalty:
        turns.owed = 0
    suit = top.suit if turns.named is None else turns.named
    return AfterMove(
        played=in_order(played),
        kept=kept,
        penalty=min(taken, to_draw) if kept else 0,
        next_seat=turns.turn,
        direction=turns.direction,
        skipped=tuple(event.seat for event in turns.log if isinstance(event, Skipped)),
        owed=min(turns.owed, max(0, to_draw - taken)),
        suit=None if turns.owed or top is JOKER else suit,
        fits_next=turns.faces_that_fit(turns.turn),
        fits_me=turns.faces_that_fit(view.seat),
    )


def cards_to_draw(view: View, pile: Sequence[Card]) -> int:
    return view.stock + (len(pile) - 1 if view.rules.reshuffle else 0)
