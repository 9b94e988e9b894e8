"""The picture of a table. It is shown under 300 pixels wide on a phone, so everything is large."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from cogs.screens.art import colours
from cogs.screens.art.encoding import palette_png
from cogs.screens.art.middle import draw_middle
from cogs.screens.art.scene import Scene
from cogs.screens.art.seats import (
    COMPACT,
    PLATE_WIDTH,
    ROOMY,
    ROOMY_UNSCORED,
    PlateLayout,
    draw_seat,
)
from cogs.screens.art.shapes import Point, paint, panel, place, rounded

WIDTH = 784

_HEAD_Y = 76
_FOOT_RISE = 70
_SIDE_X = 22 + PLATE_WIDTH // 2
_ROW_DROP = 4  # leaves room for a tag above the first row

_RAIL_WIDTH = 9
_FELT_RADIUS = 40
_FELT_SHADOW = 5
_BEAD_WIDTH = 2
_LAMPLIGHT_SIZE = (560, 336)


class _Seating(NamedTuple):
    """A fuller table grows downwards, as a wider one would be shown smaller."""

    height: int
    middle_y: int
    row_pitches: dict[int, int]  # by the number of seats on a side
    at_head: bool = False
    at_foot: bool = False


_UP_TO_SIX = _Seating(392, 196, {1: 0, 2: 150, 3: 114})
_CROWDED = {
    7: _Seating(484, 288, {3: 140}, at_head=True),
    8: _Seating(506, 253, {4: 114}),
    9: _Seating(506, 304, {4: 114}, at_head=True),
    10: _Seating(580, 286, {4: 132}, at_head=True, at_foot=True),
}


def table_png(scene: Scene) -> bytes:
    """Safe to call from several threads at once."""
    count = len(scene.seats)
    seating = _CROWDED.get(count, _UP_TO_SIX)
    image = felt(seating.height, seating.middle_y).copy()
    draw_middle(image, scene, (WIDTH / 2, seating.middle_y))
    layout = _plate_layout(scene)
    for number, centre in enumerate(_places(count, seating)):
        draw_seat(image, scene.seats[number], number, scene.counters, layout, centre)
    return palette_png(image)


def _plate_layout(scene: Scene) -> PlateLayout:
    if len(scene.seats) > 2:
        return COMPACT
    return ROOMY_UNSCORED if scene.seats[0].score is None else ROOMY


def _places(count: int, seating: _Seating) -> list[Point]:
    """Clockwise: up the left side, past the head of the table, down the right, to its foot."""
    head = [(WIDTH / 2, _HEAD_Y)] if seating.at_head else []
    foot = [(WIDTH / 2, seating.height - _FOOT_RISE)] if seating.at_foot else []
    on_sides = count - len(head) - len(foot)
    on_right = on_sides // 2
    return [
        *reversed(_side(_SIDE_X, on_sides - on_right, seating)),
        *head,
        *_side(WIDTH - _SIDE_X, on_right, seating),
        *foot,
    ]


def _side(x: float, count: int, seating: _Seating) -> list[Point]:
    pitch, centre = seating.row_pitches[count], seating.height / 2 + _ROW_DROP
    return [(x, centre + (row - (count - 1) / 2) * pitch) for row in range(count)]


@lru_cache(maxsize=2 + len(_CROWDED))  # and the podium
def felt(height: int, middle_y: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), colours.RAIL)
    layers = (
        (_RAIL_WIDTH, colours.FELT_DARK, colours.RAIL_LIGHT),
        (_RAIL_WIDTH + _BEAD_WIDTH + _FELT_SHADOW, colours.FELT, colours.FELT),
    )
    for inset, fill, edge in layers:
        size = (WIDTH - 2 * inset, height - 2 * inset)
        cloth = panel(size, _FELT_RADIUS - inset, fill, edge, _BEAD_WIDTH)
        place(image, cloth, (WIDTH / 2, height / 2))
    lamplight = rounded(_LAMPLIGHT_SIZE, _LAMPLIGHT_SIZE[1] / 2)
    paint(image, lamplight, colours.FELT_LIGHT, (WIDTH / 2, middle_y))
    return image
