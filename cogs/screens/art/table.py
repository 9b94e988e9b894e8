"""The picture of a table. It is shown under 300 pixels wide on a phone, so everything is large."""

from functools import lru_cache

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
from engine.rules import MAX_SEATS

WIDTH = 784
HEIGHT = 392

_HEAD_ROOM = 92  # the extra height for a seventh seat, at the head of the table
_HEAD_Y = 76
_SIDE_X = 22 + PLATE_WIDTH // 2
_ROW_PITCHES = {1: 0, 2: 150, 3: 114}  # by the number of seats on a side
_ROW_DROP = 4  # leaves room for a tag above the first row

_RAIL_WIDTH = 9
_FELT_RADIUS = 40
_FELT_SHADOW = 5
_BEAD_WIDTH = 2
_LAMPLIGHT_SIZE = (560, 336)


def table_png(scene: Scene) -> bytes:
    """Safe to call from several threads at once."""
    count = len(scene.seats)
    height = HEIGHT + (_HEAD_ROOM if count == MAX_SEATS else 0)
    image = _felt(height).copy()
    draw_middle(image, scene, (WIDTH / 2, height - HEIGHT / 2))
    layout = _plate_layout(scene)
    for number, centre in enumerate(_places(count, height)):
        draw_seat(image, scene.seats[number], number, scene.counters, layout, centre)
    return palette_png(image)


def _plate_layout(scene: Scene) -> PlateLayout:
    if len(scene.seats) > 2:
        return COMPACT
    return ROOMY_UNSCORED if scene.seats[0].score is None else ROOMY


def _places(count: int, height: int) -> list[Point]:
    """Clockwise: up the left side, past the head of the table, and down the right."""
    head = [(WIDTH / 2, _HEAD_Y)] if count == MAX_SEATS else []
    on_right = count // 2
    on_left = count - on_right - len(head)
    return [
        *reversed(_side(_SIDE_X, on_left, height)),
        *head,
        *_side(WIDTH - _SIDE_X, on_right, height),
    ]


def _side(x: float, count: int, height: int) -> list[Point]:
    pitch = _ROW_PITCHES[count] * height // HEIGHT
    return [(x, height / 2 + _ROW_DROP + (row - (count - 1) / 2) * pitch) for row in range(count)]


@lru_cache(maxsize=2)
def _felt(height: int) -> Image.Image:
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
    paint(image, lamplight, colours.FELT_LIGHT, (WIDTH / 2, height - HEIGHT / 2))
    return image
