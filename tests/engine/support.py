"""Games to test with: set positions, random ones, and the same game with its secrets changed."""

from collections import Counter
from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from engine.cards import PACK, in_order, parse_card, parse_suit
from engine.deal import Deal, choices
from engine.game import ENGINE_VERSION, Game, new_game
from engine.moves import Play, parse_move
from engine.rules import (
    BASIC_MAX_SEATS,
    BASIC_OPTIONS,
    MAX_SEATS,
    MIN_SEATS,
    MIN_TARGET,
    OPTIONS,
    PRESETS,
)
from engine.shuffle import SEED_BYTES, fingerprint
from engine.turns import faces_that_fit
from tools.random_rules import random_rules

SEED = bytes(range(SEED_BYTES))


def cards(codes):
    """`cards("7H 10S")`, in the order written."""
    return tuple(parse_card(code) for code in codes.split())


def position(
    top,
    hands,
    /,
    *,
    stock=None,
    under="",
    preset="standard",
    turn=0,
    named=None,
    owed=0,
    counters=None,
    totals=None,
    turns=0,
    **options,
):
    """A game in its first hand: `position("7H", ["8D 4S", "9D 3C"], draw="one")`.

    `stock` lists the next card first, and by default holds the rest of the pack. `under` is the
    discards below `top`. The last seat dealt. `options` are changed on top of `preset`.
    """
    rules, seats = PRESETS[preset].rules.changed(options), len(hands)
    rules.check(seats)
    held = tuple(in_order(cards(hand)) for hand in hands)
    pile = cards(f"{under} {top}")
    if stock is None:
        unseen = Counter(rules.pack * rules.pack_count(seats)) - Counter(sum(held, pile))
        rest = tuple(unseen.elements())
    else:
        rest = cards(stock)
    deal = Deal(
        version=ENGINE_VERSION,
        rules=rules,
        seed=SEED,
        number=1,
        dealer=seats - 1,
        dealt=held,
        starter=pile[0],
        hands=held,
        draws=((),) * seats,
        wilds=tuple(counters or (rules.wild or 0,) * seats),
        stock=rest,
        pile=pile,
        turn=turn,
        named=parse_suit(named) if named else None,
        on_wild=bool(named) or (pile[-1].rank == rules.wild and not counters),
        owed=owed,
        turns=turns,
    )
    return Game(fingerprint(SEED), deal, choices(deal), tuple(totals or (0,) * seats))


def after(game, moves):
    """The game after moves such as `"8D-C draw 3C pass"`, each by the seat to move."""
    for move in moves.split():
        game = game.apply(game.turn, parse_move(move))
    return game


def legal(game):
    """Every legal move, written as `after` takes it."""
    return {str(move) for move in game.choices.moves()}


def random_move(game, rng):
    """Any legal move, but mostly a card: players who draw at every chance never finish."""
    moves = game.choices.moves()
    if game.choices.cards and rng.random() < 0.8:
        moves = game.choices._replace(draw=False, pass_=False).moves()
    move = rng.choice(moves)
    forgets = isinstance(move, Play) and move.call and rng.random() < 0.2
    return replace(move, call=False) if forgets else move


def random_moves(game, rng):
    """Plays to the end, yielding each move and the game after it."""
    while not game.outcome:
        move = random_move(game, rng)
        game = game.apply(game.turn, move)
        yield move, game


def played_out(game, rng):
    while not game.outcome:
        game = game.apply(game.turn, random_move(game, rng))
    return game


def random_generators():
    # One drawn integer, where `st.randoms()` would have Hypothesis record every move of a game.
    return st.integers(0, 2**32).map(Random)


@st.composite
def new_games(draw, basic=False):
    """A game just dealt, under any valid options and seats. Targets are low, to keep it short."""
    seats = draw(st.integers(MIN_SEATS, BASIC_MAX_SEATS if basic else MAX_SEATS))
    names = BASIC_OPTIONS if basic else OPTIONS
    rules = random_rules(draw(random_generators()), seats, names)
    rules = replace(rules, target=draw(st.integers(MIN_TARGET, 100)))
    return new_game(rules, seats, draw(st.binary(min_size=SEED_BYTES, max_size=SEED_BYTES)))


@st.composite
def games_in_play(draw, basic=False):
    """A game at a random point, from just dealt to just finished: `turn` may be None."""
    game, rng = draw(new_games(basic)), draw(random_generators())
    for _ in range(rng.randrange(rng.choice([3, 30, 60, 300]))):
        if game.outcome:
            break
        game = game.apply(game.turn, random_move(game, rng))
    return game


def with_hidden_cards_rearranged(game, seat, rng):
    """A game that `seat`, or with None an onlooker, can't tell from this one.

    The stock, the other hands, what they were dealt and drew, and the seed all change. The result
    can be played on, but it has no true history, so its record won't verify.
    """
    deal = game.deal
    if game.outcome:  # the hands and the seed have been shown
        return game._replace(deal=deal._replace(stock=_mixed(deal.stock, rng)))

    others = [other for other in range(game.seats) if other != seat]
    hidden = list(_mixed(sum((deal.hands[other] for other in others), deal.stock), rng))
    hands, dealt, draws = list(deal.hands), list(deal.dealt), list(deal.draws)
    drawn, kept = deal.drawn, {}
    if drawn and deal.turn != seat:
        # Everyone saw the turn go on after the draw, so that seat must still hold a card that fits.
        drawn = next((card for card in hidden if _fits(deal, card)), drawn)
        hidden.remove(drawn)
        kept[deal.turn] = [drawn]
    for other in others:
        own = kept.get(other, [])
        hands[other] = in_order(own + [hidden.pop() for _ in hands[other][len(own) :]])
        dealt[other] = in_order(rng.choices(PACK, k=len(dealt[other])))
        draws[other] = (*rng.choices(PACK, k=len(draws[other]) - len(own)), *own)
    deal = deal._replace(
        seed=rng.randbytes(SEED_BYTES),
        hands=tuple(hands),
        dealt=tuple(dealt),
        draws=tuple(draws),
        stock=tuple(hidden),
        drawn=drawn,
    )
    return game._replace(deal=deal, choices=choices(deal))


def _mixed(cards, rng):
    return tuple(rng.sample(cards, len(cards)))


def _fits(deal, card):
    return bool(faces_that_fit(deal, deal.wilds[deal.turn]) & card.bit)
