"""A small line chart of a rating, game by game."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from cogs.screens.art import colours
from cogs.screens.art.encoding import palette_png
from cogs.screens.art.lettering import lettering
from cogs.screens.art.shapes import paint

SIZE = (640, 220)
LEFT, RIGHT, TOP, BOTTOM = 112, 612, 34, 186
LABEL_SIZE = 30
LEAST_RANGE = 40  # so that one small change does not look like a cliff
_OVERSAMPLE = 3


def chart_png(ratings: Sequence[float]) -> bytes:
    """`ratings` holds at least two."""
    padding = max(0, LEAST_RANGE - (max(ratings) - min(ratings))) / 2
    low, high = min(ratings) - padding, max(ratings) + padding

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
    for rating in (low, (low + high) / 2, high):
        level = height(rating)
        ImageDraw.Draw(image).line((LEFT, level, RIGHT, level), fill=colours.FELT, width=2)
        paint(image, lettering(f"{rating:.0f}", LABEL_SIZE), colours.MUTED, (LEFT / 2, level))
    image.paste(colours.GOLD, (0, 0), line.reduce(_OVERSAMPLE))
    return palette_png(image)
