"""Cards as they lie on the table."""

from functools import lru_cache

from PIL import Image

from cogs.common.art.colours import BACK, BACK_PATTERN, PAPER, PAPER_EDGE, SUIT_COLOURS
from cogs.common.art.glyphs import index, pip
from cogs.common.art.joker import cap
from cogs.common.art.shapes import Size, paint, panel, place, rounded, stroked, tilted
from engine.cards import JOKER, PACK, Card, Suit

FACE_SIZE = (136, 192)

_FACE_RADIUS = 14
_INDEX_HEIGHT = 58
_INDEX_CORNER = (12, 13)
_PIP_SIDE = 92
_PIP_CENTRE = (76, 132)
# For a covered card, of which only a strip shows, and a wild, whose middle shows the named suit.
_SMALL_INDEX_HEIGHT = 28
_SMALL_PIP_SIDE = 24
_SMALL_INDEX_CENTRE = (20, 26)
_SMALL_PIP_CENTRE = (20, 58)
_WILD_PIP_CENTRE = (108, 42)
_MEDALLION_SIDE = 106
_MEDALLION_CENTRE = (68, 130)
_MEDALLION_PIP_SIDE = 70
_CAP_SIDE = 116
_CAP_CENTRE = (68, 96)
_WILD_CAP_SIDE = 62
_WILD_CAP_CENTRE = (68, 40)
_SMALL_CAP_SIDE = 30
_SMALL_CAP_CENTRE = (19, 28)

SHOWN_SIZE = (52, 72)
SHOWN_STRIP = 40  # how much of a shown card must stay uncovered
_SHOWN_RADIUS = 7
_SHOWN_SIDE = 29
_SHOWN_INDEX_CENTRE = (21, 20)
_SHOWN_PIP_CENTRE = (21, 53)

_BACK_BORDER = 0.06  # this and the next two are shares of the card's width
_BACK_RADIUS = 0.12
_LATTICE_WEIGHT = 0.04
# A plain pattern, since an eight or a pip on the back would be read as a card or a count.
_LATTICE = (
    "M0,0 L100,67 50,100 0,67 100,0 M0,100 L100,33 50,0 0,33 100,100 M0,0 L100,0 100,100 0,100 0,0"
)
_LATTICE_SHARE = 0.78  # of the back's coloured field


@lru_cache(maxsize=2 * len(PACK))
def top_card(card: Card, named: Suit | None) -> Image.Image:
    """A wild shows the suit it named in place of its own, which no longer matters."""
    image = _blank()
    if card is JOKER and named is None:
        place(image, cap(_CAP_SIDE), _CAP_CENTRE)
    elif card is JOKER:
        place(image, cap(_WILD_CAP_SIDE), _WILD_CAP_CENTRE)
    else:
        colour = SUIT_COLOURS[card.suit]
        image.paste(colour, _INDEX_CORNER, index(card.rank, _INDEX_HEIGHT))
        if named is None:
            paint(image, pip(card.suit, _PIP_SIDE), colour, _PIP_CENTRE)
        else:
            paint(image, pip(card.suit, _SMALL_PIP_SIDE), colour, _WILD_PIP_CENTRE)
    if named is not None:
        medallion = rounded((_MEDALLION_SIDE, _MEDALLION_SIDE), _MEDALLION_SIDE / 2)
        paint(image, medallion, SUIT_COLOURS[named], _MEDALLION_CENTRE)
        paint(image, pip(named, _MEDALLION_PIP_SIDE), PAPER, _MEDALLION_CENTRE)
    return image


@lru_cache(maxsize=len(PACK) + 1)
def shown_card(card: Card) -> Image.Image:
    """A small card, for the hands that are revealed when a game ends."""
    image = panel(SHOWN_SIZE, _SHOWN_RADIUS, PAPER, PAPER_EDGE, 2).copy()
    if card is JOKER:
        place(image, cap(SHOWN_STRIP - 4), (_SHOWN_PIP_CENTRE[0], image.height / 2))
    else:
        colour = SUIT_COLOURS[card.suit]
        paint(image, index(card.rank, _SHOWN_SIDE), colour, _SHOWN_INDEX_CENTRE)
        paint(image, pip(card.suit, _SHOWN_SIDE), colour, _SHOWN_PIP_CENTRE)
    return image


@lru_cache(maxsize=2 * len(PACK))
def covered_card(card: Card, tilt: int) -> Image.Image:
    image = _blank()
    if card is JOKER:
        place(image, cap(_SMALL_CAP_SIDE), _SMALL_CAP_CENTRE)
    else:
        colour = SUIT_COLOURS[card.suit]
        paint(image, index(card.rank, _SMALL_INDEX_HEIGHT), colour, _SMALL_INDEX_CENTRE)
        paint(image, pip(card.suit, _SMALL_PIP_SIDE), colour, _SMALL_PIP_CENTRE)
    return tilted(image, tilt)


@lru_cache(maxsize=8)
def card_back(size: Size) -> Image.Image:
    width, height = size
    radius, border = round(width * _BACK_RADIUS), max(2, round(width * _BACK_BORDER))
    image = panel(size, radius, PAPER, PAPER_EDGE, 1).copy()
    centre = (width / 2, height / 2)
    inside = (width - 2 * border, height - 2 * border)
    place(image, panel(inside, radius // 2, BACK, BACK, 0), centre)
    field = (round(inside[0] * _LATTICE_SHARE), round(inside[1] * _LATTICE_SHARE))
    paint(image, stroked(_LATTICE, field, max(1.5, width * _LATTICE_WEIGHT)), BACK_PATTERN, centre)
    return image


def _blank() -> Image.Image:
    return panel(FACE_SIZE, _FACE_RADIUS, PAPER, PAPER_EDGE, 2).copy()
