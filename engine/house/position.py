"""A view and its moves as plain numbers, so that training can compile the code that uses them."""

from typing import NamedTuple, get_args

from engine.house.tracker import unseen_copies
from engine.moves import Draw, Move, NameSuit, Play
from engine.rules import DrawRule, Rules, Scoring
from engine.view import View

UNTIL_PLAYABLE, ONE, ONE_MAY_PLAY = range(3)
NO_SCORING, COLLECT, PENALTY, COUNTDOWN = range(4)

# A play's code is its face * 4 + the suit that the next card must follow. The other moves:
NAME_CODE, DRAW_CODE, PASS_CODE = 208, 212, 213


class Setup(NamedTuple):
    """The rules at this many seats. A power that no rank has is 0."""

    seats: int
    packs: int
    hand_size: int
    draw: int
    free_draw: int
    reshuffle: int
    dealer_names: int
    dead_end_drawn: int
    scoring: int
    target: int
    draw_two: int
    skip: int
    reverse: int
    stacking: int


class Position(NamedTuple):
    setup: Setup
    seat: int
    hand: list[int]  # faces in order; only as many count as the seat holds
    unseen: list[int]  # copies of each face in the stock or in other hands
    wilds: list[int]
    totals: list[int]
    suit: int
    rank: int  # 0 when a wild named the suit
    direction: int
    owed: int
    stock: int
    pile: int


def setup_of(rules: Rules, seats: int) -> Setup:
    return Setup(
        seats=seats,
        packs=rules.pack_count(seats),
        hand_size=rules.cards_dealt(seats),
        draw=get_args(DrawRule).index(rules.draw),
        free_draw=int(rules.free_draw),
        reshuffle=int(rules.reshuffle),
        dealer_names=int(rules.starter == "dealer_names"),
        dead_end_drawn=int(rules.dead_end == "drawn"),
        scoring=get_args(Scoring).index(rules.scoring),
        target=rules.real_target(seats) if rules.has_target else 0,
        draw_two=rules.draw_two or 0,
        skip=rules.skip or 0,
        reverse=rules.reverse or 0,
        stacking=int(rules.stacking and rules.draw_two is not None),
    )


def position_of(view: View) -> Position:
    assert view.seat is not None
    return Position(
        setup=setup_of(view.rules, view.seats),
        seat=view.seat,
        hand=[card.index for card in view.hand],
        unseen=unseen_copies(view),
        wilds=list(view.wilds),
        totals=list(view.totals),
        suit=int(view.suit),
        rank=view.top.rank if view.named is None else 0,
        direction=view.direction,
        owed=view.owed,
        stock=view.stock,
        pile=len(view.pile),
    )


def move_code(move: Move) -> int:
    if isinstance(move, Play):
        return move.card.index * 4 + (move.card.suit if move.suit is None else move.suit)
    if isinstance(move, NameSuit):
        return NAME_CODE + move.suit
    return DRAW_CODE if isinstance(move, Draw) else PASS_CODE
