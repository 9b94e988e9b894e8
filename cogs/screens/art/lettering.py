"""Text in Pillow's built-in font, made bold."""

from functools import lru_cache
from math import ceil
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

_OVERSAMPLE = 2
_EMBOLDEN = 0.024  # of the font size, added on each side of a stroke
_TRACKING = 0.02  # gives back the gaps that emboldening takes
_LINE_HEIGHT = 1.3
_BASELINE = 1.0  # puts the middle of a capital at the middle of the line
_OVERHANG = 0.15  # room for a letter, like j, that reaches outside its own width

# A FreeType face may not be used by two threads at once.
_font_lock = Lock()


@lru_cache(maxsize=1024)
def lettering(text: str, size: int) -> Image.Image:
    """A mask as wide as the text's ink, and a line high."""
    em = size * _OVERSAMPLE
    letters = [_letter(letter, em) for letter in text]
    width = sum(advance for _, advance in letters) + 2 * _OVERHANG * em
    line = Image.new("L", (ceil(width), ceil(em * _LINE_HEIGHT)))
    x = 0.0
    for mask, advance in letters:
        line.paste(255, (round(x), 0), mask)
        x += advance
    left, _, right, _ = line.getbbox() or (0, 0, 1, 0)
    return line.crop((left, 0, right, line.height)).reduce(_OVERSAMPLE)


def text_width(text: str, size: int) -> float:
    """Within a pixel or two of the lettering's width, without drawing it."""
    return sum(_letter(letter, size * _OVERSAMPLE)[1] for letter in text) / _OVERSAMPLE


# Outlining is slow, so lines are set from cached letters and a new name costs little.
@lru_cache(maxsize=1024)
def _letter(letter: str, em: int) -> tuple[Image.Image, float]:
    with _font_lock:
        font = _font(em)
        advance = font.getlength(letter) + em * _TRACKING
        mask = Image.new("L", (ceil(advance + 2 * _OVERHANG * em), ceil(em * _LINE_HEIGHT)))
        ImageDraw.Draw(mask).text(
            (em * _OVERHANG, em * _BASELINE),
            letter,
            fill=255,
            font=font,
            anchor="ls",
            stroke_width=em * _EMBOLDEN,
        )
    return mask, advance


@lru_cache(maxsize=16)
def _font(em: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(em)
