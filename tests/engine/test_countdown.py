from engine.events import Drew, Outcome
from tests.engine.support import after, cards, legal, position


def countdown(hands, counters, top="5C", **options):
    return position(top, hands, preset="countdown", counters=counters, **options)


def test_after_a_wild_seven_the_named_suit_or_the_next_players_own_wild_fits():
    game = after(countdown(["7C 2S", "3H 8S 7D"], (7, 8)), "7C-H")
    assert game.choices.cards == cards("8S 3H")


def test_an_eight_is_a_plain_card_below_counter_eight():
    assert legal(countdown(["8S 8C 2D", "3H"], (7, 8))) == {"8C"}


def test_the_ace_is_wild_at_counter_one():
    assert countdown(["AS 2D", "3H"], (1, 8)).choices.need_suit == cards("AS")


def test_emptying_a_hand_lowers_the_counter_and_draws_that_many_while_others_keep_theirs():
    game = after(countdown(["2C", "3H 4H"], (8, 8)), "2C")
    view = game.view(1)
    assert (view.totals, view.counts, view.turn) == ((7, 8), (7, 2), 1)
    assert (view.hand, view.log[-1]) == (cards("3H 4H"), Drew(0, 7, "refill"))


def test_a_new_hand_is_as_many_cards_as_there_are():
    game = after(countdown(["2C", "3C"], (8, 8), stock="KD QD"), "2C")
    assert game.view(0).draws == cards("KD QD 5C")


def test_a_last_wild_names_its_suit_before_the_new_cards():
    assert legal(countdown(["6H", "3H"], (6, 8))) == {"6H-S", "6H-H", "6H-D", "6H-C"}


def test_a_power_still_acts_when_it_empties_a_hand():
    assert after(countdown(["QC", "3H", "4H"], (8, 8, 8), skip="Q"), "QC").turn == 2


def test_a_card_that_is_both_wild_and_a_power_does_both():
    view = after(countdown(["2H 3S", "3H"], (2, 8), draw_two=2), "2H-D").view(None)
    assert (view.suit.letter, view.owed) == ("D", 2)


def test_emptying_a_hand_at_counter_one_wins_and_the_rest_go_by_counter_then_cards():
    game = after(countdown(["AH", "2H", "3H 4H 5H", "KH KS"], (1, 5, 3, 3)), "AH")
    assert game.outcome == Outcome(winners=(0,), places=(1, 4, 3, 2))
    assert game.totals == (0, 5, 3, 3)


def test_a_block_goes_to_the_lowest_counter_then_the_fewest_cards_and_ties_share():
    game = countdown(["2C KH KS", "2H", "QH QS", "JH JS JD"], (4, 5, 4, 4), turns=1999)
    assert after(game, "2C").outcome == Outcome(winners=(0, 2), places=(1, 4, 1, 3))
