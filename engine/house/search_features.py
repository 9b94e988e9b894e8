"""The inputs of the `outlook` network, which values the face-up tables where a search stops.

Cards are described by what they do and never by name, so that one network serves any rules. A
change here needs new weights. It misjudges what it is not told of, so a new option that changes a
card's worth belongs here.
"""

from functools import lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from engine.cards import FACES, JOKER, RANKS, SUITS, Card
from engine.house.network import Floats
from engine.powers import Effect
from engine.rules import Rules, traits_of
from engine.turns import Turns

INPUTS = 156

_Ints = NDArray[np.int64]

_OF_SUIT = np.array([[card.suit is suit for suit in SUITS] for card in FACES], np.float32)
_OF_RANK = np.array([[card.rank == rank for rank in RANKS] for card in FACES], np.float32)
_LINKED = np.minimum(_OF_SUIT @ _OF_SUIT.T + _OF_RANK @ _OF_RANK.T, 1) - np.eye(len(FACES))
_RANK = np.array([card.rank for card in FACES])
_NO_EFFECT = Effect("none")
_index = attrgetter("index")


class FeatureBatch:
    """Adding a table is cheap. `rows` then computes the features of all of them at once."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules, self.seats = rules, seats
        self._cards: list[Card] = []
        self._counts: list[int] = []
        self._wilds: list[int] = []
        self._tables: list[tuple[int, ...]] = []

    def add(self, turns: Turns) -> None:
        self._cards += chain.from_iterable(turns.hands)
        self._counts += map(len, turns.hands)
        self._wilds += turns.wilds
        fits = turns.faces_that_fit(turns.turn)
        self._tables.append(
            (turns.turn, turns.direction, turns.owed, len(turns.stock), bool(turns.drawn), fits)
        )

    def rows(self, viewers: list[int]) -> Floats:
        """The network's inputs, by viewer and table."""
        turn, direction, owed, stock, drawn, fits = np.array(self._tables, np.int64).T
        tables, seats = np.arange(len(turn)), self.seats
        waits = (np.arange(seats) - turn[:, None]) * direction[:, None] % seats
        counts = np.array(self._counts).reshape(-1, seats)
        hands = self._hands(counts, waits, owed, fits)
        shared = np.column_stack([np.sqrt(owed) / 2, np.sqrt(stock) / 5, stock == 0, drawn])
        rules = np.tile(_describe_rules(self.rules, seats), (len(tables), 1))
        to_go = counts + 8 * np.array(self._wilds).reshape(-1, seats)  # Countdown's hands to come
        every, rows = hands.sum(axis=1), []
        for viewer in viewers:
            leader = np.where(np.arange(seats) == viewer, 1000, to_go).argmin(axis=1)
            near = (viewer, (viewer + direction) % seats, (viewer - direction) % seats, leader)
            average = (every - hands[:, viewer]) / (seats - 1)
            parts = [*(hands[tables, seat] for seat in near), average, shared, rules]
            rows.append(np.concatenate(parts, axis=1, dtype=np.float32))
        return np.array(rows)

    def _hands(self, counts: _Ints, waits: _Ints, owed: _Ints, fits: _Ints) -> Floats:
        """The features of each hand, indexed by [table, seat]."""
        size, faces = counts.size, len(FACES)
        places = np.repeat(np.arange(size) * faces, self._counts)
        places += np.fromiter(map(_index, self._cards), np.int64, len(self._cards))
        held = np.bincount(places, minlength=size * faces).astype(np.float32).reshape(size, faces)
        wilds, cards = np.array(self._wilds), counts.ravel()
        plain = held * (wilds[:, None] != _RANK)
        plain_cards = plain.sum(axis=1)
        fitting = np.repeat(fits[:, None] >> np.arange(faces) & 1, self.seats, axis=0)
        suits, ranks = plain @ _OF_SUIT, plain @ _OF_RANK
        kinds = held @ _describe_cards(self.rules)
        can_play, wait = (held * fitting).sum(axis=1), waits.ravel()
        columns = [
            *(np.sqrt(cards) / 2 - 1, 1 / np.maximum(cards, 1), cards == 1, cards == 2),
            *(np.sqrt(cards - plain_cards), plain_cards == 0),
            *((suits > 0).sum(axis=1) / 2 - 1, np.sqrt(suits.max(axis=1)) - 1),
            np.sqrt((ranks > 0).sum(axis=1)) - 2,
            ((plain @ _LINKED) * plain).sum(axis=1) / np.maximum(cards * (cards - 1), 1),
            *(can_play > 0, np.sqrt((plain * fitting).sum(axis=1))),
            *(wait == 0, wait == 1, wait / self.seats),
            (wait == 0) * (can_play == 0) * np.repeat(np.sqrt(owed), self.seats),
            np.sqrt(wilds) - 2 if self.rules.scoring == "countdown" else np.zeros(size),
            kinds[:, 0] == cards,
        ]
        described = np.concatenate([np.array(columns, np.float32).T, np.sqrt(kinds)], axis=1)
        return described.reshape(*counts.shape, -1)


@lru_cache(maxsize=256)
def _describe_cards(rules: Rules) -> Floats:
    traits, rows = traits_of(rules), []
    for card, value in zip(FACES, traits.values, strict=True):
        effect = traits.effects[card.index] or _NO_EFFECT
        rows.append(
            [
                *(bool(traits.never_last & card.bit), card is JOKER, value / 50),
                *(effect.draw / 4, bool(traits.answers & card.bit)),
                *(effect.skips, effect.reverses, effect.again),
            ]
        )
    return np.array(rows, np.float32)


@lru_cache(maxsize=256)
def _describe_rules(rules: Rules, seats: int) -> Floats:
    usual_card = _describe_cards(rules)[[card.index for card in rules.pack]].mean(axis=0)
    facts = [
        *(seats == 2, 2 / seats, rules.pack_size / 20 - 2, rules.pack_count(seats) - 1),
        *(rules.draw == "until_playable", rules.draw == "one", rules.reshuffle),
        *(rules.dead_end == "drawn" and not rules.reshuffle, rules.sets),
        *(rules.scoring == kind for kind in ("collect", "penalty", "countdown")),
        *(rules.wild is None, not rules.wild_on_wild, not rules.wild_names),
        *(rules.stacking and rules.mixed_stacking, rules.play_after_penalty),
        *(5 * usual_card[[0, 2, 3, 4]]),
        5 * usual_card[5:].sum(),
    ]
    return np.array(facts, np.float32)
