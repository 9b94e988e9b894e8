"""Each proof is checked by a search that tries every move through `Game`, and prunes nothing."""

from functools import cache
from itertools import count
from math import inf
from random import Random

import pytest

from engine.house.simple_levels import normal
from engine.moves import parse_move
from engine.puzzles.puzzle import (
    DEPTHS,
    SEEDS_A_JOB,
    Puzzle,
    attempt_after,
    candidate,
    find,
    is_sound,
)
from tests.engine.puzzle_proofs import game_of, played, turns_to_go_out, winning_moves
from tests.engine.support import cards


@cache
def some_puzzles(depth):
    found = filter(None, (find(depth, seed) for seed in count(0, SEEDS_A_JOB)))
    return [next(found) for _ in range(8 if depth < 5 else 3)]


@pytest.mark.slow
@pytest.mark.parametrize("depth", DEPTHS)
def test_one_first_move_wins_at_the_stated_depth_and_every_other_loses_by_force(depth):
    for puzzle in some_puzzles(depth):
        game = game_of(puzzle)
        [answer] = winning_moves(game)
        assert turns_to_go_out(game) == depth and len(game.choices.cards) >= 3
        others = [move for move in game.choices.moves() if move != answer]
        assert all(turns_to_go_out(game.apply(0, move), seat=1) < inf for move in others)
        every = [puzzle.top, *puzzle.hand, *puzzle.theirs, *puzzle.draw_pile]
        assert len(set(every)) == len(every)


def normal_goes_out(puzzle):
    attempt = attempt_after(puzzle, ())
    while attempt.verdict == "open":
        attempt = attempt_after(puzzle, (*attempt.moves, normal(attempt.view, Random(0))))
    return attempt.verdict == "solved"


@pytest.mark.slow
def test_positions_that_normal_solves_are_left_out():
    assert not any(normal_goes_out(one) for depth in DEPTHS for one in some_puzzles(depth))
    candidates = (candidate(3, seed) for seed in count())
    easy = next(
        one for one in candidates if len(winning_moves(game_of(one))) == 1 and normal_goes_out(one)
    )
    assert not is_sound(easy)


@pytest.mark.slow
@pytest.mark.parametrize("depth", DEPTHS)
def test_every_move_of_every_try_is_judged_and_answered_as_brute_force_would(depth):
    for puzzle in some_puzzles(depth):
        boards = [attempt_after(puzzle, ())]
        while boards:
            attempt = boards.pop()
            game = played(puzzle, attempt.moves)
            assert (attempt.view.hand, attempt.theirs) == game.deal.hands
            for move in game.choices.moves():
                then, moved = attempt_after(puzzle, (*attempt.moves, move)), game.apply(0, move)
                end = played(puzzle, [*attempt.moves, *(turn.move for turn in then.line)])
                if move not in winning_moves(game):
                    assert then.verdict == "failed" and then.better in winning_moves(game)
                    assert end.outcome and end.deal.hands[0]
                    assert then.is_blocked == bool(end.deal.hands[1])
                    assert then.is_blocked == (turns_to_go_out(moved, seat=1) == inf)
                    continue
                unasked = sum(turn.seat == 0 for turn in then.line[1:])
                assert turns_to_go_out(end) + unasked == turns_to_go_out(moved)  # best defence
                assert then.verdict == ("open" if end.deal.hands[0] else "solved")
                assert attempt_after(puzzle, then.moves) == then
                boards += [then] * (then.verdict == "open")


def test_a_hand_in_which_nobody_can_play_is_no_win_even_with_fewer_points():
    puzzle = Puzzle(3, *cards("7H"), cards("2H AC"), cards("KS"), ())
    attempt = attempt_after(puzzle, (parse_move("2H"),))
    assert (attempt.verdict, attempt.is_blocked) == ("failed", True)
