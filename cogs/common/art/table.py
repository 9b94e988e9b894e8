"""The picture of a table. It is shown under 300 pixels wide on a phone, so everything is large."""

from typing import NamedTuple

from cogs.common.art.encoding import Canvas
from cogs.common.art.felt import WIDTH, oval_table
from cogs.common.art.middle import draw_middle
from cogs.common.art.result import result_png
from cogs.common.art.scene import Scene
from cogs.common.art.seats import DUEL, LARGE, MEDIUM, SEAT_WIDTH, SMALL, Layout, Spot, draw_seat

_MARGIN = 12
_RAIL_MARGIN = 10
_END_RAIL_MARGIN = 36  # where someone sits at the head or the foot


class _Seating(NamedTuple):
    """A fuller table grows downwards, as a wider one would be shown smaller."""

    height: int
    middle_y: int
    layout: Layout
    row_pitch: int
    at_head: bool = False
    at_foot: bool = False


_SEATINGS = {
    2: _Seating(392, 196, DUEL, 0),
    3: _Seating(416, 208, LARGE, 204),
    4: _Seating(416, 208, LARGE, 204),
    5: _Seating(516, 322, MEDIUM, 220, at_head=True),
    6: _Seating(504, 252, MEDIUM, 164),
    7: _Seating(516, 322, MEDIUM, 168, at_head=True),
    8: _Seating(522, 261, SMALL, 129),
    9: _Seating(522, 310, SMALL, 129, at_head=True),
    10: _Seating(600, 294, SMALL, 140, at_head=True, at_foot=True),
}


def table_png(scene: Scene) -> bytes:
    """Safe to call from several threads at once."""
    if scene.is_result:
        return result_png(scene)
    count = len(scene.seats)
    seating = _SEATINGS[count]
    top = _END_RAIL_MARGIN if seating.at_head else _RAIL_MARGIN
    bottom = seating.height - (_END_RAIL_MARGIN if seating.at_foot else _RAIL_MARGIN)
    canvas = Canvas(oval_table(seating.height, top, bottom))
    draw_middle(canvas.image, scene, (WIDTH / 2, seating.middle_y))
    for seat, spot in zip(scene.seats, _spots(count, seating), strict=True):
        draw_seat(canvas, seat, scene.counters, seating.layout, spot)
    return canvas.png()


def _spots(count: int, seating: _Seating) -> list[Spot]:
    """Clockwise: up the left side, past the head of the table, down the right, to its foot."""
    x, foot_y = (WIDTH - SEAT_WIDTH) // 2, seating.height - _MARGIN - seating.layout.height
    head = [Spot(x, _MARGIN, 1)] if seating.at_head else []
    foot = [Spot(x, foot_y, 1)] if seating.at_foot else []
    on_sides = count - len(head) - len(foot)
    on_right = on_sides // 2
    left = [Spot(_MARGIN, y, 1) for y in _rows(on_sides - on_right, seating)]
    right = [Spot(WIDTH - _MARGIN, y, -1) for y in _rows(on_right, seating)]
    return [*reversed(left), *head, *right, *foot]


def _rows(count: int, seating: _Seating) -> list[int]:
    top = (seating.height - seating.layout.height - (count - 1) * seating.row_pitch) // 2 + 2
    return [top + row * seating.row_pitch for row in range(count)]
