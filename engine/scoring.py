"""What a finished hand is worth, when the game is over, and who comes where."""

from collections.abc import Sequence

from engine.cards import Card
from engine.deal import Deal
from engine.events import HandEnding, HandResult, Outcome
from engine.rules import Rules, is_basic_game

# Under some rules nearly every hand is a draw, and no total would ever reach the target.
HAND_LIMIT = 1000


def score_hand(deal: Deal, totals: tuple[int, ...]) -> HandResult:
    assert deal.ending is not None
    out = deal.turn if deal.ending == "out" else None
    gained = points_gained(deal.rules, deal.hands, deal.ending)
    if deal.rules.scoring == "countdown":
        totals = deal.wilds
    else:
        totals = tuple(total + gain for total, gain in zip(totals, gained, strict=True))
    return HandResult(
        deal.number, deal.ending, out, deal.pile[-1], deal.hands, gained, totals, deal.log
    )


def points_gained(
    rules: Rules, hands: Sequence[Sequence[Card]], ending: HandEnding
) -> tuple[int, ...]:
    if rules.teams and ending != "drawn":
        return _team_points(rules, hands, ending)
    # Going out needs no case of its own: the lowest hand is then the empty one.
    values = [rules.points(hand) for hand in hands]
    lowest = min(values)
    if ending != "drawn":
        if rules.scoring == "penalty":
            return tuple(0 if value == lowest else value for value in values)
        if rules.scoring == "collect" and values.count(lowest) == 1:
            margin = sum(value - lowest for value in values)
            return tuple(margin if value == lowest else 0 for value in values)
    return (0,) * len(values)


def team_counts(rules: Rules, hands: Sequence[Sequence[Card]]) -> list[int]:
    """The value of all the cards that each team holds."""
    return [sum(map(rules.points, hands[team::2])) for team in (0, 1)]


def winning_team(rules: Rules, hands: Sequence[Sequence[Card]]) -> int | None:
    """Of a hand that someone went out of, or that was blocked. None if they share it."""
    for seat, cards in enumerate(hands):
        if not cards:
            return rules.side_of(seat)
    first, second = team_counts(rules, hands)
    return None if first == second else int(second < first)


def _team_points(
    rules: Rules, hands: Sequence[Sequence[Card]], ending: HandEnding
) -> tuple[int, ...]:
    counts, winner, gains = team_counts(rules, hands), winning_team(rules, hands), [0, 0]
    if winner is not None and rules.scoring == "collect":
        gains[winner] = counts[1 - winner] - (0 if ending == "out" else counts[winner])
    elif winner is not None and rules.scoring == "penalty":
        gains[1 - winner] = counts[1 - winner]
    return tuple(gains[rules.side_of(seat)] for seat in range(len(hands)))


def outcome_after(rules: Rules, hand: HandResult) -> Outcome | None:
    """The game's outcome, or None if another hand is to be dealt."""
    if not _ends_game(rules, hand):
        return None
    standings: list[tuple[int, ...]]
    if rules.scoring == "collect":
        standings = [(-total,) for total in hand.totals]
    elif rules.scoring == "penalty":
        standings = [(total,) for total in hand.totals]
    elif rules.teams:
        winner = None if hand.ending == "drawn" else winning_team(rules, hand.hands)
        standings = [(rules.side_of(seat) != winner,) for seat in range(len(hand.hands))]
    elif rules.scoring == "none":
        standings = [(rules.points(cards),) for cards in hand.hands]
    else:
        standings = list(zip(hand.totals, map(len, hand.hands), strict=True))
    ranked = places(standings)
    winners = tuple(seat for seat, place in enumerate(ranked) if place == 1)
    return Outcome(() if hand.ending == "drawn" and not rules.is_scored else winners, ranked)


def _ends_game(rules: Rules, hand: HandResult) -> bool:
    seats = len(hand.totals)
    if last := rules.hand_count(seats):
        return hand.number >= last
    # Basic games have no limit, because format 1 records were made without one.
    is_too_long = hand.number >= HAND_LIMIT and not is_basic_game(rules, seats)
    return is_too_long or max(hand.totals) >= rules.real_target(seats)


def places(standings: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Places from 1, lowest standing first. Ties share a place: 1, 1, 3."""
    return tuple(1 + sum(other < standing for other in standings) for standing in standings)
