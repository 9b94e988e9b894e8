"""The cloth that every picture lies on."""

from functools import lru_cache

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.shapes import paint, panel, place, rounded

WIDTH = 784

_RAIL_WIDTH = 9
_FELT_RADIUS = 40
_FELT_SHADOW = 5
_BEAD_WIDTH = 2
_LAMPLIGHT_SIZE = (560, 336)
_LAMPLIGHT_MARGIN = 56  # keeps it off the rail of a low picture


@lru_cache(maxsize=8)  # each is over a megabyte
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
    depth = min(_LAMPLIGHT_SIZE[1], height - _LAMPLIGHT_MARGIN)
    lamplight = rounded((_LAMPLIGHT_SIZE[0], depth), depth / 2)
    paint(image, lamplight, colours.FELT_LIGHT, (WIDTH / 2, middle_y))
    return image
