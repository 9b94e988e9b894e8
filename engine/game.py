"""A whole game. It is its rules, its seed and its moves: a move yields a new game or an error."""

from typing import NamedTuple

from engine import shuffle
from engine.deal import Deal, choices, deal_cards, make_move
from engine.events import HandResult, Outcome
from engine.moves import IllegalMove, Move
from engine.rules import Rules
from engine.scoring import outcome_after, score_hand
from engine.view import NO_CHOICES, Choices, View

# Raise this when the same rules, seed and moves would give a different game, and branch on
# `Deal.version`, so that stored games and records play as they did.
ENGINE_VERSION = 1


class Game(NamedTuple):
    fingerprint: str
    deal: Deal  # the hand in play, or the last one of a finished game
    choices: Choices  # of the seat to move
    totals: tuple[int, ...]
    step: int = 0  # the number of moves made
    finished: tuple[Deal, ...] = ()
    results: tuple[HandResult, ...] = ()
    outcome: Outcome | None = None
    waits: int = 0  # passes that only closed a `Draw(waits=True)`; records leave them out

    def __repr__(self) -> str:
        return f"<Game {self.fingerprint} at step {self.step}>"  # no hidden cards

    @property
    def version(self) -> int:
        return self.deal.version

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    @property
    def seed(self) -> bytes:
        return self.deal.seed

    @property
    def seats(self) -> int:
        return len(self.totals)

    @property
    def turn(self) -> int | None:
        return None if self.outcome else self.deal.turn

    @property
    def is_waiting(self) -> bool:
        """Whether a waiting `Draw` took a card that does not fit, so that only a pass is left."""
        return bool(
            self.deal.drawn and self.rules.draw == "one_may_play" and not self.choices.cards
        )

    def apply(self, seat: int, move: Move) -> "Game":
        """The game after `seat` makes `move`, with the next hand dealt if this one ended."""
        if self.outcome or seat != self.turn:
            raise IllegalMove("The game is over." if self.outcome else "It is another seat's turn.")
        deal = make_move(self.deal, move, self.choices)
        game = self._replace(waits=self.waits + 1) if self.is_waiting else self
        if deal.ending:
            result = score_hand(deal, self.totals)
            game = game._replace(
                totals=result.totals,
                finished=(*self.finished, deal),
                results=(*self.results, result),
                outcome=outcome_after(deal.rules, result),
            )
            if not game.outcome:
                dealer = (deal.dealer + 1) % self.seats
                deal = deal_cards(
                    deal.version, deal.rules, deal.seed, self.seats, deal.number + 1, dealer
                )
        return game._replace(deal=deal, choices=choices(deal), step=self.step + 1)

    def view(self, seat: int | None) -> View:
        """What `seat` may know, or with None, what an onlooker may."""
        deal, turn = self.deal, self.turn
        hand, dealt, draws = (
            ((), (), ()) if seat is None else (deal.hands[seat], deal.dealt[seat], deal.draws[seat])
        )
        return View(
            seat=seat,
            hand=hand,
            dealt=dealt,
            draws=draws,
            drawn=deal.drawn if seat == deal.turn else None,
            choices=self.choices if seat == turn else NO_CHOICES,
            dealer=deal.dealer,
            starter=deal.starter,
            pile=deal.pile,
            named=deal.named,
            on_wild=deal.on_wild,
            turns=deal.turns,
            turn=turn,
            direction=deal.direction,
            owed=deal.owed,
            counts=tuple(map(len, deal.hands)),
            wilds=deal.wilds,
            stock=len(deal.stock),
            log=deal.log,
            rules=deal.rules,
            fingerprint=self.fingerprint,
            step=self.step,
            hand_number=deal.number,
            totals=deal.wilds if deal.rules.scoring == "countdown" else self.totals,
            last_hand=self.results[-1] if self.results else None,
            outcome=self.outcome,
        )


def new_game(rules: Rules, seats: int, seed: bytes, version: int | None = None) -> Game:
    """A game as that `version` of the engine plays it, or by default the newest."""
    version = ENGINE_VERSION if version is None else version
    if not 1 <= version <= ENGINE_VERSION:
        raise ValueError(f"There is no engine version {version}; the newest is {ENGINE_VERSION}.")
    rules.check(seats)
    if len(seed) != shuffle.SEED_BYTES:
        raise ValueError(f"A seed is {shuffle.SEED_BYTES} bytes, not {len(seed)}.")
    deal = deal_cards(version, rules, seed, seats, 1, shuffle.first_dealer(seed, seats))
    return Game(shuffle.fingerprint(seed), deal, choices(deal), (0,) * seats)
