"""Guesses the hidden cards at random, in ways that agree with a view, for a search to play on."""

from random import Random
from typing import NamedTuple

from engine.cards import Card
from engine.house.clues import clues_in, unseen_cards
from engine.moves import DRAW, Draw, Move
from engine.turns import Turns
from engine.view import View

TRUST = 0.9  # how often a seat's hand obeys the suggested clues as well as the proved ones


class World(NamedTuple):
    """One guess at all the hidden cards."""

    view: View
    hands: list[list[Card]]
    stock: list[Card]
    seed: int  # of its reshuffles

    def after(self, move: Move) -> Turns:
        """A fresh copy of this world, after the viewer's legal `move`."""
        view = self.view
        assert view.seat is not None
        turns = Turns(view, view.seat, list(map(list, self.hands)), self.stock[:], self._shuffle)
        turns.apply(DRAW if isinstance(move, Draw) else move)  # a search never waits after a draw
        return turns

    def _shuffle(self, discards: list[Card]) -> list[Card]:
        return _shuffled(discards, Random(self.seed))


class _Slot(NamedTuple):
    seat: int
    proved: int
    suggested: int


class WorldSampler:
    def __init__(self, view: View) -> None:
        self.view, self.unseen, self.clues = view, unseen_cards(view), clues_in(view)
        slots = []
        for seat, clues in enumerate(self.clues):
            if seat != view.seat:
                asked_for = clues.asked_for
                for proved, suggested in zip(clues.proved, clues.suggested, strict=True):
                    if asked_for & ~suggested:
                        suggested, asked_for = suggested | ~asked_for, 0
                    slots.append(_Slot(seat, proved, proved | suggested))
        # The most restricted are dealt first, while there is still a card for them.
        self._slots = sorted(
            slots, key=lambda slot: sum(not slot.suggested & card.bit for card in self.unseen)
        )

    def sample(self, chance: Random) -> World:
        view, rest, random = self.view, list(self.unseen), chance.random
        trusted = [random() < TRUST for _ in view.counts]
        dealt: list[Card] = []
        for seat, proved, suggested in self._slots:
            card = _take(rest, suggested, chance) if trusted[seat] else None
            card = card or _take(rest, proved, chance) or self._swap(dealt, rest, proved, set())
            dealt.append(card or rest.pop())  # no log of a real game leaves a slot without a card
        hands = [list(view.hand) if seat == view.seat else [] for seat in range(view.seats)]
        for slot, card in zip(self._slots, dealt, strict=True):
            hands[slot.seat].append(card)
        return World(view, hands, _shuffled(rest, chance)[: view.stock], chance.getrandbits(32))

    def _swap(
        self, dealt: list[Card], rest: list[Card], excluded: int, tried: set[int]
    ) -> Card | None:
        """A card that is not excluded, if need be from an earlier slot that can take another."""
        for card in rest:
            if not excluded & card.bit:
                rest.remove(card)
                return card
        for place, card in enumerate(dealt):
            if place not in tried and not excluded & card.bit:
                tried.add(place)
                if other := self._swap(dealt, rest, self._slots[place].proved, tried):
                    dealt[place] = other
                    return card
        return None


def _take(cards: list[Card], excluded: int, chance: Random) -> Card | None:
    """Remove a random card that is not excluded."""
    for _ in range(4):  # guessing is quicker than listing them, and nearly always enough
        place = int(chance.random() * len(cards))
        if not excluded & cards[place].bit:
            return cards.pop(place)
    places = [place for place, card in enumerate(cards) if not excluded & card.bit]
    return cards.pop(chance.choice(places)) if places else None


def _shuffled(cards: list[Card], chance: Random) -> list[Card]:
    random = chance.random
    return sorted(cards, key=lambda _: random())  # twice as quick as `shuffle`
