"""Plays the same hands through our engine and OpenSpiel's `crazy_eights`, and compares them.

    python -m tests.engine.open_spiel --hands 20000 --seed 1

Our engine deals, and OpenSpiel's chance nodes are given the same cards. Wherever a difference by
design is allowed for, it is counted. `Difference` lists them.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from itertools import cycle, islice, product
from random import Random
from unittest.mock import patch

import pyspiel

from engine.cards import EIGHT, PACK, Suit, in_order
from engine.events import Reshuffled
from engine.game import new_game
from engine.moves import DRAW, PASS, Play
from engine.rules import Rules
from engine.shuffle import SEED_BYTES
from tests.engine.support import random_move

ACE, TWO, QUEEN = 1, 2, 12
OUR_TURN_LIMIT = 2000
NO_LIMIT = 1_000_000

# OpenSpiel's actions: the cards from the two of clubs to the ace of spades, then the rest.
THEIR_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
CARD_ACTIONS = {card: (card.rank - TWO) % 13 * 4 + THEIR_SUITS.index(card.suit) for card in PACK}
CARDS = sorted(PACK, key=CARD_ACTIONS.get)
DRAW_ACTION, PASS_ACTION = 52, 53
SUIT_ACTIONS = {suit: 54 + place for place, suit in enumerate(THEIR_SUITS)}
FIRST_DEALER_ACTION = 52


class Difference(Enum):
    """Each allowance made, named by what it counts."""

    POWER_STARTER = "deals left out: the starter has a power"
    TURN_LIMIT = "hands cut short: our turn limit"
    NO_REVERSE = "hands with our reverse off: two seats"
    UNSHUFFLED = "hands with our reshuffle kept in order"
    LATE_BLOCK = "passes in OpenSpiel alone, after our block"
    FREE_DRAW = "steps without OpenSpiel's draw while a card fits"
    FREE_PASS = "steps without OpenSpiel's pass while a card fits"
    HELD_CARD = "steps without OpenSpiel's play of a held card after drawing one"
    EMPTY_TWO = "steps facing a two with nothing to draw"


class Disagreement(Exception):
    """The engines differ in a way that no `Difference` explains."""


@dataclass(frozen=True)
class Setup:
    seats: int
    draw: str
    free_draw: bool
    reshuffle: bool
    powers: bool

    @property
    def rules(self):
        rules = Rules(
            draw=self.draw, free_draw=self.free_draw, reshuffle=self.reshuffle, scoring="none"
        )
        if not self.powers:
            return rules
        reverse = ACE if self.seats > 2 else None
        return replace(rules, draw_two=TWO, skip=QUEEN, reverse=reverse, stacking=True)


SWITCH = (False, True)
SETUPS = [
    Setup(*values)
    for values in product(range(2, 8), ("until_playable", "one_may_play"), SWITCH, SWITCH, SWITCH)
]


@dataclass
class Report:
    hands: int = 0
    steps: int = 0
    endings: Counter = field(default_factory=Counter)  # those that both engines agreed on
    differences: Counter = field(default_factory=Counter)
    disagreements: list = field(default_factory=list)

    def __str__(self):
        rows = [
            (self.hands, "hands played"),
            (self.steps, "steps compared"),
            *((self.endings[end], f"hands ended alike: {end}") for end in ("out", "blocked")),
            *((self.differences[kind], kind.value) for kind in Difference),
            (len(self.disagreements), "disagreements"),
        ]
        return "\n".join([f"{count:>10,}  {what}" for count, what in rows] + self.disagreements[:5])


@cache
def their_game(setup):
    return pyspiel.load_game(
        "crazy_eights",
        {
            "players": setup.seats,
            "max_draw_cards": 1 if setup.draw == "one_may_play" else NO_LIMIT,
            "max_turns": NO_LIMIT,
            "reshuffle": setup.reshuffle,
            "use_special_cards": setup.powers,
        },
    )


def agree(what, ours, theirs):
    if ours != theirs:
        raise Disagreement(f"{what}: ours {ours}, OpenSpiel's {theirs}")


def choose(game, rng):
    """A random move that mostly saves eights, or hardly any hand would end on one."""
    plain = [card for card in game.choices.cards if card.rank != EIGHT]
    return Play(rng.choice(plain)) if plain and rng.random() < 0.7 else random_move(game, rng)


class SharedHand:
    """One hand, played in both engines at once."""

    def __init__(self, setup, game, report):
        self.setup, self.ours, self.report = setup, game, report
        self.theirs = their_game(setup).new_initial_state()
        # Kept here, so that no allowance rests on the state of the engine under test.
        self.facing_two = False
        self.drawn = None

    def play(self, rng):
        self._deal()
        while not self.ours.outcome:
            self._compare_position()
            self._move(choose(self.ours, rng))
        if Reshuffled() in self.ours.deal.log:
            self._note(Difference.UNSHUFFLED)
        self._compare_ending()

    def _note(self, difference):
        self.report.differences[difference] += 1

    def _act(self, action):
        if self.theirs.is_chance_node() or action not in self.theirs.legal_actions():
            raise Disagreement(f"OpenSpiel refuses {self.theirs.action_to_string(0, action)!r}")
        self.theirs.apply_action(action)

    def _give(self, card):
        if not (self.theirs.is_chance_node() and CARD_ACTIONS[card] in self.theirs.legal_actions()):
            raise Disagreement(f"OpenSpiel would not deal {card} now")
        self.theirs.apply_action(CARD_ACTIONS[card])

    def _their_cards(self):
        return {CARDS[action] for action in self.theirs.legal_actions() if action < DRAW_ACTION}

    def _their_hand(self, seat):
        # An observation opens with each card's number of copies held, one-hot.
        width = 2 if self.setup.seats <= 5 else 3
        seen = self.theirs.observation_tensor(seat)
        copies = (seen.index(1, width * place) - width * place for place in range(len(CARDS)))
        return in_order(Counter(dict(zip(CARDS, copies, strict=True))).elements())

    def _deal(self):
        deal = self.ours.deal
        self.theirs.apply_action(FIRST_DEALER_ACTION + deal.dealer)
        first = deal.dealer + 1
        for one_each in zip(*deal.hands[first:], *deal.hands[:first], strict=True):
            for card in one_each:
                self._give(card)
        self._give(deal.starter)
        agree("the deal is complete", True, not self.theirs.is_chance_node())

    def _compare_position(self):
        agree("the hand is over", False, self.theirs.is_terminal())
        agree("the turn", self.ours.turn, self.theirs.current_player())
        deal, choices = self.ours.deal, self.ours.choices
        cards, draw, pass_ = self._their_choices()
        agree("the legal cards", in_order(choices.cards), in_order(cards))
        agree("may draw", choices.draw, draw)
        agree("may pass", choices.pass_, pass_)
        # OpenSpiel reshuffles sooner, so the stocks are equal only until it first does.
        if not self.setup.reshuffle or (deal.stock and Reshuffled() not in deal.log):
            agree("the stock's size", len(deal.stock), sum(self.theirs.get_dealer_deck()))
        self.report.steps += 1

    def _their_choices(self):
        """OpenSpiel's legal cards, draw and pass, less those that our rules forbid by design."""
        actions, cards = self.theirs.legal_actions(), self._their_cards()
        draw, pass_ = DRAW_ACTION in actions, PASS_ACTION in actions
        if self.facing_two:
            if not draw:
                self._note(Difference.EMPTY_TWO)
                cards = {card for card in cards if card.rank == TWO}
        elif self.drawn and self.setup.draw == "one_may_play":
            if cards - {self.drawn}:
                self._note(Difference.HELD_CARD)
                cards &= {self.drawn}
        elif cards and pass_:
            self._note(Difference.FREE_PASS)
            pass_ = False
        elif cards and draw and not self.setup.free_draw:
            self._note(Difference.FREE_DRAW)
            draw = False
        return cards, draw, pass_

    def _move(self, move):
        seat, before = self.ours.turn, self.ours.deal
        # OpenSpiel reshuffles when the stock empties and we at the next draw, so our new stock can
        # hold later discards than its own. The oldest discard is always in both.
        with patch("engine.deal.shuffled", lambda cards, *_: cards):
            self.ours = self.ours.apply(seat, move)
        self.drawn = None
        if move == DRAW:
            self._draw(self.ours.deal.draws[seat][len(before.draws[seat]) :])
        elif move == PASS:
            self._act(PASS_ACTION)
        else:
            self._act(CARD_ACTIONS[move.card])
            asks = SUIT_ACTIONS[Suit.CLUBS] in self.theirs.legal_actions()
            agree(f"{move.card} names a suit", move.suit is not None, asks)
            if asks:
                self._act(SUIT_ACTIONS[move.suit])
        self.facing_two = self.setup.powers and isinstance(move, Play) and move.card.rank == TWO

    def _draw(self, cards):
        """Our one move is several of OpenSpiel's, which decides here when the drawing stops."""
        if self.facing_two:
            self._act(DRAW_ACTION)
            for card in cards:
                self._give(card)
            agree("the cards owed are all drawn", True, not self.theirs.is_chance_node())
            return
        stops = fits = False
        for card in cards:
            agree("the drawing has stopped", False, stops)
            self._act(DRAW_ACTION)
            self._give(card)
            fits = card in self._their_cards()
            stops = fits or DRAW_ACTION not in self.theirs.legal_actions()
        agree("the drawing has stopped", True, stops)
        can_play = bool(self._their_cards())
        if fits or (can_play and self.setup.draw == "until_playable"):
            self.drawn = cards[-1]
            return
        if can_play:
            self._note(Difference.HELD_CARD)
        self._act(PASS_ACTION)

    def _compare_ending(self):
        result = self.ours.results[-1]
        for seat, hand in enumerate(result.hands):
            agree(f"seat {seat}'s last cards", hand, self._their_hand(seat))
        if result.ending == "blocked":
            if self.ours.deal.turns >= OUR_TURN_LIMIT:
                self._note(Difference.TURN_LIMIT)
                return
            while not self.theirs.is_terminal():
                agree("only passing is left", True, self.theirs.legal_actions() == [PASS_ACTION])
                self._act(PASS_ACTION)
                self._note(Difference.LATE_BLOCK)
        agree("the hand is over", True, self.theirs.is_terminal())
        out = [seat for seat, score in enumerate(self.theirs.returns()) if score == 0]
        theirs = ("out", out[0]) if out else ("blocked", None)
        agree("the ending", (result.ending, result.out), theirs)
        self.report.endings[result.ending] += 1


def compare(hands, seed):
    """Play `hands` hands, taking the setups in rotation."""
    report = Report()
    for number, setup in enumerate(islice(cycle(SETUPS), hands), 1):
        rng = Random(f"{seed}:{number}")
        game = new_game(setup.rules, setup.seats, rng.randbytes(SEED_BYTES))
        while setup.powers and game.deal.starter.rank in (ACE, TWO, QUEEN):
            report.differences[Difference.POWER_STARTER] += 1
            game = new_game(setup.rules, setup.seats, rng.randbytes(SEED_BYTES))
        if setup.powers and setup.rules.reverse is None:
            report.differences[Difference.NO_REVERSE] += 1
        report.hands += 1
        hand = SharedHand(setup, game, report)
        try:
            hand.play(rng)
        except Disagreement as error:
            report.disagreements.append(f"Hand {number}, step {hand.ours.step}, {setup}: {error}")
    return report


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    if options.hands < 1:
        parser.error("--hands must be at least 1")
    report = compare(options.hands, options.seed)
    print(report)
    return 1 if report.disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
