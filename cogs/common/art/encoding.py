"""PNG with a palette, which is several times smaller and quicker than full colour.

Most of the palette is fixed. The rest is chosen for each picture, from the faces in it.
"""

from functools import lru_cache
from io import BytesIO
from itertools import accumulate

from PIL import Image, ImageChops

from cogs.common.art import colours as c
from cogs.common.art.shapes import Point, corner

_PALETTE_SIZE = 256
# Antialiasing mixes the colours that touch, so each such pair gets a ramp of shades.
_SHADES = 4
_TOUCHING = (
    *((c.PAPER, other) for other in (*c.SUIT_COLOURS.values(), c.BACK, c.FELT, c.PLATE)),
    *((c.GOLD, other) for other in (c.INK, c.PLATE, c.FELT, c.RAIL, c.CREAM)),
    *((c.CREAM, other) for other in (c.INK, c.RAIL)),
    *((c.FELT, other) for other in (c.FELT_LINE, c.FELT_DARK, c.PLATE, c.RED, c.PAPER_EDGE)),
    *((c.FELT_LIGHT, other) for other in (c.FELT, c.FELT_LINE, c.PAPER)),
    *((c.ORANGE, other) for other in (c.INK, c.PAPER, c.FELT)),
    *((c.ROOM, other) for other in (c.RAIL_LIGHT, c.BLUE)),
    (c.FELT_DARK, c.MUTED),
    (c.FELT_DARK, c.RAIL_LIGHT),
    (c.RAIL, c.RAIL_LIGHT),
    (c.PLATE, c.RED),
    (c.BACK, c.BACK_PATTERN),
)
_FIXED = tuple(
    dict.fromkeys(
        tuple(round(a + (b - a) * step / (_SHADES + 1)) for a, b in zip(one, two, strict=True))
        for one, two in _TOUCHING
        for step in range(_SHADES + 2)
    )
)
_AFTER_THE_FIXED = [(number + len(_FIXED)) % _PALETTE_SIZE for number in range(_PALETTE_SIZE)]
_ONLY_ZERO = [255, *[0] * 255]


class Canvas:
    """A picture that is being drawn, and the parts of it that the fixed colours can't show."""

    def __init__(self, background: Image.Image) -> None:
        self.image = background.copy()
        self._parts: list[tuple[tuple[int, int], Image.Image]] = []  # each corner and picture

    def place_in_own_colours(self, picture: Image.Image, mask: Image.Image, centre: Point) -> None:
        """Whatever is drawn over it later still shows."""
        at = corner(mask, centre)
        self.image.paste(picture, at, mask)
        self._parts.append((at, picture))

    def png(self) -> bytes:
        indexed = _in_fixed_colours(self.image)
        if self._parts:
            self._add_own_colours(indexed)
        return _saved(indexed)

    def _add_own_colours(self, indexed: Image.Image) -> None:
        # The parts are stacked in one strip, so that they share the spare colours as they need.
        # Nothing else is in it, so a face keeps its colours from one move to the next.
        tops = [0, *accumulate(picture.height for _, picture in self._parts)]
        strip = Image.new("RGB", (max(picture.width for _, picture in self._parts), tops.pop()))
        for top, (_, picture) in zip(tops, self._parts, strict=True):
            strip.paste(picture, (0, top))
        strip = strip.quantize(_PALETTE_SIZE - len(_FIXED), Image.Quantize.FASTOCTREE)
        indexed.putpalette([*_channels(), *(strip.getpalette() or ())][: 3 * _PALETTE_SIZE])
        strip = strip.point(_AFTER_THE_FIXED)
        for top, ((x, y), picture) in zip(tops, self._parts, strict=True):
            width, height = picture.size
            drawn = self.image.crop((x, y, x + width, y + height))
            uncovered = ImageChops.difference(drawn, picture).convert("L").point(_ONLY_ZERO, "1")
            indexed.paste(strip.crop((0, top, width, top + height)), (x, y), uncovered)


def palette_png(image: Image.Image) -> bytes:
    return _saved(_in_fixed_colours(image))


def _in_fixed_colours(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def _saved(indexed: Image.Image) -> bytes:
    output = BytesIO()
    indexed.save(output, "PNG", compress_level=3)  # more costs milliseconds and saves little
    return output.getvalue()


@lru_cache(maxsize=1)
def _channels() -> list[int]:
    return [channel for shade in _FIXED for channel in shade]


@lru_cache(maxsize=1)
def _palette() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(_channels())
    image.load()  # now, so that threads do not race to load it at its first use
    return image
