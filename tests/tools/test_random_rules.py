import json
from hashlib import sha256
from random import Random

from engine.record import written_options
from engine.rules import PRESETS
from tools.random_rules import MEASURED_OPTIONS, random_rules, searched_rules


def test_the_mixes_that_tests_play_include_teams():
    chance = Random(1)
    assert {random_rules(chance, 4).teams for _ in range(20)} == {False, True}


def test_a_seed_gives_the_benchmarks_the_mixes_that_their_figures_came_from():
    chance = Random(1)
    mixes = [random_rules(chance, seats, MEASURED_OPTIONS) for seats in [*range(2, 11)] * 4]
    written = json.dumps([*map(written_options, mixes)])
    assert sha256(written.encode()).hexdigest()[:16] == "7eff830db417a214"


def test_training_draws_neither_teams_nor_party():
    chance = Random(1)
    drawn = [searched_rules(chance, 4) for _ in range(100)]
    assert not any(rules.teams or rules == PRESETS["party"].rules for rules in drawn)
