"""What a finished hand is worth, when the game is over, and who comes where."""

from collections.abc import Sequence

from engine.cards import points
from engine.deal import Deal
from engine.events import HandResult, Outcome
from engine.rules import Rules


def score_hand(deal: Deal, totals: tuple[int, ...]) -> HandResult:
    assert deal.ending is not None
    out = deal.turn if deal.ending == "out" else None
    gained = _points_gained(deal)
    if deal.rules.scoring == "countdown":
        totals = deal.wilds
    else:
        totals = tuple(total + gain for total, gain in zip(totals, gained, strict=True))
    return HandResult(
        deal.number, deal.ending, out, deal.pile[-1], deal.hands, gained, totals, deal.log
    )


def _points_gained(deal: Deal) -> tuple[int, ...]:
    # Going out is the same sum as a block whose one lowest hand is worth nothing.
    values = [points(hand) for hand in deal.hands]
    lowest = min(values)
    if deal.ending != "drawn":
        if deal.rules.scoring == "penalty":
            return tuple(0 if value == lowest else value for value in values)
        if deal.rules.scoring == "collect" and values.count(lowest) == 1:
            margin = sum(value - lowest for value in values)
            return tuple(margin if value == lowest else 0 for value in values)
    return (0,) * len(values)


def outcome_after(rules: Rules, hand: HandResult) -> Outcome | None:
    """The game's outcome, or None if another hand is to be dealt."""
    if rules.has_target and max(hand.totals) < rules.real_target(len(hand.totals)):
        return None
    standings: list[tuple[int, ...]]
    if rules.scoring == "collect":
        standings = [(-total,) for total in hand.totals]
    elif rules.scoring == "penalty":
        standings = [(total,) for total in hand.totals]
    elif rules.scoring == "none":
        standings = [(points(cards),) for cards in hand.hands]
    else:
        standings = list(zip(hand.totals, map(len, hand.hands), strict=True))
    ranked = places(standings)
    winners = tuple(seat for seat, place in enumerate(ranked) if place == 1)
    return Outcome(() if hand.ending == "drawn" else winners, ranked)


def places(standings: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places from 1, lowest standing first. Ties share a place: 1, 1, 3."""
    return tuple(1 + sum(other < standing for other in standings) for standing in standings)
