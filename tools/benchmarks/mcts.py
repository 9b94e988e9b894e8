"""A yardstick for `duel`: information-set MCTS. `python -m tools.benchmarks.mcts expert`

Each simulation deals the unseen cards uniformly at random, walks one shared tree by UCB with
availability counts, and plays the hand out at random. Numba compiles it, to save hours.
`--informed` makes a harder opponent: it deals only what the other seat can hold, and its playouts
save their eights.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from math import log, sqrt
from random import Random
from typing import Any, TypeVar, cast

import numba
import numpy as np

from cli.match import Match, Player, play_match
from cli.standings import tally
from engine.house import LEVELS
from engine.house.beliefs import VALUES
from engine.house.position import NAME_CODE, move_code
from engine.house.tracker import ACES_MASK, CERTAIN, READINGS, SUIT_MASK, track, unseen_copies
from engine.moves import Move
from engine.rules import PRESETS
from engine.view import View

F = TypeVar("F", bound=Callable[..., Any])
Array = Any
_numba: Any = numba  # its decorators have no types

_EIGHTS = ACES_MASK << 7
_CODES = NAME_CODE + 4
_POINTS_PER_REWARD = 100
_EXPLORATION = 0.7
# Growing the tree at a node's first visit plays worse: its few results are mostly luck.
_VISITS_TO_EXPAND = 30
# The 52 powers of two all leave different remainders by 53.
_FACE_BY_REMAINDER = np.zeros(53, np.int64)
_FACE_BY_REMAINDER[[2**face % 53 for face in range(52)]] = range(52)


def _compiled(function: F) -> F:
    return cast(F, _numba.njit(function))


@dataclass(frozen=True, slots=True)
class Mcts:
    simulations: int = 1000
    informed: bool = False

    def __call__(self, view: View, chance: Random) -> Move:
        moves = {move_code(move): move for move in view.choices.moves()}
        if len(moves) == 1:
            return moves.popitem()[1]
        other = 1 - (view.seat or 0)
        excluded = track(view).excluded[other * READINGS + CERTAIN][: view.counts[other]]
        code = _search(
            sum(1 << card.index for card in view.hand),
            np.flatnonzero(unseen_copies(view)),
            np.array(excluded) * self.informed,
            _fits(view.top.index * 4 + view.suit),
            view.choices.name_suit,
            self.simulations,
            self.informed,
            chance.getrandbits(32),
        )
        return moves[code]


@_compiled
def _fits(code: int) -> int:
    rank = 0 if code >= NAME_CODE else ACES_MASK << code // 4 % 13
    return SUIT_MASK << 13 * (code % 4) | rank | _EIGHTS


@_compiled
def _lowest(faces: int) -> int:
    return int(_FACE_BY_REMAINDER[(faces & -faces) % 53])


@_compiled
def _points(hand: int) -> int:
    points = 0
    while hand:
        points, hand = points + VALUES[_lowest(hand)], hand & hand - 1
    return points


@_compiled
def _list_moves(playable: int, naming: bool, codes: Array) -> int:
    if naming:
        for suit in range(4):
            codes[suit] = NAME_CODE + suit
        return 4
    count = 0
    while playable:
        face = _lowest(playable)
        # One eight is as good as another. Its suit is the next choice in the tree.
        playable &= ~_EIGHTS if _EIGHTS >> face & 1 else playable - 1
        codes[count] = face * 4 + face // 13
        count += 1
    return count


@_compiled
def _random_move(playable: int) -> int:
    """Even among the cards that fit, and among the suits."""
    count, rest = 0, playable
    while rest:
        count, rest = count + 1, rest & rest - 1
    for _ in range(int(np.random.random() * count)):
        playable &= playable - 1
    face = _lowest(playable)
    return face * 4 + (int(np.random.random() * 4) if _EIGHTS >> face & 1 else face // 13)


@_compiled
def _select(children: Array, stats: Array, codes: Array, count: int) -> int:
    """An untried move if there is one, or else the best by UCB."""
    best, best_score = 0, -np.inf
    for code in codes[:count]:
        child = children[code]
        if child:
            stats[child, 2] += 1
            visits, reward, available = stats[child, 0], stats[child, 1], stats[child, 2]
            score = reward / visits + _EXPLORATION * sqrt(log(available) / visits)
        else:
            score = 1000 + np.random.random()
        if score > best_score:
            best, best_score = code, score
    return best


@_compiled
def _deal_hidden(unseen: Array, excluded: Array) -> int:
    """The other hand, taken from the end of `unseen`. The rest is left shuffled, as the stock."""
    hand = 0
    for slot in range(len(unseen)):
        last = len(unseen) - 1 - slot
        pick = int(np.random.random() * (last + 1))
        if slot < len(excluded):
            while excluded[slot] >> unseen[pick] & 1:
                pick = int(np.random.random() * (last + 1))
            hand |= 1 << unseen[pick]
        unseen[pick], unseen[last] = unseen[last], unseen[pick]
    return hand


@_compiled
def _most_visited(children: Array, stats: Array, first: int, last: int) -> int:
    return first + int(np.argmax(stats[:, 0][children[first:last]]))


@_compiled
def _search(
    hand: int,
    unseen: Array,
    excluded: Array,
    first_fits: int,
    naming: bool,
    simulations: int,
    saves_eights: bool,
    seed: int,
) -> int:
    np.random.seed(seed)
    # A node has a child for each seat's moves, since a pass leaves no mark in the tree.
    children = np.zeros((2 * simulations + 1, 2, _CODES), np.int16)
    stats = np.zeros((2 * simulations + 1, 3))  # visits, reward for the mover, availability
    codes, hands, nodes = np.zeros(64, np.int64), np.zeros(2, np.int64), 1
    path = np.zeros((64, 2), np.int64)
    for _ in range(simulations):
        hands[0], hands[1] = hand, _deal_hidden(unseen, excluded)
        stock, fits, names = len(unseen) - len(excluded), first_fits, naming
        seat, node, depth, in_tree = 0, 0, 0, True
        while hands[0] and hands[1]:
            while stock and not names and not hands[seat] & fits:
                stock -= 1
                hands[seat] |= 1 << unseen[stock]
            playable = hands[seat] & fits
            if not names and not playable:
                if not hands[1 - seat] & fits:
                    break
                seat = 1 - seat
                continue
            if in_tree:
                count = _list_moves(playable, names, codes)
                code = _select(children[node, seat], stats, codes, count)
                if not children[node, seat, code]:
                    children[node, seat, code], stats[nodes, 2] = nodes, 1
                    nodes += 1
                node = children[node, seat, code]
                path[depth, 0], path[depth, 1], depth = node, seat, depth + 1
                names = code < NAME_CODE and _EIGHTS >> code // 4 & 1 == 1
                in_tree = names or stats[node, 0] >= _VISITS_TO_EXPAND
            elif saves_eights and playable & ~_EIGHTS:
                code = _random_move(playable & ~_EIGHTS)
            else:
                code = _random_move(playable)
            if code < NAME_CODE:
                hands[seat] ^= 1 << code // 4
            if not names:
                fits, seat = _fits(code), 1 - seat
        reward = (_points(hands[1]) - _points(hands[0])) / _POINTS_PER_REWARD
        for step in range(depth):
            stats[path[step, 0], 0] += 1
            stats[path[step, 0], 1] += -reward if path[step, 1] else reward

    code = _most_visited(children[0, 0], stats, 0, _CODES)
    if code < NAME_CODE and _EIGHTS >> code // 4 & 1:
        suits = children[children[0, 0, code], 0]
        return code // 4 * 4 + _most_visited(suits, stats, NAME_CODE, _CODES) - NAME_CODE
    return code


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a house level against MCTS in duel.")
    parser.add_argument("level", choices=LEVELS)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--simulations", type=int, default=Mcts().simulations)
    parser.add_argument("--informed", action="store_true")
    asked = parser.parse_args()
    yardstick = Mcts(asked.simulations, asked.informed)
    players = (Player(asked.level, LEVELS[asked.level]), Player("mcts", yardstick))
    match = Match("duel", PRESETS["duel"].rules, players, asked.games, asked.seed)
    for player in tally(players, play_match(match)).players:
        low, high = player.interval
        print(f"{player.name}: {player.win_rate:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
