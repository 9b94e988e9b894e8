"""One hand of the game, from the deal to its last card. Every function returns a new `Deal`."""

from typing import NamedTuple, TypeVar

from engine.cards import EIGHT, PACK, Card, Cards, Suit, in_order
from engine.events import (
    DrawCause,
    Drew,
    Event,
    HandEnding,
    Named,
    Passed,
    Played,
    Reshuffled,
    Skipped,
)
from engine.moves import DRAW, PASS, Draw, IllegalMove, Move, NameSuit, Play
from engine.rules import Rules
from engine.shuffle import shuffled
from engine.view import NO_CHOICES, Choices

TURN_LIMIT = 2000

T = TypeVar("T")


class Deal(NamedTuple):
    version: int  # of the engine; a rule that changes keeps its old way for lower ones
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
    naming: bool = False  # the dealer has yet to name a starter eight
    named: Suit | None = None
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
    pack = shuffled(PACK * rules.pack_count(seats), seed, number, 0)
    size = rules.hand_size(seats)
    hands = tuple(in_order(pack[seat * size : (seat + 1) * size]) for seat in range(seats))
    rest, shuffles = pack[seats * size :], 1
    while rules.starter == "bury" and rest[0].rank == EIGHT:
        rest, shuffles = shuffled(rest, seed, number, shuffles), shuffles + 1
    naming = rest[0].rank == EIGHT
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
        wilds=(EIGHT,) * seats,
        stock=rest[1:],
        pile=rest[:1],
        turn=dealer if naming else (dealer + 1) % seats,
        shuffles=shuffles,
        naming=naming,
    )


def choices(deal: Deal) -> Choices:
    """What the seat to move may do."""
    if deal.ending:
        return NO_CHOICES
    if deal.naming:
        return Choices(name_suit=True)
    rules, hand, drawable = deal.rules, deal.hands[deal.turn], _can_draw(deal)
    if deal.owed:
        cards = [card for card in hand if card.rank == rules.draw_two] if rules.stacking else []
        draw, pass_ = drawable, not drawable
    elif deal.drawn and rules.draw == "one_may_play":
        cards, draw, pass_ = [deal.drawn], False, True
    else:
        cards = _fitting(deal, deal.turn, hand)
        draw = drawable and (rules.free_draw or not cards)
        pass_ = not drawable and not cards

    different = tuple(dict.fromkeys(cards))
    wild = deal.wilds[deal.turn]
    ends_hand = len(hand) == 1 and _on_last_hand(deal)
    need_suit = () if ends_hand else tuple([card for card in different if card.rank == wild])
    allowed = Choices(different, need_suit, draw, pass_)
    automatic = _automatic(deal, allowed) if rules.auto_draw else None
    return allowed._replace(automatic=automatic) if automatic else allowed


def _automatic(deal: Deal, allowed: Choices) -> Move | None:
    # Where a player might have had a choice, moving at once would show that they had none.
    if deal.owed and deal.rules.stacking:
        return None
    if not allowed.cards:
        if allowed.pass_:
            return PASS
        return None if deal.rules.free_draw else DRAW
    if deal.drawn and not (allowed.pass_ or allowed.need_suit or deal.rules.free_draw):
        return Play(deal.drawn)
    return None


def make_move(deal: Deal, move: Move, allowed: Choices) -> Deal:
    """Make a move for the seat whose turn it is. `allowed` is `choices(deal)`."""
    if not allowed.allow(move):
        raise IllegalMove(_why_not(deal, move, allowed))
    if isinstance(move, Play):
        return _play(deal, move)
    if isinstance(move, Draw):
        return _draw(deal)
    if isinstance(move, NameSuit):
        return deal._replace(
            naming=False,
            named=move.suit,
            turn=_seat_after(deal),
            log=(Named(deal.turn, move.suit),),
        )
    return _pass(deal)


def _why_not(deal: Deal, move: Move, allowed: Choices) -> str:
    if deal.naming:
        return "The dealer must name a suit first."
    if isinstance(move, NameSuit):
        return "There is no starter eight to name a suit for."
    if isinstance(move, Play):
        if move.card not in deal.hands[deal.turn]:
            return "That card is not in the player's hand."
        if move.card not in allowed.cards:
            return "That card can't be played now."
        return "A wild must name a suit." if move.suit is None else "That card names no suit."
    if isinstance(move, Draw):
        if not _can_draw(deal):
            return "There is nothing to draw."
        return "The player has drawn already." if deal.drawn else "Whoever can play must."
    return "Passing is not allowed while the player can play or draw."


def _fitting(deal: Deal, seat: int, cards: Cards) -> list[Card]:
    wild = deal.wilds[seat]
    if deal.named is not None:
        suit, rank = deal.named, wild
    else:
        suit, rank = deal.pile[-1].suit, deal.pile[-1].rank
    return [card for card in cards if card.suit is suit or card.rank in (rank, wild)]


def _can_play(deal: Deal, seat: int) -> bool:
    return bool(_fitting(deal, seat, deal.hands[seat]))


def _can_draw(deal: Deal) -> bool:
    return bool(deal.stock) or (deal.rules.reshuffle and len(deal.pile) > 1)


def _on_last_hand(deal: Deal) -> bool:
    """Whether running out of cards would end the deal, as it always does outside Countdown."""
    return deal.rules.scoring != "countdown" or deal.wilds[deal.turn] == 1


def _seat_after(deal: Deal) -> int:
    return (deal.turn + deal.direction) % len(deal.hands)


def _put(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _play(deal: Deal, move: Play) -> Deal:
    seat, card, rules = deal.turn, move.card, deal.rules
    hand = deal.hands[seat]
    place = hand.index(card)
    deal = deal._replace(
        hands=_put(deal.hands, seat, hand[:place] + hand[place + 1 :]),
        pile=(*deal.pile, card),
        named=move.suit,
        log=(*deal.log, Played(seat, card, move.suit)),
    )
    if len(hand) == 1:
        is_out = _on_last_hand(deal)
        if rules.scoring == "countdown":
            deal = deal._replace(wilds=_put(deal.wilds, seat, deal.wilds[seat] - 1))
        if is_out:
            return deal._replace(ending="out", owed=0)
        deal = _take(deal, deal.wilds[seat], "refill")

    if card.rank == rules.draw_two:
        deal = deal._replace(owed=deal.owed + 2)
    elif card.rank == rules.skip or (card.rank == rules.reverse and len(deal.hands) == 2):
        skipped = _seat_after(deal)
        deal = deal._replace(turn=skipped, log=(*deal.log, Skipped(skipped)))
    elif card.rank == rules.reverse:
        deal = deal._replace(direction=-deal.direction)
    return _end_turn(deal)


def _draw(deal: Deal) -> Deal:
    seat, rule = deal.turn, deal.rules.draw
    if deal.owed:
        return _pass(_take(deal, deal.owed, "owed"))
    deal = _take(deal, None if rule == "until_playable" else 1, "turn")
    card = deal.draws[seat][-1]
    if rule == "until_playable":
        return deal._replace(drawn=card) if _can_play(deal, seat) else _dead_end(deal)
    if rule == "one_may_play" and _fitting(deal, seat, (card,)):
        return deal._replace(drawn=card)
    return _pass(deal)


def _take(deal: Deal, count: int | None, cause: DrawCause) -> Deal:
    """Draw `count` cards, or with None until one fits, or as many as there are."""
    seat = deal.turn
    while count != 0 and _can_draw(deal):
        if not deal.stock:
            deal = deal._replace(
                stock=shuffled(deal.pile[:-1], deal.seed, deal.number, deal.shuffles),
                pile=deal.pile[-1:],
                shuffles=deal.shuffles + 1,
                log=(*deal.log, Reshuffled()),
            )
        if count is None and (fitting := _fitting(deal, seat, deal.stock)):
            count = deal.stock.index(fitting[0]) + 1
        run = deal.stock[:count]
        if count is not None:
            count -= len(run)
        deal = deal._replace(
            stock=deal.stock[len(run) :],
            hands=_put(deal.hands, seat, in_order(deal.hands[seat] + run)),
            draws=_put(deal.draws, seat, deal.draws[seat] + run),
            log=(*deal.log, Drew(seat, len(run), cause)),
        )
    return deal


def _pass(deal: Deal) -> Deal:
    return _end_turn(deal._replace(owed=0, log=(*deal.log, Passed(deal.turn))))


def _dead_end(deal: Deal) -> Deal:
    """The seat to move has no play and nothing to draw."""
    if deal.rules.dead_end == "drawn":
        return deal._replace(ending="drawn", log=(*deal.log, Passed(deal.turn)))
    return _pass(deal)


def _end_turn(deal: Deal) -> Deal:
    deal = deal._replace(turn=_seat_after(deal), turns=deal.turns + 1, drawn=None)
    if deal.turns >= TURN_LIMIT:
        return deal._replace(ending="blocked", owed=0)
    if deal.owed or _can_draw(deal) or _can_play(deal, deal.turn):
        return deal
    if deal.rules.dead_end == "drawn":
        return _dead_end(deal)
    if any(_can_play(deal, seat) for seat in range(len(deal.hands))):
        return deal
    return deal._replace(ending="blocked")
