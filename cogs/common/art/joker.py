"""The joker's cap and bells. It has no letter, which would be read as a jack's."""

from functools import lru_cache

from PIL import Image

from cogs.common.art.colours import BLUE, GOLD, GREEN, INK, PAPER, RED
from cogs.common.art.glyphs import disc
from cogs.common.art.shapes import filled

# The outer points droop, or it would be a king's crown.
_LEFT_POINT = "M24,84 C26,64 22,48 10,54 L5,50 C4,22 44,22 52,66 L52,84"
_RIGHT_POINT = "M76,84 C74,64 78,48 90,54 L95,50 C96,22 56,22 48,66 L50,84"
_MIDDLE_POINT = "M30,62 C32,40 40,26 47,14 L53,14 C60,26 68,40 70,62 L50,80"
_BAND = "M20,82 C40,77 60,77 80,82 L80,99 C60,94 40,94 20,99"
_BELLS = ((10.5, 61), (50, 10.5), (89.5, 61))

_LAYERS = (
    (_MIDDLE_POINT, BLUE),
    (_RIGHT_POINT, GREEN),
    (_LEFT_POINT, RED),
    (_BAND + "".join(disc(x, y, 10.5) for x, y in _BELLS), INK),
    ("".join(disc(x, y, 7) for x, y in _BELLS), GOLD),
)


@lru_cache(maxsize=8)
def cap(side: int) -> Image.Image:
    image = Image.new("RGBA", (side, side), (*PAPER, 0))
    for path, colour in _LAYERS:
        layer = Image.new("RGBA", image.size, colour)
        layer.putalpha(filled(path, image.size))
        image.alpha_composite(layer)
    return image
