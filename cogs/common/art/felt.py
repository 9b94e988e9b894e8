"""The cloth that every picture lies on."""

from functools import lru_cache

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.shapes import paint, panel, place, rounded

WIDTH = 784
_TABLE_MARGIN = 44
_TABLE_RADIUS = 176


@lru_cache(maxsize=8)  # each is over a megabyte
def felt(height: int, middle_y: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, height), colours.RAIL)
    shadow = (9, colours.FELT_DARK, colours.RAIL_LIGHT)
    cloth = (16, colours.FELT, colours.FELT)
    for inset, fill, edge in (shadow, cloth):
        size, radius = (WIDTH - 2 * inset, height - 2 * inset), 40 - inset
        place(image, panel(size, radius, fill, edge, edge_width=2), (WIDTH / 2, height / 2))
    depth = min(336, height - 56)  # keeps the highlight off the rail of a low picture
    highlight = rounded(size=(560, depth), radius=depth / 2)
    paint(image, highlight, colours.FELT_LIGHT, (WIDTH / 2, middle_y))
    return image


@lru_cache(maxsize=8)
def oval_table(height: int, top: int, bottom: int) -> Image.Image:
    """A table in a dark room, with space at its sides for the players."""
    image = Image.new("RGB", (WIDTH, height), colours.ROOM)
    rings = (
        (0, colours.RAIL_LIGHT),
        (5, colours.RAIL),
        (17, colours.RAIL_LIGHT),
        (20, colours.FELT_DARK),
        (28, colours.FELT),
        (76, colours.FELT_LIGHT),
    )
    for inset, colour in rings:
        size = (WIDTH - 2 * (_TABLE_MARGIN + inset), bottom - top - 2 * inset)
        shape = rounded(size, _TABLE_RADIUS - inset)
        paint(image, shape, colour, (WIDTH / 2, (top + bottom) / 2))
    return image
