"""The picture of a table. It is shown under 300 pixels wide on a phone, so everything is large."""

from typing import NamedTuple

from cogs.common.art.encoding import palette_png
from cogs.common.art.felt import WIDTH, felt
from cogs.common.art.middle import draw_middle
from cogs.common.art.result import result_image
from cogs.common.art.scene import Scene
from cogs.common.art.seats import PLATE_WIDTH, draw_seat, plate_layout
from cogs.common.art.shapes import Point

_HEAD_Y = 76
_FOOT_RISE = 70
_SIDE_X = 22 + PLATE_WIDTH // 2
_ROW_DROP = 4  # leaves room for a tag above the first row


class _Seating(NamedTuple):
    """A fuller table grows downwards, as a wider one would be shown smaller."""

    height: int
    middle_y: int
    row_pitches: dict[int, int]  # by the number of seats on a side
    at_head: bool = False
    at_foot: bool = False


_UP_TO_SIX = _Seating(392, 196, {1: 0, 2: 172, 3: 114})
_CROWDED = {
    7: _Seating(484, 288, {3: 140}, at_head=True),
    8: _Seating(506, 253, {4: 114}),
    9: _Seating(506, 304, {4: 114}, at_head=True),
    10: _Seating(580, 286, {4: 132}, at_head=True, at_foot=True),
}


def table_png(scene: Scene) -> bytes:
    """Safe to call from several threads at once."""
    if scene.is_result:
        return palette_png(result_image(scene))
    count = len(scene.seats)
    seating = _CROWDED.get(count, _UP_TO_SIX)
    image = felt(seating.height, seating.middle_y).copy()
    draw_middle(image, scene, (WIDTH / 2, seating.middle_y))
    layout = plate_layout(scene)
    for seat, centre in zip(scene.seats, _seat_centres(count, seating), strict=True):
        draw_seat(image, seat, scene.counters, layout, centre)
    return palette_png(image)


def _seat_centres(count: int, seating: _Seating) -> list[Point]:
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
