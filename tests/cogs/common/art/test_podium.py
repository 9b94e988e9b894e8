from io import BytesIO

import pytest
from PIL import Image, ImageChops

from cogs.common.art import colours
from cogs.common.art.lettering import lettering
from cogs.common.art.podium import Step, name_lines, podium_png

LEFT, MIDDLE, RIGHT = 150, 392, 634
HALF_A_STEP = 117


def podium(*places):
    return [Step(place, f"Player {number}", "31 pts") for number, place in enumerate(places)]


def picture(steps):
    return Image.open(BytesIO(podium_png(steps))).convert("RGB")


def changed_box(steps, number, **changes):
    changed = [step._replace(**changes) if n == number else step for n, step in enumerate(steps)]
    return ImageChops.difference(picture(steps), picture(changed)).getbbox()


def name_centres(steps):
    boxes = (changed_box(steps, number, name="") for number in range(len(steps)))
    return [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in boxes]


def has_cup(image, x):
    bowl = image.crop((x - 40, 40, x + 40, 100))
    return max(bowl.getcolors())[1] == colours.GOLD


@pytest.mark.parametrize("places", [(1,), (1, 2), (1, 1), (1, 2, 3), (1, 1, 1)], ids=str)
def test_a_podium_is_as_wide_as_a_table_and_under_40_kb(places):
    png = podium_png([Step(place, "@&g%Q8#" * 5, "1234 pts") for place in places])
    assert Image.open(BytesIO(png)).size == (784, 500)
    assert len(png) < 40_000


def test_the_winner_is_highest_in_the_middle_with_second_to_the_left_and_third_lowest():
    across, down = zip(*name_centres(podium(1, 2, 3)), strict=True)
    assert across == pytest.approx((MIDDLE, LEFT, RIGHT), abs=2)
    assert down[0] < down[1] < down[2]


@pytest.mark.parametrize("places", [(1,), (1, 2)], ids=str)
def test_fewer_than_three_steps_are_centred(places):
    across = [x for x, _ in name_centres(podium(*places))]
    assert sum(across) / len(across) == pytest.approx(MIDDLE, abs=2)


def test_people_who_tie_stand_level():
    first, second, third = (y for _, y in name_centres(podium(1, 2, 2)))
    assert first < second == pytest.approx(third, abs=1)


@pytest.mark.parametrize("places", [(1, 2, 3), (1, 1, 3), (1, 1, 1)], ids=str)
def test_every_winner_has_a_cup_and_nobody_else(places):
    image = picture(podium(*places))
    assert [has_cup(image, x) for x in (MIDDLE, LEFT, RIGHT)] == [place == 1 for place in places]


@pytest.mark.parametrize("part", ["name", "note"])
@pytest.mark.parametrize("text", ["W" * 34, "i" * 64, "The Magnificent Queen of Diamonds", ""])
def test_words_of_any_length_stay_on_their_own_step(part, text):
    left, _, right, _ = changed_box(podium(1, 2, 3), 0, **{part: text})
    assert MIDDLE - HALF_A_STEP < left < right < MIDDLE + HALF_A_STEP


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Bartholomew", ["Bartholomew"]),
        ("Mary Ann Featherstone", ["Mary Ann", "Featherstone"]),
        ("CaptainCrazyEights", ["Captain", "CrazyEights"]),
        ("Anastasia Wolfeschlegelsteinhausen", ["Anastasia", "Wolfeschlegel…"]),
    ],
)
def test_a_long_name_is_broken_between_words_and_cut_only_if_two_lines_are_too_few(name, lines):
    assert name_lines(name)[0] == lines


def test_a_name_of_any_length_has_capitals_eight_pixels_high_on_a_phone():
    for length in range(1, 35):
        _, top, _, bottom = lettering("H", name_lines("n" * length)[1]).getbbox()
        assert (bottom - top) * 330 / 784 >= 8


def test_one_podium_leaves_no_mark_on_the_next():
    before = podium_png(podium(1))
    podium_png(podium(1, 1, 3))
    assert podium_png(podium(1)) == before
