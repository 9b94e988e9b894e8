"""Compares a person's choices with the expert's, judging each by what they could know then."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from engine.coach.after_move import after_move
from engine.coach.hint import SMALLEST_COST, experts_move
from engine.coach.reasons import MoveReason, Why, reason_for
from engine.house.expert import appraise
from engine.moves import Move, Play
from engine.view import View

MISTAKES_SHOWN = 3
STANDARD_ERRORS = 1.65  # 95% sure that the move was worse
LIKELY_COST = 2.0  # a less sure loss is shown if it is this large and has a reason
MOST_JUDGED = 100  # choices; it bounds the time that a long game takes
HABIT = 3  # times

Verdict = Literal["perfect", "sound", "fair", "costly"]
# The most points lost a hand for each verdict. `_FAIR` is divided by the seats, up to five,
# because choices matter less at a full table.
_SOUND, _FAIR = 2.0, 20.0


@dataclass(frozen=True, slots=True)
class Difference:
    """A choice that was not the expert's.

    Values are points of margin where the rules have a target, and otherwise the chance of winning,
    in per cent.
    """

    view: View
    made: Move
    better: Move
    reason: MoveReason | None
    values: tuple[float, float]  # of the better move, and of the one made
    noise: float

    @property
    def cost(self) -> float:
        return self.values[0] - self.values[1]

    @property
    def is_missed_call(self) -> bool:
        return self.reason is not None and self.reason.why == "calls"

    @property
    def is_clear(self) -> bool:
        return self.cost >= max(SMALLEST_COST, STANDARD_ERRORS * self.noise)


@dataclass(frozen=True, slots=True)
class Review:
    choices: int
    judged: int = 0  # all of them, unless the game was very long
    matched: int = 0
    cost: float = 0.0  # of the whole game, small losses and all
    in_points: bool = False
    verdict: Verdict = "perfect"
    mistakes: tuple[Difference, ...] = ()  # the costliest first
    missed_calls: int = 0
    habit: tuple[Why, int] | None = None  # the costliest reason that kept coming up, and how often


Position = tuple[View, Move]  # one of the person's moves, with their view when they made it


def real_choices(positions: Iterable[Position]) -> list[Position]:
    """A forced play is a choice too if its call was missed."""
    return [one for one in positions if one[0].choices.has_several or _missed_the_call(*one)]


def to_judge(choices: Sequence[Position]) -> list[Position]:
    """All of them, or as many as may be judged, spread evenly over the game."""
    count = min(len(choices), MOST_JUDGED)
    return [choices[place * len(choices) // count] for place in range(count)]


def judge(view: View, made: Move) -> Difference | None:
    """None if the move was the expert's, or has the same effect."""
    better = experts_move(view)
    if after_move(view, better) == after_move(view, made):
        return None
    # A different seed from the one that chose `better`, which would be biased in its favour.
    chance = Random(f"review {view.step}")
    ours, theirs = appraise(view, chance, [better, made])
    reason, noise = reason_for(view, better, made), max(ours.noise, theirs.noise)
    return Difference(view, made, better, reason, (ours.value, theirs.value), noise)


def summarise(choices: Sequence[Position], judgements: Sequence[Difference | None]) -> Review:
    if not choices:
        return Review(0)
    differences = [one for one in judgements if one]
    # Gains count too, so that the errors of the estimates cancel and do not add up to a loss.
    cost = sum(one.cost for one in differences) * len(choices) / len(judgements)
    missed_calls = sum(_missed_the_call(*one) for one in choices)
    mistakes, last_view = _worth_showing(differences), choices[-1][0]
    verdict: Verdict = "perfect"
    if differences or missed_calls:
        verdict = _verdict(cost / last_view.hand_number, last_view.seats)
    if verdict == "sound" and (missed_calls or mistakes):
        verdict = "fair"
    return Review(
        choices=len(choices),
        judged=len(judgements),
        matched=len(judgements) - len(differences),
        cost=cost,
        in_points=last_view.rules.has_target,
        verdict=verdict,
        mistakes=mistakes,
        missed_calls=missed_calls,
        habit=_habit(differences),
    )


def _missed_the_call(view: View, made: Move) -> bool:
    uncalled = isinstance(made, Play) and not made.call and view.choices.needs_call(made.cards)
    return uncalled and after_move(view, made).penalty > 0


def _verdict(cost_of_a_hand: float, seats: int) -> Verdict:
    if cost_of_a_hand < _SOUND:
        return "sound"
    return "fair" if cost_of_a_hand < _FAIR / min(seats, 5) else "costly"


def _worth_showing(differences: Sequence[Difference]) -> tuple[Difference, ...]:
    """The costliest mistakes. They include one missed call, if any, as more would teach nothing."""
    costliest = sorted(differences, key=lambda one: -one.cost)
    one_call = [one for one in costliest if one.is_missed_call][:1]
    others = [
        one
        for one in costliest
        if not one.is_missed_call and (one.is_clear or (one.reason and one.cost >= LIKELY_COST))
    ]
    return tuple(sorted((one_call + others)[:MISTAKES_SHOWN], key=lambda one: -one.cost))


def _habit(differences: Sequence[Difference]) -> tuple[Why, int] | None:
    costs = defaultdict[Why, list[float]](list)
    for one in differences:
        if one.reason and not one.is_missed_call:
            costs[one.reason.why].append(one.cost)
    habits = [why for why, each in costs.items() if len(each) >= HABIT]
    costliest = max(habits, key=lambda why: sum(costs[why]), default=None)
    if costliest is None or sum(costs[costliest]) < HABIT * SMALLEST_COST:
        return None
    return costliest, len(costs[costliest])
