from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.tournament.rounds import table_sizes
from engine.tournament.seating import seat_round


def pairs(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def repeats(tables, met):
    """A second meeting counts one, and a third two."""
    before = Counter(pairs(met))
    return sum(before[pair] for pair in pairs(tables))


def gaps(tables, points):
    return sum((points[one] - points[other]) ** 2 for one, other in pairs(tables))


def every_seating(people, sizes):
    if not people:
        yield []
        return
    first, *others = people
    for size in set(sizes):
        other_sizes = list(sizes)
        other_sizes.remove(size)
        for company in combinations(others, size - 1):
            rest = [person for person in others if person not in company]
            for tables in every_seating(rest, other_sizes):
                yield [(first, *company), *tables]


def at_random(people, sizes, random):
    queue = random.sample(list(people), len(people))
    return [tuple(queue.pop() for _ in range(size)) for size in sizes]


def level(people):
    return dict.fromkeys(range(people), 0)


def rounds(people, sizes, count, seed):
    """Each round's points, earlier tables and seating, with places decided by chance."""
    random, points, met = Random(seed), level(people), []
    for _ in range(count):
        tables = seat_round(points, met, sizes, random.getrandbits(32))
        yield points, met, tables
        won = {
            person: 12 * place // max(len(table) - 1, 1)
            for table in tables
            for place, person in enumerate(random.sample(table, len(table)))
        }
        totals = {person: points[person] + won[person] for person in points}
        points, met = dict(sorted(totals.items(), key=lambda item: -item[1])), met + tables


@pytest.mark.parametrize(
    ("people", "wanted", "most", "sizes"),
    [
        (1, 4, 10, [1]),
        (3, 10, 10, [3]),
        (5, 4, 5, [5]),
        (5, 4, 4, [3, 2]),
        (6, 4, 10, [3, 3]),
        (7, 2, 10, [3, 2, 2]),
        (7, 2, 2, [2, 2, 2, 1]),
        (9, 4, 10, [5, 4]),
        (10, 4, 10, [4, 3, 3]),
        (12, 5, 10, [4, 4, 4]),
        (200, 4, 10, [4] * 50),
    ],
)
def test_tables_are_as_near_the_wanted_size_as_can_be(people, wanted, most, sizes):
    assert table_sizes(people, wanted, most) == sizes


@pytest.mark.parametrize(("wanted", "most"), [(2, 2), (2, 3), (3, 3), (4, 5), (7, 7), (10, 10)])
def test_tables_are_even_and_legal_and_nobody_is_alone_who_need_not_be(wanted, most):
    for people in (*range(1, 60), 199, 200):
        sizes = table_sizes(people, wanted, most)
        assert sum(sizes) == people
        assert max(sizes) <= min(most, min(sizes) + 1)
        assert sizes.count(1) == (people == 1 or (most == 2 and people % 2))


@pytest.mark.parametrize("sizes", [[1], [2], [2, 1], [5], [4, 3, 3], [5] * 3 + [4] * 4])
def test_everyone_gets_one_seat_at_tables_of_the_sizes_given(sizes):
    for points, _, tables in rounds(sum(sizes), sizes, 3, seed=1):
        assert sorted(person for table in tables for person in table) == sorted(points)
        assert sorted(map(len, tables), reverse=True) == sizes


def test_sizes_that_do_not_add_up_to_the_field_are_refused():
    with pytest.raises(ValueError, match="7 people"):
        seat_round(level(7), [], [4, 4], 0)


def test_the_first_round_is_drawn_by_the_seed():
    draws = [seat_round(level(6), [], [3, 3], seed) for seed in range(60)]
    assert len({frozenset(map(frozenset, tables)) for tables in draws}) == 10  # all there are


def test_the_same_arguments_give_the_same_seating():
    for points, met, _ in rounds(22, table_sizes(22, 4, 10), 4, seed=2):
        one, two = (seat_round(points, iter(met), table_sizes(22, 4, 10), 5) for _ in range(2))
        assert one == two


def test_the_leader_may_have_any_seat_at_the_table():
    points = {7: 9, 3: 6, 5: 3, 1: 0}
    assert {seat_round(points, [], [4], seed)[0].index(7) for seed in range(20)} == {0, 1, 2, 3}


def test_strangers_sit_with_their_neighbours_in_the_standings():
    points = {person: 40 - person for person in range(12)}
    tables = seat_round(points, [], [4, 4, 4], 0)
    assert list(map(sorted, tables)) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]


def test_tables_come_in_order_of_points_and_then_of_standing():
    for points, _, tables in rounds(22, table_sizes(22, 4, 10), 4, seed=3):
        averages = [sum(points[person] for person in table) / len(table) for table in tables]
        assert averages == sorted(averages, reverse=True)
    for seed in range(10):
        assert 9 in seat_round({9: 5, 1: 5, 2: 5, 3: 5}, [], [2, 2], seed)[0]


def test_a_new_face_matters_more_than_any_gap_in_points():
    points = {1: 900_000, 2: 900_000, 3: 0, 4: 0}
    assert repeats(seat_round(points, [(1, 2)], [2, 2], 0), [(1, 2)]) == 0


def test_a_second_meeting_is_chosen_over_a_third():
    met = [(1, 2), (1, 2), (1, 3), (1, 3), (1, 4)]
    tables = seat_round({1: 9, 2: 9, 3: 5, 4: 0}, met, [2, 2], 0)
    assert sorted(map(sorted, tables)) == [[1, 4], [2, 3]]


@pytest.mark.slow
@pytest.mark.parametrize(
    "sizes", [[3, 3], [4, 3], [3, 3, 3], [4, 3, 3], [2] * 5, [4, 4, 4]], ids=str
)
def test_no_seating_of_a_small_field_has_fewer_repeats_or_as_few_and_closer_points(sizes):
    seatings = [pairs(tables) for tables in every_seating(range(sum(sizes)), sizes)]
    for points, met, tables in rounds(sum(sizes), sizes, 7, seed=4):
        before = Counter(pairs(met))
        costs = [sum(before[pair] for pair in seating) for seating in seatings]
        fewest = min(costs)
        assert repeats(tables, met) == fewest
        rivals = (seating for seating, cost in zip(seatings, costs, strict=True) if cost == fewest)
        assert gaps(tables, points) == min(gaps(seating, points) for seating in rivals)


@pytest.mark.parametrize("seed", range(5))
def test_sixteen_people_play_three_rounds_of_four_without_a_repeat(seed):
    assert [repeats(tables, met) for _, met, tables in rounds(16, [4] * 4, 3, seed)] == [0, 0, 0]


@pytest.mark.parametrize("seed", range(5))
def test_twelve_people_at_tables_of_four_have_only_the_three_repeats_they_must(seed):
    # Four people from three earlier tables include two from the same one.
    assert [repeats(tables, met) for _, met, tables in rounds(12, [4] * 3, 2, seed)] == [0, 3]


def test_two_hundred_people_meet_nobody_twice_and_sit_with_their_like():
    random, sizes = Random(5), [4] * 50
    points = dict(enumerate(sorted((random.randrange(60) for _ in range(200)), reverse=True)))
    # Everyone has already met their nearest neighbours, besides people at random.
    met = [tuple(range(first, first + 4)) for first in range(197)]
    met += [table for _ in range(6) for table in at_random(points, sizes, random)]
    tables = seat_round(points, met, sizes, 0)
    assert repeats(tables, met) == 0
    assert gaps(tables, points) < gaps(at_random(points, sizes, random), points) / 20


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_everyone_plays_the_house_alone_once_before_anyone_does_twice(seed):
    alone = [
        table[0]
        for _, _, tables in rounds(7, [2, 2, 2, 1], 14, seed)
        for table in tables
        if len(table) == 1
    ]
    assert sorted(alone[:7]) == sorted(alone[7:]) == list(range(7))


def test_a_repeat_is_chosen_over_leaving_someone_alone_again():
    assert (3,) in seat_round({3: 9, 1: 0, 2: 0}, [(1,), (2,), (1, 2), (1, 2)], [2, 1], 0)


def test_the_table_of_one_goes_to_the_last_rather_than_to_a_runaway_leader():
    assert seat_round({1: 20, 2: 2, 3: 0}, [], [2, 1], 0)[-1] == (3,)


def test_people_who_have_gone_neither_count_nor_leave_their_opponent_as_having_been_alone():
    met = [(1, 2, 77), (3, 88), (99,)]
    tables = seat_round({1: 9, 2: 9, 4: 8, 5: 8, 3: 0}, met, [2, 2, 1], 0)
    assert tables[-1] == (3,)
    assert repeats(tables, met) == 0


def test_the_larger_table_can_go_low_in_the_standings_when_it_fits_best_there():
    level_groups = [4] * 7 + [5] + [4] * 2
    points = dict(enumerate(9 - n for n, size in enumerate(level_groups) for _ in range(size)))
    assert gaps(seat_round(points, [], [5] + [4] * 9, 0), points) == 0
