"""The expert's move for a person's position, and why it beats the next best."""

from dataclasses import dataclass
from random import Random

from engine.coach.after_move import after_move
from engine.coach.reasons import MoveReason, reason_for
from engine.house import LEVELS
from engine.house.expert import appraise
from engine.moves import Move
from engine.view import View

SMALLEST_COST = 1.0  # in an appraisal's units; moves nearer than this are about equal
MOST_COMPARED = 16  # moves; sets from two packs can make hundreds


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    other: Move | None = None  # what it is compared with; None if no move differs from it
    reason: MoveReason | None = None
    is_close: bool = False  # the expert can hardly tell the two apart


def experts_move(view: View) -> Move:
    """Always the same for one position, so that a review agrees with the hints."""
    return LEVELS["expert"](view, Random(view.step))


def hint(view: View) -> Hint:
    move = experts_move(view)
    if not (others := _other_moves(view, move)):
        return Hint(move)
    best, *rest = appraise(view, Random(view.step), [move, *others])
    second = max(rest, key=lambda one: one.value)
    reason, lead = reason_for(view, move, second.move), best.value - second.value
    # Without a reason to give, a lead within the estimate's error counts as close.
    is_close = lead < SMALLEST_COST or (reason is None and lead < second.noise)
    return Hint(move, second.move, reason, is_close)


def _other_moves(view: View, move: Move) -> list[Move]:
    """Moves with a different effect from `move`, the nearest in number of cards first."""
    ours = after_move(view, move)
    others = {after_move(view, one): one for one in view.choices.moves()}
    others.pop(ours, None)
    nearest = sorted(others, key=lambda theirs: abs(len(theirs.played) - len(ours.played)))
    return [others[theirs] for theirs in nearest[:MOST_COMPARED]]
