"""What a game in teams meant for each person, however it ended."""

from dataclasses import replace

import pytest

from engine.table import play, requests
from engine.table.config import TableConfig
from engine.table.endings import finish
from engine.table.kinds import AGAINST_THE_HOUSE, FRIENDLY
from engine.table.sitting_in import sit_in
from engine.table.state import TableState
from engine.table.table import MISSES_TO_LOSE_SEAT, Person, Seat, Table
from tests.engine.support import after, position

ANN, BOB, CY, DI = (Seat(Person(n, name)) for n, name in enumerate(["Ann", "Bob", "Cy", "Di"], 1))
EASY, EXPERT = Seat(level="easy"), Seat(level="expert")


def playing(*seats, **table):
    """Well under way, and seat 0 is about to go out."""
    game = position("7H", ["7S", "2C", "8D KD", "3C"], preset="party", teams=True, turns=20)
    config, seats = TableConfig("party", game.rules), seats or (ANN, BOB, CY, DI)
    table = Table(1, 1, config, seats, phase="playing", **table)
    return TableState(table, game, movers=frozenset(range(4)))


def played_out(state):
    return finish(state._replace(game=after(state.game, "7S")), 0, "played_out").result


def summary(result):
    return [(seat.place, seat.why) for seat in result.seats]


def test_partners_share_their_place_and_the_win():
    result = played_out(playing())
    assert summary(result) == [(1, "first"), (3, "beaten")] * 2
    assert (result.winners, result.is_drawn, result.level) == ((0, 2), False, None)


def test_teams_that_share_a_blocked_hand_have_drawn():
    hands = ["3C", "4C", "6C", "5C"]
    game = position("7H", hands, preset="party", teams=True, stock="", reshuffle=False)
    while not game.outcome:
        game = after(game, "pass")
    result = finish(playing()._replace(game=game), 0, "played_out").result
    assert (summary(result), result.winners) == ([(1, "drawn")] * 4, ())


@pytest.mark.parametrize(
    ("seats", "level"),
    [
        ((ANN, EASY, BOB, EASY), "easy"),
        ((ANN, EASY, EXPERT, EASY), "easy"),
        ((EXPERT, ANN, EASY, EASY), "expert"),
        ((ANN, BOB, EXPERT, EASY), "expert"),  # Bob played against it
    ],
)
def test_the_level_is_that_of_the_strongest_bot_that_anyone_played_against(seats, level):
    assert played_out(playing(*seats, kind=FRIENDLY)).level == level


def test_someone_whose_partner_left_still_wins_and_the_leaver_is_last():
    result = played_out(play.leave(playing(), 0, ANN.owner_id))
    assert summary(result) == [(4, "left"), (2, "beaten"), (1, "first"), (2, "beaten")]
    assert result.winners == (2,)


def test_someone_who_was_away_does_not_share_their_partners_win():
    result = played_out(playing(ANN, BOB, replace(CY, missed=MISSES_TO_LOSE_SEAT), DI))
    assert summary(result) == [(1, "first"), (2, "beaten"), (4, "away"), (2, "beaten")]


def test_a_team_wins_by_forfeit_only_once_all_its_opponents_have_left():
    state = play.leave(playing(), 0, ANN.owner_id)
    assert state.table.phase == "playing"
    result = play.leave(state, 0, CY.owner_id).result
    assert summary(result) == [(3, "left"), (1, "stayed")] * 2


def test_a_bot_partner_shares_a_win_by_forfeit_and_the_leavers_bot_does_not():
    result = play.leave(playing(ANN, BOB, EASY, EASY), 0, BOB.owner_id).result
    assert (result.winners, result.places) == ((0, 2), (1, 4, 1, 3))


@pytest.mark.parametrize(("gone", "why"), [(CY, "removed_ahead"), (DI, "removed")])
def test_the_teams_cards_decide_for_someone_who_was_removed(gone, why):
    result = played_out(requests.remove_player(playing(), 0, gone.owner_id))
    assert result.seats[gone.owner_id - 1].why == why


def test_giving_up_loses_the_game_for_a_bot_partner_too():
    state = playing(ANN, EASY, EXPERT, EASY, kind=AGAINST_THE_HOUSE)
    result = play.leave(state, 0, ANN.owner_id).result
    assert result.winners == (1, 3)
    assert [seat.verdict for seat in result.seats] == ["loss", "win"] * 2


def test_someone_who_sits_in_shares_their_teams_place_but_the_leaver_still_loses():
    state = sit_in(play.leave(playing(), 0, CY.owner_id), 0, Person(9, "Eve"), 2)
    result = played_out(state)
    assert (result.winners, result.places) == ((0, 2), (1, 3, 1, 3))
    assert summary(result)[2] == (4, "left")
