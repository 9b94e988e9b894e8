"""One hand of the game, from the deal to its last card. Every function returns a new `Deal`."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple, TypeVar

from engine.cards import JOKER, Card, Cards, Suit, in_order
from engine.events import Event, HandEnding
from engine.moves import DRAW, PASS, Draw, IllegalMove, Move, NameSuit, Play
from engine.rules import Rules
from engine.shuffle import shuffled
from engine.turns import Turns
from engine.view import NO_CHOICES, Choices

T = TypeVar("T")


class Deal(NamedTuple):
    version: int  # the `ENGINE_VERSION` that the game began under
    rules: Rules
    seed: bytes
    number: int
    dealer: int
    dealt: tuple[Cards, ...]
    starter: Card
    hands: tuple[Cards, ...]  # each sorted
    draws: tuple[Cards, ...]  # the cards behind each seat's `Drew` events
    wilds: tuple[int, ...]
    stock: Cards  # next card first
    pile: Cards  # top card last
    turn: int
    shuffles: int = 1
    naming: bool = False  # the dealer has yet to name a wild starter
    named: Suit | None = None
    on_wild: bool = False  # the top card was wild
    direction: int = 1
    owed: int = 0
    drawn: Card | None = None  # the last card drawn in this turn, while the turn goes on
    turns: int = 0
    log: tuple[Event, ...] = ()
    ending: HandEnding | None = None

    def __repr__(self) -> str:
        return f"<Deal {self.number}>"  # hidden cards must not reach a log


def deal_cards(
    version: int, rules: Rules, seed: bytes, seats: int, number: int, dealer: int
) -> Deal:
    pack = shuffled(rules.pack * rules.pack_count(seats), seed, number, 0)
    size = rules.cards_dealt(seats)
    hands = tuple(in_order(pack[seat * size : (seat + 1) * size]) for seat in range(seats))
    rest, shuffles = pack[seats * size :], 1
    buried = (JOKER.rank, rules.wild) if rules.starter == "bury" else (JOKER.rank,)
    while rest[0].rank in buried and any(card.rank not in buried for card in rest):
        rest, shuffles = shuffled(rest, seed, number, shuffles), shuffles + 1
    on_wild = rest[0].rank == rules.wild
    naming = on_wild and rules.wild_names
    return Deal(
        version=version,
        rules=rules,
        seed=seed,
        number=number,
        dealer=dealer,
        dealt=hands,
        starter=rest[0],
        hands=hands,
        draws=((),) * seats,
        wilds=(rules.wild or 0,) * seats,
        stock=rest[1:],
        pile=rest[:1],
        turn=dealer if naming else (dealer + 1) % seats,
        shuffles=shuffles,
        naming=naming,
        on_wild=on_wild,
    )


def choices(deal: Deal) -> Choices:
    """What the seat to move may do."""
    if deal.ending:
        return NO_CHOICES
    if deal.naming:
        return Choices(name_suit=True)
    rules, hand, turns = deal.rules, deal.hands[deal.turn], _as_turns(deal)
    cards = tuple(dict.fromkeys(turns.playable()))
    otherwise, plays_on = turns.draw_or_pass(can_play=bool(cards)), not turns.is_last_hand()
    names = rules.wild_names and (len(hand) > 1 or plays_on)
    allowed = Choices(
        cards=cards,
        need_suit=tuple(card for card in cards if names and card.rank == deal.wilds[deal.turn]),
        draw=otherwise == "draw",
        pass_=otherwise == "pass",
        hand=hand,
        sets=rules.sets and not (deal.drawn and rules.draw == "one_may_play"),
        calls=rules.last_card > 0,
        never_last=turns.traits.never_last,
        plays_on=plays_on,
        cancels=turns.traits.cancels,
    )
    return allowed._replace(automatic=_automatic(deal, allowed)) if rules.auto_draw else allowed


def _automatic(deal: Deal, allowed: Choices) -> Move | None:
    # Move only if everyone knows that there is no choice, or the speed would reveal the hand.
    rules = deal.rules
    if deal.owed and rules.stacking:
        return None
    if not allowed.cards:
        if allowed.pass_:
            return PASS
        return None if rules.free_draw else DRAW
    has_a_say = allowed.has_several or rules.free_draw or rules.sets or rules.last_card
    # Check that it is the card drawn: a card that may not be played last also fits after a draw.
    if allowed.cards == (deal.drawn,) and not has_a_say:
        return Play(allowed.cards[0])
    return None


def make_move(deal: Deal, move: Move, allowed: Choices) -> Deal:
    """Make a move for the seat whose turn it is. `allowed` is `choices(deal)`."""
    if not allowed.allow(move):
        raise IllegalMove(_why_not(deal, move, allowed))
    seat, shuffles = deal.turn, count(deal.shuffles)
    turns = _as_turns(deal, shuffles)
    turns.log = []
    turns.apply(move)
    return deal._replace(
        hands=_put(deal.hands, seat, in_order(turns.hands[seat])),
        draws=_put(deal.draws, seat, (*deal.draws[seat], *turns.taken)),
        wilds=tuple(turns.wilds),
        stock=tuple(reversed(turns.stock)),
        pile=tuple(turns.pile),
        turn=turns.turn,
        shuffles=next(shuffles),
        naming=False,
        named=turns.named,
        on_wild=turns.on_wild,
        direction=turns.direction,
        owed=turns.owed,
        drawn=turns.drawn,
        turns=turns.turns,
        log=(*deal.log, *turns.log),
        ending=turns.ending,
    )


def _as_turns(deal: Deal, shuffles: Iterator[int] | None = None) -> Turns:
    def shuffle(discards: list[Card]) -> list[Card]:
        assert shuffles is not None
        return list(reversed(shuffled(tuple(discards), deal.seed, deal.number, next(shuffles))))

    return Turns(deal, deal.turn, list(map(list, deal.hands)), list(reversed(deal.stock)), shuffle)


def _why_not(deal: Deal, move: Move, allowed: Choices) -> str:
    if deal.naming:
        return "The dealer must name a suit first."
    if isinstance(move, NameSuit):
        return "There is no wild starter to name a suit for."
    if isinstance(move, Play):
        if Counter(move.cards) - Counter(allowed.hand):
            return "That card is not in the player's hand."
        if move.cards[0] not in allowed.cards:
            return "That card can't be played now."
        if not allowed.may_lay(move.cards):
            return "Those cards can't be played together."
        if move.call and not allowed.needs_call(move.cards):
            return "That play takes no call, which is for leaving one card under last_card."
        names_suit = allowed.names_suit(move.cards)
        return "A wild must name a suit." if names_suit else "That card names no suit."
    if isinstance(move, Draw):
        if not _as_turns(deal).has_stock():
            return "There is nothing to draw."
        return "The player has drawn already." if deal.drawn else "Whoever can play must."
    return "Passing is not allowed while the player can play or draw."


def _put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
