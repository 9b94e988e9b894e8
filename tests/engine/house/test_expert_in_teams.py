from random import Random

import pytest

from engine.house.evaluation import evaluate
from engine.house.expert import expert
from engine.house.sampling import World
from engine.moves import parse_move
from tests.engine.support import position


def value(hands, move, /, *, seat=0, turn=0, **options):
    """To `seat`, of the table after that move, with every card face up."""
    game = position("7H", hands, teams=True, turn=turn, **options)
    world = World(game.view(turn), game.deal.hands, list(game.deal.stock), 0)
    return evaluate(game.view(seat), [world.after(parse_move(move))])[0]


@pytest.mark.parametrize(
    ("options", "ours", "theirs"),
    [
        ({"scoring": "none"}, 100, 0),
        ({"scoring": "collect"}, 5, -5),
        ({"scoring": "penalty"}, 5, -5),
        ({"scoring": "collect", "hands": 1}, 100, 0),
        ({"scoring": "penalty", "hands": 1}, 100, 0),
    ],
)
def test_going_out_is_worth_the_same_to_a_partner_and_the_opposite_to_opponents(
    options, ours, theirs
):
    values = [value(["7S", "2C", "8D KD", "3C"], "7S", seat=seat, **options) for seat in range(4)]
    assert values == pytest.approx([ours, theirs] * 2, abs=0.01)


@pytest.mark.parametrize(("scoring", "even"), [("none", 50), ("collect", 0), ("penalty", 0)])
def test_a_team_is_ahead_when_a_partner_is_nearly_out(scoring, even):
    hands = ["7S 2D 4C 9C KD", "2C 3C 4D 5D 6D", "8D", "5C 6C 9D JD QD"]
    ours, theirs = (value(hands, "7S", seat=seat, scoring=scoring) for seat in (0, 1))
    assert ours > even > theirs


@pytest.mark.parametrize(("teams", "skips"), [(True, True), (False, False)])
def test_it_skips_to_a_player_with_one_card_only_if_that_is_its_partner(teams, skips):
    hands = ["QH 5H 9C 4S 6D KS", "3C 4C 6C JC", "9H", "3D 4D 9D JD"]
    game = position("7H", hands, preset="party", teams=teams)
    assert (str(expert(game.view(0), Random(0))) == "QH") == skips
