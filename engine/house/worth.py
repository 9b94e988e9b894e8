"""What an imagined hand is worth to a seat: points where there is a target, else % of games won."""

from collections.abc import Sequence
from math import exp, sqrt

from engine.events import HandResult
from engine.scoring import outcome_after, points_gained
from engine.turns import Turns
from engine.view import View

_HAND_SPREAD = 18.0  # points: how far one hand moves a total, as the scale of a logistic curve


def worth(view: View, turns: Turns) -> float:
    """To the viewer. A hand that has not ended is guessed at."""
    assert view.seat is not None
    rules = view.rules
    if not turns.ending:
        chances = _chances_of_going_out(turns)
        if not rules.is_scored:
            return 100 * chances[view.seat]
        return sum(
            chance * _worth_of_gains(view, _gains_if_out(turns, seat))
            for seat, chance in enumerate(chances)
        )
    if not rules.is_scored and turns.ending == "out":
        return 100.0 * (turns.turn == view.seat)
    gains = points_gained(rules, turns.hands, turns.ending)
    if rules.is_scored:
        return _worth_of_gains(view, gains)
    hands, totals = tuple(map(tuple, turns.hands)), tuple(turns.wilds)
    outcome = outcome_after(
        rules, HandResult(1, turns.ending, None, turns.pile[-1], hands, gains, totals, ())
    )
    winners = outcome.winners if outcome and outcome.winners else range(view.seats)
    return 100 * (view.seat in winners) / len(winners)


def _worth_of_gains(view: View, gains: Sequence[float]) -> float:
    assert view.seat is not None
    sign = 1 if view.rules.scoring == "collect" else -1
    if (last := view.rules.hand_count(view.seats)) is None:
        mine = gains[view.seat]
        return sign * (mine - (sum(gains) - mine) / (view.seats - 1))
    standings = [sign * (total + gain) for total, gain in zip(view.totals, gains, strict=True)]
    spread = _HAND_SPREAD * sqrt(last - view.hand_number) or 0.01
    return 100 * _shares([standing / spread for standing in standings])[view.seat]


def _gains_if_out(turns: Turns, out: int) -> Sequence[float]:
    hands = [() if seat == out else hand for seat, hand in enumerate(turns.hands)]
    return [0.7 * gain for gain in points_gained(turns.rules, hands, "out")]


def _chances_of_going_out(turns: Turns) -> list[float]:
    to_go = []
    for seat, hand in enumerate(turns.hands):
        wild = turns.wilds[seat]
        cards = sum(0.2 if card.rank == wild else 1 for card in hand)
        if seat == turns.turn:
            cards += turns.owed - 0.5
        if turns.rules.scoring == "countdown":
            cards += wild * (wild - 1) / 2 + 3 * (wild - 1)
        to_go.append(cards)
    return _shares([-1.6 * sqrt(1 + cards) for cards in to_go])


def _shares(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    weights = [exp(score - best) for score in scores]
    total = sum(weights)
    return [weight / total for weight in weights]
