"""PNG with a fixed palette, which is several times smaller and quicker than full colour."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from cogs.common.art import colours as c

# Antialiasing mixes the colours that touch, so each such pair gets a ramp of shades.
_SHADES = 6
_TOUCHING = (
    *((c.PAPER, other) for other in (*c.SUIT_COLOURS.values(), c.BACK, c.FELT, c.PLATE)),
    *((c.GOLD, other) for other in (c.INK, c.PLATE, c.FELT, c.RAIL, c.CREAM)),
    *((c.CREAM, other) for other in (c.INK, c.RAIL)),
    *((c.FELT, other) for other in (c.FELT_LINE, c.FELT_DARK, c.PLATE, c.RED, c.PAPER_EDGE)),
    *((c.FELT_LIGHT, other) for other in (c.FELT, c.FELT_LINE, c.PAPER)),
    (c.FELT_DARK, c.MUTED),
    (c.FELT_DARK, c.RAIL_LIGHT),
    (c.RAIL, c.RAIL_LIGHT),
    (c.PLATE, c.RED),
    (c.CREAM, c.RED),
    (c.BACK, c.BACK_PATTERN),
)


def palette_png(image: Image.Image) -> bytes:
    output = BytesIO()
    indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    indexed.save(output, "PNG", compress_level=3)  # more costs milliseconds and saves little
    return output.getvalue()


@lru_cache(maxsize=1)
def _palette() -> Image.Image:
    shades = dict.fromkeys(
        tuple(round(a + (b - a) * step / (_SHADES + 1)) for a, b in zip(one, two, strict=True))
        for one, two in _TOUCHING
        for step in range(_SHADES + 2)
    )
    image = Image.new("P", (1, 1))
    image.putpalette([channel for shade in shades for channel in shade])
    image.load()  # now, so that threads do not race to load it at its first use
    return image
