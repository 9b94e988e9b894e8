"""The teams' marks, a blue diamond and an orange circle, as in the text."""

from functools import lru_cache

from PIL import Image

from cogs.common.art.colours import PAPER, TEAM_COLOURS
from cogs.common.art.shapes import filled, paint, rounded

_DIAMOND = "M50,0 L100,50 50,100 0,50"


@lru_cache(maxsize=16)
def team_mark(team: int, side: int) -> Image.Image:
    """It has a white edge, to show on anything."""

    def shape(share: float) -> Image.Image:
        width = 2 * round(side * share / 2)
        return rounded((width, width), width / 2) if team else filled(_DIAMOND, (width, width))

    outer, inner = (0.86, 0.66) if team else (1, 0.72)
    image, centre = Image.new("RGBA", (side, side), PAPER), (side / 2, side / 2)
    paint(image, shape(inner), TEAM_COLOURS[team], centre)
    alpha = Image.new("L", image.size)
    edge = shape(outer)
    alpha.paste(edge, ((side - edge.width) // 2,) * 2)
    image.putalpha(alpha)
    return image
