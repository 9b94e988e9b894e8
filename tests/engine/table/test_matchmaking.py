from itertools import combinations
from random import Random

import pytest

from engine.table import matchmaking
from engine.table.matchmaking import GATHERING_SECONDS, Seeker, may_search_from, next_group
from engine.table.state import TableState


def seeker(user_id, since=0, avoids=()):
    return Seeker(user_id, since, frozenset(avoids))


def dealt(queue, now):
    return [one.user_id for one in next_group(queue, now)]


def test_nobody_is_dealt_in_alone():
    assert dealt([], 999) == dealt([seeker(1)], 999) == []


def test_the_wait_for_more_runs_from_the_second_arrival():
    queue = [seeker(1, 0), seeker(2, 100), seeker(3, 104)]
    assert dealt(queue, 100 + GATHERING_SECONDS - 0.1) == []
    assert dealt(queue, 100 + GATHERING_SECONDS) == [1, 2, 3]


def test_the_four_who_have_waited_longest_are_dealt_in_at_once():
    assert dealt([seeker(number) for number in range(6)], 0) == [0, 1, 2, 3]


def test_someone_whom_everyone_avoids_holds_nobody_up():
    assert dealt([seeker(1), seeker(2, avoids=[1]), seeker(3, avoids=[1])], 99) == [2, 3]


def test_no_table_has_two_of_whom_either_avoids_the_other():
    chance, sizes = Random(8), set()
    for _ in range(300):
        queue = [seeker(one, avoids=chance.sample(range(8), 2)) for one in range(6)]
        group = next_group(queue, 99)
        sizes.add(len(group))
        for one, other in combinations(group, 2):
            assert one.user_id not in other.avoids and other.user_id not in one.avoids
    assert sizes >= {2, 3, 4}


@pytest.mark.parametrize(("walkouts", "minutes"), [(2, 2), (3, 4), (6, 32), (7, 60), (500, 60)])
def test_the_wait_after_leaving_doubles_up_to_an_hour(walkouts, minutes):
    assert may_search_from([1000, *range(walkouts - 1)]) == 1000 + 60 * minutes


def test_leaving_once_costs_no_wait():
    assert may_search_from([]) == may_search_from([1000]) == 0


def test_a_table_of_strangers_holds_no_name_and_admits_nobody():
    blank = TableState(matchmaking.BLANK_TABLE)
    table = matchmaking.deal(blank, 0, [7, 8, 9], lambda: bytes(32)).table
    assert (table.phase, table.user_ids, table.kind.name) == ("playing", [7, 8, 9], "strangers")
    assert not any(one.name for one in table.people) and not table.can_admit_onlookers
