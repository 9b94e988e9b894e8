"""The cloth that every picture lies on."""

from functools import lru_cache

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.shapes import paint, panel, place, rounded

WIDTH = 784

_RAIL_WIDTH = 9
_FELT_RADIUS = 40
_FELT_SHADOW = 5
_EDGE_WIDTH = 2
_HIGHLIGHT_SIZE = (560, 336)
_HIGHLIGHT_MARGIN = 56  # keeps it off the rail of a low picture


@lru_cache(maxsize=8)  # each is over a megabyte
def felt(height: int, middle_y: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), colours.RAIL)
    layers = (
        (_RAIL_WIDTH, colours.FELT_DARK, colours.RAIL_LIGHT),
        (_RAIL_WIDTH + _EDGE_WIDTH + _FELT_SHADOW, colours.FELT, colours.FELT),
    )
    for inset, fill, edge in layers:
        size = (WIDTH - 2 * inset, height - 2 * inset)
        cloth = panel(size, _FELT_RADIUS - inset, fill, edge, _EDGE_WIDTH)
        place(image, cloth, (WIDTH / 2, height / 2))
    depth = min(_HIGHLIGHT_SIZE[1], height - _HIGHLIGHT_MARGIN)
    highlight = rounded((_HIGHLIGHT_SIZE[0], depth), depth / 2)
    paint(image, highlight, colours.FELT_LIGHT, (WIDTH / 2, middle_y))
    return image
