"""The podium that ends a tournament. Like the table, it is drawn large to be read on a phone."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from cogs.common.art import colours
from cogs.common.art.cards import top_card
from cogs.common.art.colours import Colour
from cogs.common.art.encoding import palette_png
from cogs.common.art.felt import WIDTH, felt
from cogs.common.art.glyphs import index, pip
from cogs.common.art.lettering import lettering, text_width
from cogs.common.art.names import cut_to_fit
from cogs.common.art.shapes import Point, filled, paint, panel, place, stroked, tilted
from engine.cards import SUITS, parse_card


class Step(NamedTuple):
    place: int  # 1 to 3, and shared in a tie
    name: str  # from `drawable_name`
    note: str


class _Block(NamedTuple):
    height: int
    fill: Colour
    edge: Colour
    text: Colour


_BLOCKS = {
    1: _Block(176, colours.GOLD, colours.CREAM, colours.INK),
    2: _Block(144, colours.PAPER, colours.PAPER_EDGE, colours.INK),
    3: _Block(118, colours.RAIL_LIGHT, colours.RAIL, colours.CREAM),
}

_HEIGHT = 500
_FLOOR_Y = 472
_PITCH = 242
# By the number of steps: each one's distance from the middle, in `_PITCH`, best first.
_COLUMNS = {1: (0.0,), 2: (0.5, -0.5), 3: (0.0, -1.0, 1.0)}
_STEP_WIDTH = 234
_RADIUS = 16
_EDGE_WIDTH = 4
_GAP = 6
_TEXT_WIDTH = _STEP_WIDTH - 24

_PLATE_HEIGHT = 80
_ONE_LINE_SIZES = (42, 36, 32, 28)
_TWO_LINE_SIZE = 28
_LINE_PITCH = 33
_NOTE_SIZE = 32
_NOTE_ROOM = 44
_NUMERAL_SHARE = 0.62  # of the block's height above its note
_NUMERAL_ONE = "M0,24 L54,0 54,100 M0,100 L100,100"  # `index` would draw an A

_TROPHY_SIZE = (220, 176)
_CUP_SIZE = (176, 176)
_CUP = (
    "M20,0 L80,0 C80,36 74,54 56,62 L55,76 C56,83 62,86 70,87 L70,92 30,92 30,87"
    "C38,86 44,83 45,76 L44,62 C26,54 20,36 20,0"
)
_CUP_HANDLES = "M22,8 L1,8 C0,32 10,44 30,48 M78,8 L99,8 C100,32 90,44 70,48"
_FAN = (("8S", 14, (35, 134)), ("8H", -14, (185, 134)))  # with each card's tilt and centre

_CONFETTI_COLOURS = (colours.GOLD, colours.PAPER, colours.RED, colours.FELT_LINE, colours.GOLD)


def podium_png(steps: Sequence[Step]) -> bytes:
    """One to three steps, best first. Safe to call from several threads at once."""
    foreground = Image.new("RGBA", (WIDTH, _HEIGHT))
    for step, column in zip(steps, _COLUMNS[len(steps)], strict=True):
        _draw_step(foreground, step, WIDTH / 2 + column * _PITCH)
    image = felt(_HEIGHT, _HEIGHT // 2).copy()
    place_in_confetti(image, foreground)
    return palette_png(image)


def place_in_confetti(image: Image.Image, foreground: Image.Image) -> None:
    """Paste `foreground`, which is as wide as the picture, at its top, with confetti around it."""
    for mask, colour, (x, y) in _confetti():
        reach = mask.width / 2
        # A pip that is half hidden looks like a flaw in whatever hides it.
        is_hidden = foreground.crop((x - reach, y - reach, x + reach, y + reach)).getbbox()
        if y + reach <= foreground.height and not is_hidden:
            paint(image, mask, colour, (x, y))
    place(image, foreground, (WIDTH / 2, foreground.height / 2))


def _draw_step(image: Image.Image, step: Step, x: float) -> None:
    block = _BLOCKS[step.place]
    top = _FLOOR_Y - block.height
    face = panel((_STEP_WIDTH, block.height), _RADIUS, block.fill, block.edge, _EDGE_WIDTH)
    place(image, face, (x, top + block.height / 2))
    room = block.height - (_NOTE_ROOM if step.note else 0)
    numeral = _numeral(step.place, round((block.height - _NOTE_ROOM) * _NUMERAL_SHARE))
    paint(image, numeral, block.text, (x, top + room / 2 + (_EDGE_WIDTH if step.note else 0)))
    note = lettering(cut_to_fit(step.note, _NOTE_SIZE, _TEXT_WIDTH), _NOTE_SIZE)
    paint(image, note, block.text, (x, _FLOOR_Y - _NOTE_ROOM / 2 - _GAP))

    plate_y = top - _GAP - _PLATE_HEIGHT / 2
    edge = colours.GOLD if step.place == 1 else colours.PLATE
    plate = panel((_STEP_WIDTH, _PLATE_HEIGHT), _RADIUS, colours.PLATE, edge, _EDGE_WIDTH)
    place(image, plate, (x, plate_y))
    lines, size = name_lines(step.name)
    for row, line in enumerate(lines):
        drop = (row - (len(lines) - 1) / 2) * _LINE_PITCH
        paint(image, lettering(line, size), colours.PAPER, (x, plate_y + drop))

    if step.place == 1:
        place(image, trophy(), (x, plate_y - (_PLATE_HEIGHT + _TROPHY_SIZE[1]) / 2))


def name_lines(name: str) -> tuple[list[str], int]:
    """The name on one line or two, and its size. It is cut rather than made unreadable."""
    for size in _ONE_LINE_SIZES:
        if text_width(name, size) <= _TEXT_WIDTH:
            return [name], size

    def fits(text: str) -> bool:
        return text_width(text.strip(), _TWO_LINE_SIZE) <= _TEXT_WIDTH

    def between_words(at: int) -> bool:
        return name[at - 1] in " _-." or (name[at - 1].islower() and name[at].isupper())

    breaks = [at for at in range(1, len(name)) if fits(name[:at])]
    whole = [at for at in breaks if fits(name[at:])]
    if whole:
        at = min(whole, key=lambda at: (not between_words(at), abs(2 * at - len(name))))
    else:
        at = max(breaks, key=lambda at: (between_words(at) and 2 * at > len(breaks), at))
    rest = cut_to_fit(name[at:].strip(), _TWO_LINE_SIZE, _TEXT_WIDTH)
    return [name[:at].strip(), rest], _TWO_LINE_SIZE


@lru_cache(maxsize=len(_BLOCKS))
def _numeral(number: int, height: int) -> Image.Image:
    if number == 1:
        return stroked(_NUMERAL_ONE, (round(height * 0.62), height), height / 5)
    return index(number, height)


@lru_cache(maxsize=1)
def trophy() -> Image.Image:
    """A cup with an 8 on it, between two cards that are eights."""
    image = Image.new("RGBA", _TROPHY_SIZE)
    for code, tilt, centre in _FAN:
        card = top_card(parse_card(code), None).resize((51, 72), Image.Resampling.LANCZOS)
        place(image, tilted(card, tilt), centre)
    x, y = image.width / 2, image.height - _CUP_SIZE[1] / 2
    cup = Image.new("RGBA", _CUP_SIZE, colours.GOLD)
    shape = filled(_CUP, _CUP_SIZE)
    shape.paste(255, mask=stroked(_CUP_HANDLES, _CUP_SIZE, 10))
    cup.putalpha(shape)
    place(image, cup, (x, y))
    paint(image, index(8, height=56), colours.RAIL, (x, y - 42))
    plinth = panel(size=(84, 20), radius=5, fill=colours.RAIL, edge=colours.GOLD, edge_width=2)
    place(image, plinth, (x, image.height - plinth.height / 2))
    return image


@lru_cache(maxsize=1)
def _confetti() -> list[tuple[Image.Image, Colour, Point]]:
    """Suit symbols, each a little off its point on a grid, so that none overlap."""
    random = Random(8)
    pitch, margin, jitter, sides = 52, 52, 13, (16, 20, 26)
    pieces = []
    for row in range(8):
        y = margin + row * pitch
        for x in range(margin + row % 2 * pitch // 2, WIDTH - margin + 1, pitch):
            across, down = random.uniform(-jitter, jitter), random.uniform(-jitter, jitter)
            mask = pip(random.choice(SUITS), random.choice(sides))
            mask = mask.rotate(random.uniform(-50, 50), Image.Resampling.BICUBIC, expand=True)
            pieces.append((mask, random.choice(_CONFETTI_COLOURS), (x + across, y + down)))
    return pieces
