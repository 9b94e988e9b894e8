"""The rules of play: what fits, and what a play, a draw and a pass do.

`Turns` changes in place, so that a search can play out thousands of hands. `engine.deal` makes each
real move with one too, so the rules are written only here.
"""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

from engine.cards import ALL_FACES, JOKER, RANK_FACES, SUIT_FACES, Card, Cards, Suit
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
from engine.moves import Draw, Move, NameSuit, Play
from engine.rules import Rules, traits_of

TURN_LIMIT = 2000


class Turns:
    __slots__ = (
        *("rules", "traits", "hands", "stock", "pile", "wilds", "turn", "direction", "owed"),
        *("named", "on_wild", "drawn", "turns", "ending", "shuffle", "log", "taken"),
    )

    def __init__(
        self,
        table: "VisibleTable",
        turn: int,
        hands: list[list[Card]],
        stock: list[Card],
        shuffle: Callable[[list[Card]], list[Card]],
    ) -> None:
        """The next card is the last in `stock`, and in the list that `shuffle` returns."""
        self.rules, self.traits = table.rules, traits_of(table.rules)
        self.hands, self.stock, self.shuffle = hands, stock, shuffle
        self.pile, self.wilds = list(table.pile), list(table.wilds)
        self.turn, self.direction, self.owed = turn, table.direction, table.owed
        self.named, self.on_wild = table.named, table.on_wild
        self.drawn, self.turns = table.drawn, table.turns
        self.ending: HandEnding | None = None
        self.log: list[Event] | None = None  # set it to a list to collect events
        self.taken: list[Card] = []  # every card drawn, if there is a log

    # What the seat to move may do

    def playable(self) -> list[Card]:
        """The cards that it may play, or begin a set with. Duplicates are listed twice."""
        if self.drawn and self.rules.draw == "one_may_play":
            return [self.drawn] if self.faces_that_fit(self.turn) & self.drawn.bit else []
        return self.fitting(self.turn)

    def fitting(self, seat: int) -> list[Card]:
        hand, faces = self.hands[seat], self.faces_that_fit(seat)
        if len(hand) == 1:
            faces &= ~self.traits.never_last
        return [card for card in hand if faces & card.bit]

    def faces_that_fit(self, seat: int) -> int:
        return faces_that_fit(self, self.wilds[seat])

    def has_stock(self) -> bool:
        return bool(self.stock) or (self.rules.reshuffle and len(self.pile) > 1)

    def draw_or_pass(self, *, can_play: bool) -> Literal["draw", "pass"] | None:
        """What it may do in place of a play."""
        if self.owed:
            return "draw" if self.has_stock() else "pass"
        if self.drawn and self.rules.draw == "one_may_play":
            return "pass"
        if self.has_stock():
            return "draw" if self.rules.free_draw or not can_play else None
        return None if can_play else "pass"

    def is_last_hand(self) -> bool:
        """Whether running out of cards would end the deal, as it always does outside Countdown."""
        return self.rules.scoring != "countdown" or self.wilds[self.turn] == 1

    # Moves. None of them checks that it is legal.

    def apply(self, move: Move) -> None:
        if isinstance(move, Play):
            self.play(move.cards, move.suit, call=move.call)
        elif isinstance(move, Draw):
            self.draw(waits=move.waits)
        elif isinstance(move, NameSuit):
            self._note(Named, self.turn, move.suit)
            self.named, self.turn = move.suit, (self.turn + 1) % len(self.hands)
        else:
            self.pass_()

    def play(self, cards: Sequence[Card], suit: Suit | None = None, *, call: bool = True) -> None:
        seat, rules = self.turn, self.rules
        hand = self.hands[seat]
        for card in cards:
            hand.remove(card)
        self.pile += cards
        self.named, self.on_wild = suit, cards[-1].rank == self.wilds[seat]
        must_call = len(hand) == 1 and rules.last_card > 0
        if self.log is not None:
            self.log += [Played(seat, card, None, more=True) for card in cards[:-1]]
            self.log.append(Played(seat, cards[-1], suit, call=must_call and call))
        if must_call and not call:
            self._take(rules.last_card, "no_call")
        elif not hand:
            is_out = self.is_last_hand()
            if rules.scoring == "countdown":
                self.wilds[seat] -= 1
            if is_out:
                self.ending, self.owed = "out", 0
                return
            self._take(self.wilds[seat], "refill")
        self._end_turn(self._use_powers(cards))

    def draw(self, *, waits: bool = False) -> None:
        """Take all that the rules give at once."""
        seat, rule = self.turn, self.rules.draw
        if self.owed:
            self._take(self.owed, "owed")
            if self.rules.play_after_penalty:
                self.owed = 0
                self._begin_turn()
            else:
                self.pass_()
            return
        hand, faces = self.hands[seat], self.faces_that_fit(seat)
        # A card that may not be played last becomes playable after drawing any one card.
        is_freed = len(hand) == 1 and faces & self.traits.never_last & hand[0].bit
        until_one_fits = rule == "until_playable" and not is_freed
        self._take(TURN_LIMIT if until_one_fits else 1, "turn", faces)
        if rule == "until_playable" and not self.fitting(seat):
            self._dead_end()
        elif rule == "until_playable" or (
            rule == "one_may_play" and (waits or faces & hand[-1].bit)
        ):
            self.drawn = hand[-1]
        else:
            self.pass_()

    def pass_(self) -> None:
        self.owed = 0
        self._note(Passed, self.turn)
        self._end_turn(1)

    def _use_powers(self, cards: Sequence[Card]) -> int:
        """Apply the cards' effects, and return how many seats the turn moves on."""
        skips, again, seats = 0, False, len(self.hands)
        for card in cards:
            if effect := self.traits.effects[card.index]:
                self.owed = 0 if effect.cancels else self.owed + effect.draw
                again |= effect.again
                if effect.skips or (effect.reverses and seats == 2):
                    skips += 1
                elif effect.reverses:
                    self.direction = -self.direction
        if again:
            return 0
        skips = min(skips, seats - 1)
        for passed_over in range(1, skips + 1):
            self._note(Skipped, (self.turn + passed_over * self.direction) % seats)
        return skips + 1

    def _take(self, count: int, cause: DrawCause, until: int = 0) -> None:
        """Draw `count` cards. Stop early at a face in the mask `until`, or if the cards run out."""
        hand = self.hands[self.turn]
        while count and self.has_stock():
            if not self.stock:
                self.stock, self.pile = self.shuffle(self.pile[:-1]), self.pile[-1:]
                self._note(Reshuffled)
            held = len(hand)
            while count and self.stock:
                hand.append(card := self.stock.pop())
                count = 0 if until & card.bit else count - 1
            if self.log is not None:
                self.log.append(Drew(self.turn, len(hand) - held, cause))
                self.taken += hand[held:]

    def _note(self, kind: Callable[..., Event], *values: int) -> None:
        if self.log is not None:
            self.log.append(kind(*values))

    def _dead_end(self) -> None:
        """The seat to move has no play and nothing to draw."""
        if self.rules.dead_end == "drawn":
            self.ending = "drawn"
            self._note(Passed, self.turn)
        else:
            self.pass_()

    def _end_turn(self, seats_on: int) -> None:
        self.turn = (self.turn + seats_on * self.direction) % len(self.hands)
        self.turns += 1
        self.drawn = None
        if self.turns >= TURN_LIMIT:
            self.ending, self.owed = "blocked", 0
        elif not self.stock:
            self._begin_turn()

    def _begin_turn(self) -> None:
        if self.has_stock():
            return
        if self.rules.play_after_penalty:
            self.owed = 0  # all that there is has been drawn, so the ordinary turn begins
        if self.owed or self.fitting(self.turn):
            return
        if self.rules.dead_end == "drawn":
            self._dead_end()
        elif not any(map(self.fitting, range(len(self.hands)))):
            self.ending = "blocked"


def faces_that_fit(table: "VisibleTable | Turns", wild: int) -> int:
    """A mask of the playable faces, for a player with this wild rank and at least two cards."""
    rules, top = table.rules, table.pile[-1]
    if table.owed:
        answers = traits_of(rules).answers
        return answers if rules.mixed_stacking else answers & RANK_FACES[top.rank]
    if top is JOKER:
        return ALL_FACES
    if not table.on_wild:
        return SUIT_FACES[top.suit] | RANK_FACES[top.rank] | RANK_FACES[wild] | JOKER.bit
    faces = SUIT_FACES[top.suit if table.named is None else table.named] | JOKER.bit
    return faces | RANK_FACES[wild] if rules.wild_on_wild else faces & ~RANK_FACES[wild]


class VisibleTable(Protocol):
    """The fields that `Deal` and `View` have in common."""

    @property
    def rules(self) -> Rules: ...
    @property
    def pile(self) -> Cards: ...
    @property
    def wilds(self) -> tuple[int, ...]: ...
    @property
    def direction(self) -> int: ...
    @property
    def owed(self) -> int: ...
    @property
    def named(self) -> Suit | None: ...
    @property
    def on_wild(self) -> bool: ...
    @property
    def drawn(self) -> Card | None: ...
    @property
    def turns(self) -> int: ...
