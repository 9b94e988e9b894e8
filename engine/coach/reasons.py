"""Why one move is better than another. A reason is true of the first and not of the second."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from engine.cards import JOKER, Card, Cards, Suit
from engine.coach.after_move import AfterMove, after_move, cards_to_draw
from engine.events import Drew, Named, Played
from engine.house.clues import unseen_cards
from engine.house.expert import could_hold
from engine.moves import Draw, Move
from engine.rules import traits_of
from engine.view import View

CLOSE_TO_OUT = 2  # cards
MANY_POINTS = 5

Why = Literal[
    "finishes",  # another turn, and the last card fits
    "calls",  # the other move draws cards for a missed call
    "goes_out",
    "goes_out_for_team",
    "answers",  # the other draws the cards owed
    "cancels",  # the other passes the cards owed on
    "can_finish",  # the other leaves only a card that may not be played last
    "plays",  # the other draws or passes
    "sheds_cards",
    "keeps_wild",  # or a joker
    "attacks",  # the next seat owes more
    "goes_again",
    "holds_off",  # the other gives the turn to an opponent with fewer cards
    "helps_partner",  # the turn goes to a partner who is close to going out
    "skips",
    "sheds_in_time",  # more points, with a seat close to going out
    "cannot_follow",  # nothing that the next seat may hold fits
    "void",  # the next seat holds none of the suit, wilds aside
    "drew_on",  # the next seat's last draw was on the suit
    "avoids_named",  # the other leaves the suit that the next seat named
    "keeps_power",
    "long_suit",
    "sheds_points",
    "keeps_suits",
    "keeps_pair",  # of one rank in two suits, which is a way to change suit
    "leads_on",  # more of the player's own cards fit on it
    "few_fit",  # fewer of the hidden cards do
    "lone_card",  # the last of its suit in the hand
]


@dataclass(frozen=True, slots=True)
class MoveReason:
    why: Why
    counts: tuple[int, int] = (0, 0)  # after the better move, and after the other
    seat: int | None = None
    suits: tuple[Suit, ...] = ()  # likewise
    card: Card | None = None  # one of the player's own
    wilds_aside: bool = False  # a wild of such a suit is left out of the count


def reason_for(view: View, better: Move, other: Move) -> MoveReason | None:
    """The strongest reason in favour of `better`, if there is one."""
    return next(reasons_for(view, better, other), None)


def reasons_for(view: View, better: Move, other: Move) -> Iterator[MoveReason]:
    """Strongest first."""
    ours, theirs = after_move(view, better), after_move(view, other)
    if _finishes(view, ours) and theirs.kept and not _finishes(view, theirs):
        yield MoveReason("finishes")
    if theirs.penalty > ours.penalty:
        yield MoveReason("calls", (ours.penalty, theirs.penalty))
    if not ours.kept and theirs.kept:
        yield MoveReason("goes_out_for_team" if view.rules.teams else "goes_out")
    if not ours.kept or not theirs.kept:
        return
    if view.owed and ours.played and isinstance(other, Draw):
        to_draw = cards_to_draw(view, view.pile)
        yield MoveReason("answers", (0, min(view.owed, to_draw)))
    if view.owed and theirs.owed and not ours.owed and _cancels(view, ours):
        yield MoveReason("cancels", (0, theirs.owed))
    in_cards, in_turns = _in_cards(view, ours, theirs), _in_turns(view, ours, theirs)
    waiting = theirs.next_seat
    must_stop = waiting is not None and view.counts[waiting] <= CLOSE_TO_OUT
    must_stop &= not _is_partner(view, waiting)
    yield from chain(in_turns, in_cards) if must_stop else chain(in_cards, in_turns)
    points = (view.rules.points(ours.played), view.rules.points(theirs.played))
    lead = points[0] - points[1] if view.rules.is_scored and theirs.played else 0
    opponents = (seat for seat in range(view.seats) if _is_opponent(view, seat))
    closest = min(opponents, key=view.counts.__getitem__)
    if lead >= MANY_POINTS and view.counts[closest] <= CLOSE_TO_OUT:
        yield MoveReason("sheds_in_time", points, closest)
    yield from _against_the_next_seat(view, ours, theirs)
    yield from _in_suits(view, ours, theirs)
    if lead >= MANY_POINTS:
        yield MoveReason("sheds_points", points)
    yield from _in_the_hand_kept(view, ours, theirs)
    yield from _in_what_fits(view, ours, theirs)
    if 0 < lead < MANY_POINTS:
        yield MoveReason("sheds_points", points)
    if (suit := _lone_suit(view, ours)) is not None and _lone_suit(view, theirs) is None:
        yield MoveReason("lone_card", suits=(suit,))


def _is_opponent(view: View, seat: int | None) -> bool:
    assert view.seat is not None
    return seat is not None and view.rules.side_of(seat) != view.rules.side_of(view.seat)


def _is_partner(view: View, seat: int | None) -> bool:
    return seat not in (None, view.seat) and not _is_opponent(view, seat)


def _in_cards(view: View, ours: AfterMove, theirs: AfterMove) -> Iterator[MoveReason]:
    if _is_stranded(view, theirs) and not _is_stranded(view, ours):
        yield MoveReason("can_finish", card=theirs.kept[0])
    if len(ours.played) > len(theirs.played):
        why: Why = "sheds_cards" if theirs.played else "plays"
        yield MoveReason(why, (len(ours.played), len(theirs.played)))
    saves_a_wild = len(_wilds(view, ours.kept)) > len(_wilds(view, theirs.kept))
    if saves_a_wild and not _is_stranded(view, ours):
        yield MoveReason("keeps_wild", card=_wilds(view, _saved(ours, theirs))[0])


def _in_turns(view: View, ours: AfterMove, theirs: AfterMove) -> Iterator[MoveReason]:
    first, second = ours.next_seat, theirs.next_seat
    if first is None or second is None:
        return
    if first == view.seat:
        if not ours.owed and second != view.seat:
            yield MoveReason("goes_again")
        return
    if ours.owed > theirs.owed and _is_opponent(view, first):
        yield MoveReason("attacks", (ours.owed, theirs.owed if first == second else 0), first)
    if second == view.seat:
        return
    held = view.counts[first], view.counts[second]
    to_partner = _is_partner(view, first) and not ours.owed
    is_a_threat = _is_opponent(view, second) and held[1] <= CLOSE_TO_OUT + 1
    if is_a_threat and (to_partner or held[0] > held[1]) and not theirs.owed:
        yield MoveReason("holds_off", held, second)
    if to_partner and first != second and held[0] <= CLOSE_TO_OUT:
        yield MoveReason("helps_partner", (held[0], 0), first)
    skipped = [one for one in ours.skipped if one not in theirs.skipped and _is_opponent(view, one)]
    if skipped and len(ours.skipped) > len(theirs.skipped):
        yield MoveReason("skips", seat=skipped[0])


def _against_the_next_seat(view: View, ours: AfterMove, theirs: AfterMove) -> Iterator[MoveReason]:
    seat = ours.next_seat
    if seat is None or not _is_opponent(view, seat) or seat != theirs.next_seat:
        return
    if ours.suit is None or theirs.owed:
        return
    possible = could_hold(view, seat)
    if not _fitting(possible, ours.fits_next) and _fitting(possible, theirs.fits_next):
        yield MoveReason("cannot_follow", seat=seat)
    if theirs.suit is None or theirs.suit is ours.suit:
        return
    suits = (ours.suit, theirs.suit)
    held = {card.suit for card in possible if card.rank != view.wilds[seat]}
    if ours.suit not in held and theirs.suit in held:
        has_wild = any(card.suit is ours.suit for card in possible)
        yield MoveReason("void", seat=seat, suits=suits, wilds_aside=has_wild)
    drew_on, named = _suits_drawn_on_and_named(view, seat)
    if drew_on is ours.suit and theirs.suit in held:
        yield MoveReason("drew_on", seat=seat, suits=suits)
    if named is theirs.suit and theirs.suit in held:
        yield MoveReason("avoids_named", seat=seat, suits=suits)


def _in_suits(view: View, ours: AfterMove, theirs: AfterMove) -> Iterator[MoveReason]:
    if ours.suit is None or theirs.suit is None or ours.suit is theirs.suit:
        return
    mine, other = _plain(view, ours.kept), _plain(view, theirs.kept)
    lengths = (_in_suit(mine, ours.suit), _in_suit(other, theirs.suit))
    with_wilds = (_in_suit(ours.kept, ours.suit), _in_suit(theirs.kept, theirs.suit))
    if lengths[0] > lengths[1]:
        suits = (ours.suit, theirs.suit)
        yield MoveReason("long_suit", lengths, suits=suits, wilds_aside=with_wilds != lengths)


def _in_the_hand_kept(view: View, ours: AfterMove, theirs: AfterMove) -> Iterator[MoveReason]:
    def powers(cards: Cards) -> Cards:
        return tuple(card for card in cards if view.rules.effect_of(card))

    if len(powers(ours.kept)) > len(powers(theirs.kept)) and not _is_stranded(view, ours):
        yield MoveReason("keeps_power", card=powers(_saved(ours, theirs))[0])
    mine, other = _plain(view, ours.kept), _plain(view, theirs.kept)
    suits, other_suits = {card.suit for card in mine}, {card.suit for card in other}
    if suits > other_suits:
        yield MoveReason("keeps_suits", suits=(min(suits - other_suits),))
    pairs, other_pairs = _paired_ranks(mine), _paired_ranks(other)
    if pairs > other_pairs:
        rank = min(pairs - other_pairs)
        card = next(card for card in _saved(ours, theirs) if card.rank == rank)
        yield MoveReason("keeps_pair", card=card)


def _in_what_fits(view: View, ours: AfterMove, theirs: AfterMove) -> Iterator[MoveReason]:
    if not ours.fits_next or not theirs.fits_next or ours.owed or theirs.owed:
        return
    follows = (len(_fitting(ours.kept, ours.fits_me)), len(_fitting(theirs.kept, theirs.fits_me)))
    if follows[0] > follows[1] and ours.played and not _is_stranded(view, ours):
        yield MoveReason("leads_on", follows)
    hidden = unseen_cards(view)
    fit = (len(_fitting(hidden, ours.fits_next)), len(_fitting(hidden, theirs.fits_next)))
    if fit[0] < fit[1] and all(_is_opponent(view, one.next_seat) for one in (ours, theirs)):
        yield MoveReason("few_fit", fit)


def _suits_drawn_on_and_named(view: View, seat: int) -> tuple[Suit | None, Suit | None]:
    """The suit that `seat` last drew on, and the one that it last named.

    A sign lapses once the seat has shown otherwise: by following the first suit without a draw,
    or by drawing on the second.
    """
    suit, drew_on, named, has_drawn = view.starter.suit, None, None, False
    for event in view.log:
        if isinstance(event, Drew) and event.seat == seat and event.cause == "turn":
            drew_on, has_drawn = suit, True
            named = None if named is suit else named
        elif isinstance(event, Played | Named):
            suit = event.suit if isinstance(event, Named) else _suit_left_by(event)
            if event.seat == seat and event.suit is not None:
                named = suit
            if event.seat == seat and drew_on is suit and (event.suit is not None or not has_drawn):
                drew_on = None
            has_drawn = False
    return drew_on, named


def _suit_left_by(play: Played) -> Suit:
    return play.card.suit if play.suit is None else play.suit


def _lone_suit(view: View, after: AfterMove) -> Suit | None:
    """The suit of a plain card played, if it was the only one held."""
    suits = (card.suit for card in _plain(view, after.played))
    return next((suit for suit in suits if _in_suit(view.hand, suit) == 1), None)


def _is_stranded(view: View, after: AfterMove) -> bool:
    """Whether a play leaves only a card that may not be played last."""
    barred = traits_of(view.rules).never_last & after.kept[0].bit
    return bool(barred and after.played and len(after.kept) == 1 and not after.penalty)


def _finishes(view: View, after: AfterMove) -> bool:
    goes_again = after.next_seat == view.seat and len(after.kept) == 1 and not after.penalty
    return (
        goes_again and bool(after.fits_next & after.kept[0].bit) and not _is_stranded(view, after)
    )


def _cancels(view: View, after: AfterMove) -> bool:
    return any(effect and effect.cancels for effect in map(view.rules.effect_of, after.played))


def _saved(ours: AfterMove, theirs: AfterMove) -> Cards:
    return tuple(Counter(ours.kept) - Counter(theirs.kept))


def _wilds(view: View, cards: Cards) -> Cards:
    return tuple(card for card in cards if card.rank in (view.wild, JOKER.rank))


def _plain(view: View, cards: Cards) -> Cards:
    return tuple(card for card in cards if card.rank not in (view.wild, JOKER.rank))


def _paired_ranks(cards: Cards) -> set[int]:
    return {rank for rank, suits in Counter(card.rank for card in set(cards)).items() if suits > 1}


def _in_suit(cards: Cards, suit: Suit) -> int:
    return sum(card.suit is suit for card in cards)


def _fitting(cards: Cards | frozenset[Card], faces: int) -> Cards:
    return tuple(card for card in cards if faces & card.bit)
