"""Draw two, skip and reverse. In `action` they are the two, the queen and the ace."""

from engine.events import Drew, Passed, Skipped
from tests.engine.support import after, legal, position


def action(hands, **options):
    return position("7H", hands, preset="action", **options)


def test_a_draw_two_costs_the_next_player_two_cards_and_the_turn():
    game = after(action(["2H 3C", "2S KH", "4C"], stacking=False), "2H")
    assert legal(game) == {"draw"}
    game = after(game, "draw")
    assert game.deal.log[1:] == (Drew(1, 2, "owed"), Passed(1))
    assert (game.turn, game.view(None).owed) == (2, 0)


def test_a_two_answered_by_a_two_makes_the_third_player_draw_four():
    game = after(action(["2H 3C", "2S KH", "4C"]), "2H 2S draw")
    assert (game.view(None).counts, game.turn) == ((1, 1, 5), 0)


def test_the_third_player_may_add_a_two_of_their_own():
    game = after(action(["2H 3C", "2S KH", "2D 4C"]), "2H 2S 2D")
    assert (game.turn, game.view(None).owed) == (0, 6)


def test_answering_is_optional_and_neither_an_eight_nor_the_suit_answers():
    assert legal(after(action(["2H 3C", "2S 8S KH"]), "2H")) == {"2S", "draw"}


def test_cards_owed_are_cut_to_as_many_as_there_are():
    game = after(action(["2H 3H", "KH"], stock="4C", reshuffle=False), "2H draw")
    assert (game.view(None).counts, game.turn, game.view(None).owed) == ((1, 2), 0, 0)


def test_cards_owed_with_nothing_to_draw_still_cost_the_turn():
    game = after(action(["2H 3H", "KH"], stock="", reshuffle=False), "2H")
    assert legal(game) == {"pass"}
    assert legal(after(game, "pass")) == {"3H"}


def test_stacking_without_a_draw_two_changes_nothing():
    assert legal(after(action(["2H 3C", "KH 4C"], draw_two=None), "2H")) == {"KH"}


def test_a_skip_passes_over_the_next_player():
    game = after(action(["QH 3C", "KH", "4C"]), "QH")
    assert (game.turn, game.deal.log[1:]) == (2, (Skipped(1),))


def test_a_reverse_turns_the_order_round_until_the_next_reverse():
    game = after(action(["AH 3C", "KH", "AS 4C", "5H 5C"]), "AH")
    assert game.turn == 3
    assert after(game, "5H").turn == 2
    assert after(action(["AH 3C", "KH", "AS 4C"]), "AH AS").turn == 0


def test_a_skip_follows_the_reversed_order():
    assert after(action(["AH 3C", "KH", "4C", "QH 5C"]), "AH QH").turn == 1


def test_with_two_seats_a_reverse_is_a_skip():
    assert after(action(["AH 3C", "KH"]), "AH").turn == 0


def test_the_next_deal_restores_the_direction():
    view = after(action(["AH 3C", "KS", "4H"]), "AH 4H").view(None)
    assert (view.hand_number, view.direction) == (2, 1)


def test_the_card_that_ends_a_hand_has_no_power():
    game = after(action(["2H", "KH"]), "2H")
    assert (game.totals, game.view(None).owed) == ((10, 0), 0)


def test_going_out_with_an_answer_cancels_the_cards_owed():
    view = after(action(["2H KC", "2S"], scoring="none"), "2H 2S").view(None)
    assert (view.outcome.winners, view.counts, view.owed) == ((1,), (1, 0), 0)
