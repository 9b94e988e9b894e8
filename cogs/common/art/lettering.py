"""Text in bold Noto Sans, drawn a letter at a time, so joined scripts such as Arabic are out."""

from functools import lru_cache
from math import ceil
from threading import Lock

import fontpkg
import noto_cjk_sans_jp_bold
from PIL import Image, ImageDraw, ImageFont

_OVERSAMPLE = 2
_MASTER_EM = 128  # letters are scaled from one size, as each size would open the fonts again
_WEIGHT_AND_WIDTH = [700.0, 88.0]  # a little narrow, so that more of a name fits
_LINE_HEIGHT = 1.5  # room for two accents on a capital
_BASELINE = 1.11  # puts the middle of a capital at the middle of the line
_OVERHANG = 0.15  # room for a letter, like j, that reaches outside its own width
_IN_NO_FONT = "\uffff"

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
    """Within a few pixels of the lettering's width, without drawing it."""
    return sum(_letter(letter, size * _OVERSAMPLE)[1] for letter in text) / _OVERSAMPLE


def can_draw(letter: str) -> bool:
    return _font_with(letter) is not None


# Lines are set from cached letters, so that a new name costs little.
@lru_cache(maxsize=1024)
def _letter(letter: str, em: int) -> tuple[Image.Image, float]:
    # `_font_with` finds no font for a space, and would open the large CJK font to try.
    font, master = None if letter == " " else _font_with(letter), _MASTER_EM
    with _font_lock:
        font = font or _noto_sans()
        advance = font.getlength(letter)
        mask = Image.new("L", (ceil(advance + 2 * _OVERHANG * master), ceil(master * _LINE_HEIGHT)))
        origin = (master * _OVERHANG, master * _BASELINE)
        ImageDraw.Draw(mask).text(origin, letter, fill=255, font=font, anchor="ls")
    size = (round(mask.width * em / master), ceil(em * _LINE_HEIGHT))
    return mask.resize(size, Image.Resampling.BICUBIC), advance * em / master


@lru_cache(maxsize=8192)
def _font_with(letter: str) -> ImageFont.FreeTypeFont | None:
    """The first font that has the letter. Pillow draws every missing letter as the same box."""
    with _font_lock:
        for font in (load() for load in (_noto_sans, _noto_sans_cjk)):
            ink = font.getmask(letter)
            is_box = font.getbbox(letter) == font.getbbox(_IN_NO_FONT) and (
                bytes(ink) == bytes(font.getmask(_IN_NO_FONT))
            )
            if ink.getbbox() and not is_box:
                return font
    return None


@lru_cache(maxsize=1)
def _noto_sans() -> ImageFont.FreeTypeFont:
    font = _open(str(fontpkg.path("Noto Sans")))
    font.set_variation_by_axes(_WEIGHT_AND_WIDTH)
    return font


@lru_cache(maxsize=1)
def _noto_sans_cjk() -> ImageFont.FreeTypeFont:
    """Chinese, Japanese and Korean. Where their forms of a character differ, it has Japan's."""
    return _open(str(noto_cjk_sans_jp_bold.FONT_PATH))


def _open(path: str) -> ImageFont.FreeTypeFont:
    # The basic layout is the same on every host. Raqm needs a library that may be missing.
    return ImageFont.FreeTypeFont(path, _MASTER_EM, layout_engine=ImageFont.Layout.BASIC)
