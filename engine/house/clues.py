"""What a hand's public log says about the cards that each seat holds, under any rules.

Each hidden card is a slot, with a mask of the faces that it cannot be. A clue applies to the cards
held at that moment and not to later draws, so an older slot excludes all that a newer one does.
"""

from collections import Counter
from dataclasses import dataclass

from engine.cards import JOKER, RANK_FACES, SUIT_FACES, Card, Cards, Suit, mask
from engine.events import Drew, Named, Passed, Played, Reshuffled
from engine.turns import Turns
from engine.view import View


@dataclass(slots=True)
class Clues:
    """About one seat. Both lists have a mask for each card held, the oldest first."""

    proved: list[int]  # by the rules
    suggested: list[int]  # assuming that it plays when it can, saves wilds and plays whole sets
    asked_for: int = 0  # the faces of a suit that it named and has not played or lacked since

    def lacks(self, faces: int, *, surely: bool) -> None:
        self.suggested = [excluded | faces for excluded in self.suggested]
        if surely:
            self.proved = [excluded | faces for excluded in self.proved]
        if not self.asked_for & ~faces:
            self.asked_for = 0

    def takes(self, count: int) -> None:
        self.proved += [0] * count
        self.suggested += [0] * count

    def plays(self, card: Card) -> None:
        for slots in (self.proved, self.suggested):
            # Taking the oldest slot that allows the card means that no exclusion is false.
            del slots[next((at for at, excluded in enumerate(slots) if not excluded & card.bit), 0)]
        if self.asked_for & card.bit:
            self.asked_for = 0


def clues_in(view: View) -> list[Clues]:
    """The clues about each seat."""
    reader = _LogReader(view)
    for event in view.log:
        if isinstance(event, Played):
            reader.played(event)
        elif isinstance(event, Drew):
            reader.drew(event)
        elif isinstance(event, Passed):
            reader.passed(event.seat)
        elif isinstance(event, Named):
            reader.named(event.seat, event.suit)
        elif isinstance(event, Reshuffled):
            reader.reshuffled()
    return reader.clues


def unseen_cards(view: View) -> Cards:
    """The cards in the stock or in other hands."""
    return tuple((_whole_pack(view) - Counter(view.hand + view.pile)).elements())


def counts_and_wilds_at_the_deal(view: View) -> tuple[list[int], list[int]]:
    """Each seat's number of cards and wild rank, found by undoing the log."""
    counts, wilds = list(view.counts), list(view.wilds)
    for event in reversed(view.log):
        if isinstance(event, Played):
            wilds[event.seat] += view.rules.scoring == "countdown" and not counts[event.seat]
            counts[event.seat] += 1
        elif isinstance(event, Drew):
            counts[event.seat] -= event.count
    return counts, wilds


def _whole_pack(view: View) -> Counter[Card]:
    return Counter(view.rules.pack * view.rules.pack_count(view.seats))


class _LogReader:
    """Replays the log, with a joker standing in for each hidden card."""

    def __init__(self, view: View) -> None:
        counts, wilds = counts_and_wilds_at_the_deal(view)
        on_wild = view.starter.rank == view.rules.wild
        dealt = view._replace(
            pile=(view.starter,), wilds=tuple(wilds), named=None, on_wild=on_wild, owed=0, turns=0
        )
        self.view, self.rules = view, view.rules
        self.table = Turns(dealt, 0, [[] for _ in counts], [], list)
        self.clues = [Clues([0] * count, [0] * count) for count in counts]
        self.laid: list[Card] = []  # the cards of the set being played
        self.drew_on: int | None = None  # the faces that would have fitted, if this turn had a draw

    def played(self, event: Played) -> None:
        seat, card, table = event.seat, event.card, self.table
        clues = self.clues[seat]
        clues.plays(card)
        self.laid.append(card)
        if event.more:
            return
        saved = RANK_FACES[table.wilds[seat]] | JOKER.bit
        if self.drew_on is None and not table.owed and card.bit & saved:
            clues.lacks(table.faces_that_fit(seat) & ~saved, surely=False)
        elif self.rules.sets and not card.bit & saved:
            clues.lacks(RANK_FACES[card.rank] & ~table.traits.never_last, surely=False)
        table.turn, table.stock = seat, [JOKER] * 10  # more than any new hand takes
        table.hands[seat] = self.laid + [JOKER] * len(clues.proved)
        table.play(self.laid, event.suit)
        self.laid, self.drew_on = [], None
        if event.suit is not None:
            self.named(seat, event.suit)

    def named(self, seat: int, suit: Suit) -> None:
        self.table.named = suit
        self.clues[seat].asked_for = SUIT_FACES[suit] & ~RANK_FACES[self.table.wilds[seat]]

    def drew(self, event: Drew) -> None:
        clues, table = self.clues[event.seat], self.table
        if event.cause == "turn":
            table.owed = 0
            self.drew_on = self._playable(event.seat)
            clues.takes(event.count - 1)  # only the last card of a run can have fitted
            clues.lacks(self.drew_on, surely=not self.rules.free_draw)
            clues.takes(1)
            return
        if event.cause == "owed" and table.owed:
            clues.lacks(self._playable(event.seat), surely=False)
            table.owed = 0
            self.drew_on = None if self.rules.play_after_penalty else 0
        clues.takes(event.count)

    def passed(self, seat: int) -> None:
        if self.drew_on is None:
            self.clues[seat].lacks(self._playable(seat), surely=not self.table.owed)
        elif self.rules.draw != "one":
            self.clues[seat].lacks(self.drew_on, surely=self.rules.draw == "until_playable")
        self.table.owed, self.drew_on = 0, None

    def reshuffled(self) -> None:
        pile, pack = self.table.pile, _whole_pack(self.view)
        recycled = mask(card for card, copies in Counter(pile).items() if copies == pack[card])
        for clues in self.clues:
            clues.lacks(recycled, surely=True)
        del pile[:-1]

    def _playable(self, seat: int) -> int:
        is_alone = len(self.clues[seat].proved) == 1
        return self.table.faces_that_fit(seat) & ~(self.table.traits.never_last * is_alone)
