"""Avatars, initials, robots and teams in the picture."""

from dataclasses import replace
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from cogs.common.art.avatar import AVATAR_SIDE, LONGEST_SIDE, MOST_BYTES, prepared_avatar
from cogs.common.art.robots import robot
from cogs.common.art.scene import TeamScene
from cogs.common.art.table import table_png
from cogs.common.art.teams import team_mark
from cogs.common.ui.names import BOT_NAMES
from tests.cogs.common.art.test_art import (
    changed_box,
    ended,
    on_a_phone,
    opened,
    pixels_apart,
    scene_with,
    with_last_seat,
)
from tools.benchmarks.picture import noisy_avatar

VIOLET = (150, 20, 230)  # far from every colour of the table


def saved(image, kind="PNG"):
    output = BytesIO()
    image.save(output, kind)
    return output.getvalue()


def flat(colour, size=(128, 128)):
    return saved(Image.new("RGB", size, colour))


def in_teams(scene, winner=None):
    seats = (
        replace(seat, team=n % 2, winner=n % 2 == winner) for n, seat in enumerate(scene.seats)
    )
    teams = (TeamScene("", "Team", team == winner) for team in (0, 1))
    return replace(scene, seats=tuple(seats), teams=tuple(teams))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
@pytest.mark.parametrize("size", [(1, 1), (40, 300), (LONGEST_SIDE, LONGEST_SIDE)])
def test_a_png_of_any_kind_and_shape_becomes_a_small_square(mode, size):
    assert opened(prepared_avatar(saved(Image.new(mode, size)))).size == (AVATAR_SIDE, AVATAR_SIDE)


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"<html>", id="a page"),
        pytest.param(flat(VIOLET)[:90], id="cut short"),
        pytest.param(saved(Image.new("RGB", (9, 9)), "TIFF"), id="another format"),
        pytest.param(flat(VIOLET, (LONGEST_SIDE + 1, 1)), id="too wide"),
        pytest.param(flat(VIOLET) + bytes(MOST_BYTES), id="too heavy"),
    ],
)
def test_anything_else_is_no_avatar(body):
    assert prepared_avatar(body) is None


@pytest.mark.parametrize("start", [scene_with, ended])
@pytest.mark.parametrize("seats", [2, 4, 6, 10])
def test_an_avatar_shows_in_its_own_colour_on_a_phone(start, seats):
    scene = with_last_seat(start(seats), avatar=prepared_avatar(flat(VIOLET)))
    assert on_a_phone(start(seats), VIOLET) == 0
    assert on_a_phone(scene, VIOLET) > 300


def test_the_winners_avatar_is_the_largest():
    plain = with_last_seat(ended(2), avatar=prepared_avatar(flat(VIOLET)))
    won = replace(plain, seats=tuple(replace(one, winner=not one.winner) for one in plain.seats))
    assert on_a_phone(won, VIOLET) > 3 * on_a_phone(plain, VIOLET)


def test_the_avatar_of_someone_away_loses_its_colour():
    scene = with_last_seat(scene_with(), avatar=prepared_avatar(flat(VIOLET)), away=True)
    assert on_a_phone(scene, VIOLET) == 0


@pytest.mark.parametrize("seats", [2, 4, 6, 10])
def test_busy_avatars_keep_the_picture_under_100_kb_and_leave_the_cards_as_they_were(seats):
    plain = scene_with(seats)
    players = (replace(seat, avatar=noisy_avatar(n)) for n, seat in enumerate(plain.seats))
    before, after = table_png(plain), table_png(replace(plain, seats=tuple(players)))
    assert len(after) < 100_000
    cards = changed_box(plain, replace(plain, pile=()))
    one, two = (opened(png).convert("RGB").crop(cards) for png in (before, after))
    assert one.tobytes() == two.tobytes()


def test_a_robots_face_as_an_avatar_does_not_look_like_the_bot():
    person = with_last_seat(scene_with(), avatar=prepared_avatar(saved(robot(0, AVATAR_SIDE))))
    one, two = (
        opened(table_png(scene)).convert("L") for scene in (person, with_last_seat(person, robot=0))
    )
    assert ImageChops.difference(one, two).point(lambda level: level > 60).histogram()[1] > 1000


def test_every_bot_has_a_face_of_its_own_even_small_and_on_a_teams_colour():
    faces = [ImageOps.grayscale(robot(n, 26, VIOLET)) for n in range(len(BOT_NAMES))]
    for one, two in combinations(faces, 2):
        assert ImageStat.Stat(ImageChops.difference(one, two)).mean[0] > 15


def test_the_teams_marks_differ_with_no_colour():
    diamond, circle = (team_mark(team, 40).getchannel("A") for team in (0, 1))
    assert pixels_apart(diamond, circle) > 100


@pytest.mark.parametrize("seats", [4, 6, 10])
def test_each_fact_of_a_teams_result_changes_the_picture(seats):
    plain = in_teams(ended(seats), winner=0)
    unscored = replace(plain, seats=tuple(replace(seat, score=None) for seat in plain.seats))
    scenes = [
        plain,
        unscored,
        replace(unscored, teams=tuple(replace(team, worth=9) for team in plain.teams)),
        replace(plain, seats=tuple(replace(seat, gained=5) for seat in plain.seats)),
        *(in_teams(ended(seats), winner) for winner in (1, None)),
        with_last_seat(plain, shown=()),
    ]
    assert len({table_png(scene) for scene in scenes}) == len(scenes)


@pytest.mark.parametrize("winner", [0, 1])
def test_the_winning_team_stands_above_the_other(winner):
    scene, tops = in_teams(ended(4), winner), []
    for seat in scene.seats:
        others = (replace(one, shown=None) if one is seat else one for one in scene.seats)
        tops.append(changed_box(scene, replace(scene, seats=tuple(others)))[1])
    assert max(tops[winner::2]) < min(tops[1 - winner :: 2])
