"""A small line chart of a rating, game by game."""

from collections.abc import Sequence
from math import ceil, floor

from PIL import Image, ImageDraw

from cogs.common.art import colours
from cogs.common.art.encoding import palette_png
from cogs.common.art.lettering import lettering
from cogs.common.art.shapes import paint

SIZE = (640, 220)
LEFT, RIGHT, TOP, BOTTOM = 112, 612, 34, 186
LABEL_SIZE = 30
GRID_STEPS = (25, 50, 100, 250, 500, 1000)
MOST_GRIDLINES = 4
_OVERSAMPLE = 3


def _gridlines(low: float, high: float) -> range:
    """Round ratings from below `low` to above `high`."""
    for step in GRID_STEPS:
        lines = range(floor((low - 1) / step) * step, ceil((high + 1) / step) * step + 1, step)
        if len(lines) <= MOST_GRIDLINES:
            break
    return lines


def chart_png(ratings: Sequence[float]) -> bytes:
    """`ratings` holds at least two."""
    gridlines = _gridlines(min(ratings), max(ratings))
    low, high = gridlines[0], gridlines[-1]

    def height(rating: float) -> float:
        return BOTTOM - (rating - low) / (high - low) * (BOTTOM - TOP)

    step = (RIGHT - LEFT) / (len(ratings) - 1)
    points = [
        ((LEFT + game * step) * _OVERSAMPLE, height(rating) * _OVERSAMPLE)
        for game, rating in enumerate(ratings)
    ]
    line = Image.new("L", (SIZE[0] * _OVERSAMPLE, SIZE[1] * _OVERSAMPLE))
    pen = ImageDraw.Draw(line)
    pen.line(points, fill=255, width=5 * _OVERSAMPLE, joint="curve")
    pen.circle(points[-1], 9 * _OVERSAMPLE, fill=255)

    image = Image.new("RGB", SIZE, colours.PLATE)
    for rating in gridlines:
        level = height(rating)
        ImageDraw.Draw(image).line((LEFT, level, RIGHT, level), fill=colours.FELT, width=2)
        paint(image, lettering(f"{rating:.0f}", LABEL_SIZE), colours.MUTED, (LEFT / 2, level))
    image.paste(colours.GOLD, (0, 0), line.reduce(_OVERSAMPLE))
    return palette_png(image)
