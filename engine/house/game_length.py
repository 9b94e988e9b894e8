"""About how long a game takes, found by letting the `normal` level play some hands of it."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from threading import Lock

from engine.game import new_game
from engine.house.simple_levels import normal
from engine.rules import Rules
from engine.shuffle import SEED_BYTES

SAMPLE_MOVES = 4000  # bounds the work, whatever the rules
GAMES = 100
MOST_HANDS = 500  # in one game; some rules draw nearly every hand

_sampling = Lock()


@lru_cache(maxsize=512)
def typical_turns(rules: Rules, seats: int) -> int:
    """The mean number of turns in a game. The first call takes tens of milliseconds."""
    with _sampling:  # or threads that ask together would each play the same hands
        hands = _sample_hands(
            replace(rules, target=Rules().target, per_opponent=False, hands=None), seats
        )
    if count := rules.hand_count(seats):
        return round(count * sum(turns for turns, _ in hands) / len(hands))
    chance, target, all_turns = Random(0), rules.real_target(seats), 0
    for _ in range(GAMES):
        totals = [0] * seats
        for _ in range(MOST_HANDS):
            turns, points = chance.choice(hands)
            shift = chance.randrange(seats)  # no seat is luckier than another
            totals = [total + points[seat - shift] for seat, total in enumerate(totals)]
            all_turns += turns
            if max(totals) >= target:
                break
    return round(all_turns / GAMES)


@lru_cache(maxsize=128)
def _sample_hands(rules: Rules, seats: int) -> list[tuple[int, tuple[int, ...]]]:
    """The turns and the points of each of some first hands."""
    chance, hands, moves = Random(0), [], 0
    while moves < SAMPLE_MOVES:
        game = new_game(rules, seats, chance.randbytes(SEED_BYTES))
        while not game.results:
            seat = game.deal.turn
            game = game.apply(seat, normal(game.view(seat), chance))
        moves += game.step
        hands.append((game.finished[0].turns + 1, game.results[0].points))
    return hands
