"""What is printed on cards: pips (the suit symbols), indices (the ranks) and the joker's cap."""

from functools import lru_cache

from PIL import Image

from cogs.common.art.colours import BLUE, GOLD, GREEN, INK, PAPER, RED
from cogs.common.art.shapes import filled, stroked
from engine.cards import Suit, rank_name


def _disc(x: float, y: float, radius: float) -> str:
    left, right, bulge = x - radius, x + radius, radius * 4 / 3
    return (
        f"M{left},{y} C{left},{y - bulge} {right},{y - bulge} {right},{y}"
        f"C{right},{y + bulge} {left},{y + bulge} {left},{y}"
    )


# The club's three circles are further apart than on a printed card, so that it differs from the
# spade even at ten pixels and with no colour.
_PIPS = {
    Suit.SPADES: "M50,0 C62,22 95,42 95,64 C95,84 68,89 55,74 C56,86 60,94 68,100 L32,100"
    "C40,94 44,86 45,74 C32,89 5,84 5,64 C5,42 38,22 50,0",
    Suit.HEARTS: "M50,99 C37,79 4,61 4,35 C4,7 41,1 50,32 C59,1 96,7 96,35 C96,61 63,79 50,99",
    Suit.DIAMONDS: "M50,0 C62,18 77,35 93,50 C77,65 62,82 50,100 C38,82 23,65 7,50"
    "C23,35 38,18 50,0",
    Suit.CLUBS: _disc(50, 21, 21)
    + _disc(20.5, 63, 20.5)
    + _disc(79.5, 63, 20.5)
    + "M44,36 L56,36 54,55 66,55 66,67 54,64 C54,82 57,93 66,100 L34,100"
    "C43,93 46,82 46,64 L34,67 34,55 46,55",
}

# Pen strokes, since a font's letters are too thin to read on a button.
_INDICES = {
    "A": "M0,100 L50,0 100,100 M16,72 L84,72",
    "2": "M3,22 C8,-8 97,-8 97,27 C97,52 40,68 2,100 L100,100",
    "3": "M4,13 C25,-7 94,-5 94,25 C94,42 68,48 42,48 C74,48 100,55 100,73 C100,106 20,107 0,85",
    "4": "M76,100 L76,0 66,0 0,72 100,72",
    "5": "M90,0 L14,0 8,46 C45,30 100,38 100,69 C100,106 22,107 0,86",
    "6": "M82,3 C30,-8 0,22 0,66 C0,111 100,111 100,69 C100,32 14,32 1,64",
    "7": "M0,0 L100,0 C66,32 44,62 34,100",
    "8": "M50,47 C-8,44 -8,0 50,0 C108,0 108,44 50,47 C-17,50 -17,100 50,100C117,100 117,50 50,47",
    "9": "M18,97 C70,108 100,78 100,34 C100,-11 0,-11 0,31 C0,68 86,68 99,36",
    "10": "M0,0 L0,100 M70,0 C94,0 100,22 100,50 C100,78 94,100 70,100 C46,100 40,78 40,50"
    "C40,22 46,0 70,0",
    "J": "M42,0 L90,0 90,68 C90,110 4,110 2,74",
    "Q": "M48,0 C82,0 96,18 96,44 C96,70 82,88 48,88 C14,88 0,70 0,44 C0,18 14,0 48,0"
    "M52,62 L98,100",
    "K": "M0,0 L0,100 M94,0 L0,62 M36,40 L100,100",
}
_INDEX_ASPECTS = {"10": 1.0, "A": 0.82, "Q": 0.82}
_USUAL_ASPECT = 0.72
_PEN = 0.205  # of the index's height

# The cap's outer points droop, or it would be a king's crown.
_LEFT_POINT = "M24,84 C26,64 22,48 10,54 L5,50 C4,22 44,22 52,66 L52,84"
_RIGHT_POINT = "M76,84 C74,64 78,48 90,54 L95,50 C96,22 56,22 48,66 L50,84"
_MIDDLE_POINT = "M30,62 C32,40 40,26 47,14 L53,14 C60,26 68,40 70,62 L50,80"
_BAND = "M20,82 C40,77 60,77 80,82 L80,99 C60,94 40,94 20,99"
_BELLS = ((10.5, 61), (50, 10.5), (89.5, 61))
_CAP_LAYERS = (
    (_MIDDLE_POINT, BLUE),
    (_RIGHT_POINT, GREEN),
    (_LEFT_POINT, RED),
    (_BAND + "".join(_disc(x, y, 10.5) for x, y in _BELLS), INK),
    ("".join(_disc(x, y, 7) for x, y in _BELLS), GOLD),
)


@lru_cache(maxsize=64)
def pip(suit: Suit, side: int) -> Image.Image:
    return filled(_PIPS[suit], (side, side))


@lru_cache(maxsize=128)
def index(rank: int, height: int, width: int | None = None) -> Image.Image:
    name = rank_name(rank)
    width = width or round(height * _INDEX_ASPECTS.get(name, _USUAL_ASPECT))
    return stroked(_INDICES[name], (width, height), height * _PEN)


@lru_cache(maxsize=8)
def cap(side: int) -> Image.Image:
    """It has no letter, which would be read as a jack's."""
    image = Image.new("RGBA", (side, side), (*PAPER, 0))
    for path, colour in _CAP_LAYERS:
        layer = Image.new("RGBA", image.size, colour)
        layer.putalpha(filled(path, image.size))
        image.alpha_composite(layer)
    return image
