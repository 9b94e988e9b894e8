"""Our rules against OpenSpiel's, which were written by other people."""

import pytest

from engine.turns import Turns

pytest.importorskip("pyspiel", reason="OpenSpiel is not installed; some platforms have no wheel")

from tests.engine.open_spiel import SETUPS, Difference, compare, main


@pytest.fixture(scope="module")
def report():
    return compare(hands=200, seed=1)


@pytest.mark.slow
def test_open_spiel_agrees_at_every_step_of_200_hands(report):
    assert report.disagreements == []


@pytest.mark.slow
def test_all_200_hands_are_compared_to_the_end_and_some_are_blocked(report):
    assert report.endings.total() == 200
    assert set(report.endings) == {"out", "blocked"}


def test_the_hands_meet_every_setup_and_every_difference_but_the_turn_limit(report):
    assert report.hands >= len(SETUPS)
    assert set(report.differences) == set(Difference) - {Difference.TURN_LIMIT}


@pytest.mark.parametrize(
    ("name", "broken", "complaint"),
    [
        ("Turns.fitting", lambda turns, seat: list(turns.hands[seat]), "the legal cards"),
        ("Turns._end_turn", lambda turns, on, end=Turns._end_turn: end(turns, -on), "the turn"),
        ("TURN_LIMIT", 10, "only passing is left"),
    ],
    ids=["any card fits", "play goes backwards", "hands block early"],
)
def test_a_broken_rule_is_reported_and_fails_the_command(
    monkeypatch, capsys, name, broken, complaint
):
    monkeypatch.setattr(f"engine.turns.{name}", broken)
    assert main(["--hands", "20"]) == 1
    assert complaint in capsys.readouterr().out
