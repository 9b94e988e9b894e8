"""What fits, drawing, passing and the moves that the table makes unasked."""

import pytest

from engine.cards import Suit
from engine.events import Drew, Passed, Reshuffled
from engine.moves import DRAW, PASS, IllegalMove, parse_move
from tests.engine.support import after, cards, legal, position


def any_suit(card):
    return {f"{card}-{suit}" for suit in "SHDC"}


def test_a_card_fits_by_suit_or_by_rank_and_an_eight_always():
    game = position("7H", ["7S KH 8D 4C", "2C"])
    assert legal(game) == {"7S", "KH"} | any_suit("8D")


def test_after_an_eight_only_the_named_suit_or_another_eight_fits():
    assert legal(position("8D", ["9D 8S", "2C"], named="C")) == any_suit("8S")
    assert legal(after(position("7H", ["8D 4S", "9D 3C"]), "8D-C")) == {"3C"}


def test_spades_can_be_named_like_any_other_suit():
    game = after(position("7H", ["8D 4S", "9D 3S"]), "8D-S")
    assert legal(game) == {"3S"}
    assert game.view(None).suit is Suit.SPADES


def test_a_drawn_card_of_the_named_suit_may_be_played_at_once_and_followed_by_rank():
    game = position("6H", ["KH 3S 2D", "KS 4D", "8D 5D", "9H JS"], stock="3C 4C")
    game = after(game, "KH KS 8D-C draw")
    assert legal(game) == {"3C", "pass"}
    assert legal(after(game, "3C")) == {"3S"}


def test_a_last_eight_names_no_suit():
    assert legal(position("7H", ["8D", "2C"])) == {"8D"}


def test_twins_from_two_packs_are_one_choice_and_leave_one_at_a_time():
    game = position("7H", ["KH KH", "2C"], packs=2)
    assert game.choices.cards == cards("KH")
    assert after(game, "KH").view(0).hand == cards("KH")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("4C", "can't be played"),
        ("2H", "not in the player's hand"),
        ("8D", "must name a suit"),
        ("KH-S", "names no suit"),
        ("draw", "Whoever can play must"),
        ("pass", "Passing is not allowed"),
        ("S", "no wild starter"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(move, why):
    with pytest.raises(IllegalMove, match=why):
        after(position("7H", ["KH 8D 4C", "2H"]), move)


def test_nobody_moves_out_of_turn():
    with pytest.raises(IllegalMove, match="another seat's turn"):
        position("7H", ["KH 2C", "KH 2C"], packs=2).apply(1, parse_move("KH"))


def test_nobody_moves_after_the_end():
    game = after(position("7H", ["KH", "2H"], preset="casual"), "KH")
    for seat in (0, 1, game.turn):
        with pytest.raises(IllegalMove, match="over"):
            game.apply(seat, DRAW)


def test_something_that_is_no_move_is_not_taken_for_a_pass():
    game = position("7H", ["2C", "KH"], stock="")
    assert legal(game) == {"pass"}
    with pytest.raises(IllegalMove):
        game.apply(0, None)


def test_until_playable_draws_up_to_the_first_card_that_fits_which_must_be_played():
    game = after(position("7H", ["2C", "KH"], stock="3C 4S 9H 5H", draw="until_playable"), "draw")
    assert game.view(0).draws == cards("3C 4S 9H")
    assert (game.turn, legal(game)) == (0, {"9H"})


def test_until_playable_ends_the_turn_if_the_stock_runs_out_first():
    game = after(position("7H", ["2C", "KH"], stock="3C 4S", draw="until_playable"), "draw")
    assert game.view(None).log == (Drew(0, 2, "turn"), Passed(0))
    assert game.turn == 1


def test_in_quick_the_turn_ends_even_if_the_drawn_card_fits():
    game = after(position("7H", ["2C", "KH"], stock="9H 3C", preset="quick"), "draw")
    assert (game.turn, game.view(0).hand) == (1, cards("9H 2C"))


def test_one_may_play_lets_a_drawn_card_that_fits_be_kept():
    game = after(position("7H", ["2C", "KH"], stock="9H 3C"), "draw pass")
    assert (game.turn, game.view(0).hand) == (1, cards("9H 2C"))


def test_one_may_play_ends_the_turn_at_once_if_the_drawn_card_does_not_fit():
    assert after(position("7H", ["2C", "KH"], stock="3C 9H"), "draw").turn == 1


def test_free_draw_allows_a_draw_while_holding_a_card_that_fits():
    assert legal(position("7H", ["KH 2C", "3C"], free_draw=True)) == {"KH", "draw"}


def test_after_a_free_draw_of_one_card_only_that_card_may_be_played():
    game = position("7H", ["KH 2C", "3C"], stock="9H 4C", free_draw=True)
    assert legal(after(game, "draw")) == {"9H", "pass"}


def test_free_draw_until_playable_may_go_on_drawing_but_never_pass():
    game = position("7H", ["2C", "3C"], stock="9H 4C 5H 6C", draw="until_playable", free_draw=True)
    assert legal(after(game, "draw")) == {"9H", "draw"}
    assert legal(after(game, "draw draw")) == {"9H", "5H", "draw"}
    assert legal(after(game, "draw draw draw")) == {"9H", "5H"}


def test_with_nothing_to_draw_a_card_that_fits_must_be_played_even_under_free_draw():
    assert legal(position("7H", ["KH 2C", "3C"], stock="", free_draw=True)) == {"KH"}


def test_a_reshuffle_makes_a_stock_of_the_discards_under_the_top_card():
    game = after(position("7H", ["2C", "KH"], stock="", under="3S 4S 5S"), "draw")
    assert game.deal.pile == cards("7H")
    assert set(game.deal.stock + game.view(0).draws) == set(cards("3S 4S 5S"))


def test_a_reshuffle_waits_for_the_draw_that_needs_it():
    game = after(position("7H", ["2C", "3C"], stock="4C", under="3S 4S"), "draw")
    assert Reshuffled() not in game.deal.log
    assert after(game, "draw").deal.log[2:4] == (Reshuffled(), Drew(1, 1, "turn"))


def test_the_named_suit_outlasts_a_reshuffle():
    game = position("8H", ["2S", "KH 2C"], named="C", stock="", under="3S")
    assert legal(after(game, "draw")) == {"2C"}


def test_without_reshuffle_the_discards_stay_down():
    game = position("7H", ["2C", "KH"], stock="", under="3S 4S", reshuffle=False)
    assert legal(game) == {"pass"}


def test_auto_draw_draws_and_then_plays_the_card_that_must_be_played():
    game = position("7H", ["2C", "KH"], stock="3C 9H", preset="duel")
    assert game.choices.automatic == DRAW
    assert after(game, "draw").choices.automatic == parse_move("9H")


def test_auto_draw_makes_a_forced_pass():
    assert position("7H", ["2C", "KH"], stock="", preset="duel").choices.automatic == PASS


def test_auto_draw_takes_cards_owed_when_they_cannot_be_answered():
    game = position("2H", ["2C", "KH"], owed=2, draw_two=2, auto_draw=True)
    assert game.choices.automatic == DRAW


@pytest.mark.parametrize(
    ("hand", "options", "moves"),
    [
        pytest.param("KH 2C", {}, "", id="the only card that fits"),
        pytest.param("3C", {"stock": "8S"}, "draw", id="the suit of a drawn wild"),
        pytest.param("3C", {"stock": "9H", "draw": "one_may_play"}, "draw", id="play or keep"),
        pytest.param("3C", {"free_draw": True}, "", id="a draw under free_draw"),
        pytest.param("3C", {"owed": 2, "draw_two": 7, "stacking": True}, "", id="cards owed"),
        pytest.param("3C", {"auto_draw": False}, "", id="anything when it is off"),
    ],
)
def test_auto_draw_leaves_to_the_player(hand, options, moves):
    game = after(position("7H", [hand, "QH"], preset="duel", **options), moves)
    assert (game.turn, game.choices.automatic) == (0, None)
