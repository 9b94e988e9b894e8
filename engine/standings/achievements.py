"""What earns each achievement. They read only finished hands, which the whole table has seen."""

from collections.abc import Iterator, Sequence

from engine.cards import EIGHT
from engine.events import Drew, HandResult, Played, most_held
from engine.game import Game
from engine.rules import Rules
from engine.standings.boards import DAILY_DEALS
from engine.standings.ratings import PROVISIONAL_GAMES
from engine.table.awards import Achievement, RatingChange
from engine.table.config import is_a_full_game
from engine.table.results import Result
from engine.table.table import Table

NO_DRAW_CARDS = 5
LONG_WAY_CARDS = 12
BIG_HAND_POINTS = 100
PILE_ON_CARDS = 6
COMEBACK_POINTS = 50
CLOSE_POINTS = 5
FULL_GAME_HANDS = 3  # a sweep or a close win needs at least this many
STREAK_GAMES = 5
UPSET_RATING = 100
CROWD_OPPONENTS = 4
EXPERTS = 3
DAILY_POINTS = 100
DAILY_DAYS = 7


def _met(conditions: dict[Achievement, bool]) -> set[Achievement]:
    return {name for name, is_met in conditions.items() if is_met}


def in_a_hand(rules: Rules, hand: HandResult, seat: int) -> set[Achievement]:
    plays = [one for one in hand.log if isinstance(one, Played) and one.seat == seat]
    drew = any(isinstance(one, Drew) and one.seat == seat for one in hand.log)
    went_out, left = hand.out == seat, [rules.points(cards) for cards in hand.hands]
    is_their_own = rules.scoring == "collect" and (went_out or not rules.teams)  # the points won
    return _met(
        {
            "eight_last": went_out and hand.top.rank == EIGHT,
            "no_draw": went_out and not drew and len(plays) >= NO_DRAW_CARDS,
            "long_way": went_out and most_held(hand.log, seat, 0) >= LONG_WAY_CARDS,
            "blocked": hand.ending == "blocked" and left[seat] < min(_others(left, seat)),
            "big_hand": is_their_own and hand.points[seat] >= BIG_HAND_POINTS,
            "four_eights": sum(one.card.rank == EIGHT for one in plays) >= 4,
            "pile_on": max(_draws_forced(rules, hand, seat), default=0) >= PILE_ON_CARDS,
            "four_at_once": any(
                all(one.more for one in plays[start : start + 3]) for start in range(len(plays) - 3)
            ),
        }
    )


def for_a_win(table: Table, game: Game, result: Result, seat: int, streak: int) -> set[Achievement]:
    """`streak` is their wins in a row with people, this one included."""
    rules = game.rules
    beaten = [number for number, theirs in enumerate(result.seats) if theirs.why == "beaten"]
    # A team has even odds however many it faces, so what counts opponents is for playing alone.
    beaten_alone = [] if rules.teams else beaten
    has_bot_partner = any(table.seats[one].level for one in _side(rules, game.seats, seat))
    # An expert whose cards someone took over was not the one beaten.
    experts = is_a_full_game(rules, game.seats) * sum(
        table.seats[number].level == "expert" and not table.noted("sat", number)
        for number in beaten_alone
    )
    leads = [_lead(rules, hand, seat) for hand in game.results] if rules.is_scored else []
    is_full = len(leads) >= FULL_GAME_HANDS
    return _met(
        {
            "expert": experts > 0,
            "experts": experts >= EXPERTS,
            "comeback": not has_bot_partner and min(leads, default=0) <= -COMEBACK_POINTS,
            "close_win": not has_bot_partner and is_full and 0 < leads[-1] <= CLOSE_POINTS,
            "sweep": is_full and all(hand.out == seat for hand in game.results),
            "crowd": sum(not table.seats[one].level for one in beaten_alone) >= CROWD_OPPONENTS,
            "countdown": rules.scoring == "countdown",
            "streak": table.kind.board == "people" and streak >= STREAK_GAMES,
        }
    )


def is_an_upset(ratings: Sequence[RatingChange], seat: int, beaten: Sequence[int]) -> bool:
    """A provisional rating says too little to make its owner a favourite."""
    favourites = [one for one in ratings if one.seat in beaten and one.games > PROVISIONAL_GAMES]
    return any(
        theirs.before - mine.before >= UPSET_RATING
        for mine in ratings
        if mine.seat == seat
        for theirs in favourites
    )


def won_an_upset(rules: Rules, result: Result, ratings: Sequence[RatingChange], seat: int) -> bool:
    """In teams it must be one for every partner, so none of them can be a bot."""
    beaten = [number for number, theirs in enumerate(result.seats) if theirs.why == "beaten"]
    return all(is_an_upset(ratings, one, beaten) for one in _side(rules, len(result.seats), seat))


def for_a_daily(margins: Sequence[int], streak: int) -> set[Achievement]:
    """Only a whole run earns any: one for a single deal would give away its cards to others."""
    if len(margins) < DAILY_DEALS:
        return set()
    return _met(
        {
            "daily_hundred": sum(margins) >= DAILY_POINTS,
            "daily_sweep": min(margins) > 0,
            "daily_week": streak >= DAILY_DAYS,
        }
    )


def _others(values: Sequence[int], seat: int) -> list[int]:
    return [value for number, value in enumerate(values) if number != seat]


def _side(rules: Rules, seats: int, seat: int) -> list[int]:
    """The seat and its partners."""
    return [one for one in range(seats) if rules.side_of(one) == rules.side_of(seat)]


def _lead(rules: Rules, hand: HandResult, seat: int) -> int:
    """Over the best opponent, after that hand. Negative for someone who is behind."""
    scores = [total if rules.scoring == "collect" else -total for total in hand.totals]
    side = _side(rules, len(scores), seat)
    return scores[seat] - max(score for one, score in enumerate(scores) if one not in side)


def _draws_forced(rules: Rules, hand: HandResult, seat: int) -> Iterator[int]:
    """Running totals of what opponents drew for this seat's cards: a reshuffle splits a draw."""
    last_player, drawn, side = None, 0, _side(rules, len(hand.hands), seat)
    for event in hand.log:
        if isinstance(event, Played):
            last_player, drawn = event.seat, 0
        elif (
            isinstance(event, Drew)
            and event.cause == "owed"
            and last_player == seat
            and event.seat not in side
        ):
            drawn += event.count
            yield drawn
