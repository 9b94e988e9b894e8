"""Compares a person's choices with the expert's, judging each by what they could know then."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from engine.house.coach_hint import Hint, experts_move, explain
from engine.house.expert import appraise
from engine.moves import Move
from engine.view import View

MISTAKES_SHOWN = 3
STANDARD_ERRORS = 1.65  # 95% sure that the move was worse
SMALLEST_COST = 1.0


@dataclass(frozen=True, slots=True)
class Mistake:
    view: View
    made: Move
    better: Hint
    cost: float  # points where the rules have a target; otherwise percentage points of winning


@dataclass(frozen=True, slots=True)
class Review:
    choices: int
    matched: int
    mistakes: tuple[Mistake, ...]  # the dearest first


def review(positions: Iterable[tuple[View, Move]]) -> Review:
    """`positions` holds each of the person's moves, with their view when they made it."""
    real = [(view, made) for view, made in positions if len(view.choices.moves()) > 1]
    differing = [(view, made, best) for view, made in real if (best := experts_move(view)) != made]
    mistakes = [mistake for one in differing if (mistake := _mistake(*one))]
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Review(
        choices=len(real),
        matched=len(real) - len(differing),
        mistakes=tuple(mistakes[:MISTAKES_SHOWN]),
    )


def _mistake(view: View, made: Move, better: Move) -> Mistake | None:
    # Not the chance that chose `better`, whose luck would flatter it.
    chance = Random(f"review {view.step}")
    appraised = {one.move: one for one in appraise(view, chance, [better, made])}
    cost = appraised[better].value - appraised[made].value
    beyond_noise = cost >= max(SMALLEST_COST, STANDARD_ERRORS * appraised[made].noise)
    return Mistake(view, made, explain(view, better), cost) if beyond_noise else None
