"""The expert's move for a person's position, and why it beats the next best."""

from dataclasses import dataclass
from random import Random

from engine.cards import Card
from engine.coach.after_move import after_move
from engine.coach.reasons import MoveReason, reason_for, reasons_for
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
    wild_saved: Card | None = None  # by both, where it could be played and they are close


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
    saved = _wild_saved(view, move, second.move, others) if is_close else None
    return Hint(move, second.move, reason, is_close, saved)


def _wild_saved(view: View, move: Move, second: Move, others: list[Move]) -> Card | None:
    """A wild or joker that both moves keep, and some other move would spend."""

    def saved_by(better: Move, other: Move) -> Card | None:
        reasons = reasons_for(view, better, other)
        return next((one.card for one in reasons if one.why == "keeps_wild"), None)

    for other in others:
        if (card := saved_by(move, other)) and card == saved_by(second, other):
            return card
    return None


def _other_moves(view: View, move: Move) -> list[Move]:
    """Moves with a different effect from `move`, the nearest in number of cards first."""
    ours = after_move(view, move)
    others = {after_move(view, one): one for one in view.choices.moves()}
    others.pop(ours, None)
    nearest = sorted(others, key=lambda theirs: abs(len(theirs.played) - len(ours.played)))
    return [others[theirs] for theirs in nearest[:MOST_COMPARED]]
