"""How hands end, what they score, and who comes where."""

from engine.cards import PACK, points
from engine.events import Outcome, Passed
from tests.engine.support import after, cards, legal, position


def blocked(hands, **options):
    """Seat 0 plays 7H with nothing to draw. No hand given may hold a heart, seven or eight."""
    first, *others = hands
    game = position("6H", [f"7H {first}", *others], stock="", reshuffle=False, **options)
    game = after(game, "7H")
    assert game.results[0].ending == "blocked"
    return game


WORTH_12, ALSO_12, WORTH_30, WORTH_55 = "KS 2S", "KC 2C", "KD QD JD", "QS JS 10S QC JC 5C"


def test_an_eight_is_worth_fifty_a_court_card_ten_and_the_others_their_number():
    assert [card.value for card in PACK[:13]] == [1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10]
    assert points(cards("8C KD AH")) == 61


def test_collect_gives_whoever_goes_out_every_card_left():
    game = after(position("7H", ["KH", "8C KD", "10S AH 5H"]), "KH")
    assert game.totals == (76, 0, 0)
    assert (game.results[0].ending, game.results[0].out) == ("out", 0)


def test_short_of_the_target_the_next_seat_deals_and_the_seat_after_starts():
    view = after(position("7H", ["KH", "9C", "KD"], totals=(80, 0, 0)), "KH").view(None)
    assert (view.totals, view.outcome) == ((99, 0, 0), None)
    assert (view.hand_number, view.dealer, view.turn, view.counts) == (2, 0, 1, (5, 5, 5))
    assert view.last_hand.hands == ((), cards("9C"), cards("KD"))


def test_collect_is_won_on_reaching_the_target_and_the_rest_go_by_highest_total():
    game = after(position("7H", ["KH", "KC", "KD", "KS"], totals=(70, 20, 90, 90)), "KH")
    assert game.outcome == Outcome(winners=(0,), places=(1, 4, 2, 2))


def test_per_opponent_makes_100_into_300_at_four_seats():
    def out_from(total):
        hands = ["KH", "KC", "KD", "KS"]
        return after(position("7H", hands, preset="classic", totals=(total, 0, 0, 0)), "KH")

    assert out_from(269).outcome is None
    assert out_from(270).outcome.winners == (0,)


def test_penalty_adds_each_players_own_cards_and_equal_lowest_totals_share_the_win():
    game = after(
        position("7H", ["KC", "KH", "7C"], preset="penalty", turn=1, totals=(94, 37, 30)), "KH"
    )
    assert game.totals == (104, 37, 37)
    assert game.outcome == Outcome(winners=(1, 2), places=(3, 1, 1))


def test_without_scoring_one_hand_is_the_game_and_the_rest_go_by_the_value_of_their_hand():
    game = after(position("7H", ["KH", "8C", "2C 3C", "5D"], preset="casual"), "KH")
    assert game.outcome == Outcome(winners=(0,), places=(1, 4, 2, 2))
    assert game.totals == (0, 0, 0, 0)


def test_a_block_under_collect_gives_the_lowest_hand_each_difference():
    assert blocked([WORTH_12, WORTH_30, WORTH_55]).totals == (61, 0, 0)


def test_a_block_under_collect_scores_nothing_if_the_lowest_is_tied():
    assert blocked([WORTH_12, ALSO_12, WORTH_55]).totals == (0, 0, 0)


def test_a_block_under_penalty_spares_the_lowest_hands():
    assert blocked([WORTH_12, ALSO_12, WORTH_55], scoring="penalty").totals == (0, 0, 55)


def test_a_block_without_scoring_goes_to_the_lowest_hands():
    game = blocked([WORTH_12, WORTH_30, ALSO_12], scoring="none")
    assert game.outcome == Outcome(winners=(0, 2), places=(1, 3, 1))


def test_a_round_of_passes_is_no_block_if_the_last_card_drawn_fits():
    game = position("7H", ["2C", "3C"], stock="9H", draw="one", reshuffle=False)
    game = after(game, "draw pass")
    assert (game.results, legal(game)) == ((), {"9H"})


def test_a_hand_is_not_blocked_while_cards_are_owed():
    game = position("7H", ["2H 3C", "4C"], stock="", reshuffle=False, draw_two=2)
    assert after(game, "2H").results == ()
    assert after(game, "2H pass").results[0].ending == "blocked"


def test_a_hand_is_blocked_at_its_two_thousandth_turn():
    game = after(position("7H", ["KH 2C", "QH 3C"], turns=1998), "KH")
    assert game.results == ()
    assert after(game, "QH").results[0].ending == "blocked"


def test_going_out_on_the_last_turn_allowed_is_no_block():
    assert after(position("7H", ["KH", "QH"], turns=1999), "KH").results[0].ending == "out"


def test_no_cards_are_owed_once_the_turn_limit_ends_the_game():
    game = position("7H", ["2H 3C", "4C"], preset="casual", draw_two=2, turns=1999)
    assert after(game, "2H").view(None).owed == 0


def test_a_dead_end_under_drawn_ends_the_game_by_itself_with_no_winner():
    game = position("7H", ["KH QH", "2C"], stock="", preset="quick", reshuffle=False)
    game = after(game, "KH")
    assert (game.results[0].ending, game.deal.log[-1]) == ("drawn", Passed(1))
    assert game.outcome == Outcome(winners=(), places=(2, 1))


def test_a_drawn_hand_in_a_scored_game_scores_nothing_and_the_next_is_dealt():
    game = position("7H", ["2C", "KH"], stock="3C", preset="classic", dead_end="drawn")
    view = after(game, "draw").view(None)
    assert (view.last_hand.ending, view.totals, view.hand_number) == ("drawn", (0, 0), 2)
