"""Cards as they lie on the table."""

from functools import lru_cache

from PIL import Image

from cogs.common.art.colours import BACK, BACK_PATTERN, PAPER, PAPER_EDGE, SUIT_COLOURS
from cogs.common.art.glyphs import cap, index, pip
from cogs.common.art.shapes import Size, paint, panel, place, rounded, stroked, tilted
from engine.cards import JOKER, PACK, Card, Suit

SHOWN_SIZE = (52, 72)
SHOWN_STRIP = 40  # how much of a shown card must stay uncovered

# A plain pattern, since an eight or a pip on the back would be read as a card or a count.
_LATTICE = (
    "M0,0 L100,67 50,100 0,67 100,0 M0,100 L100,33 50,0 0,33 100,100 M0,0 L100,0 100,100 0,100 0,0"
)


@lru_cache(maxsize=2 * len(PACK))
def top_card(card: Card, named: Suit | None) -> Image.Image:
    """A wild shows the suit it named in place of its own, which no longer matters."""
    image = _blank()
    if card is JOKER and named is None:
        place(image, cap(side=116), centre=(68, 96))
    elif card is JOKER:
        place(image, cap(side=62), centre=(68, 40))
    else:
        colour = SUIT_COLOURS[card.suit]
        image.paste(colour, box=(12, 13), mask=index(card.rank, height=58))
        if named is None:
            paint(image, pip(card.suit, side=92), colour, centre=(76, 132))
        else:
            paint(image, pip(card.suit, side=24), colour, centre=(108, 42))
    if named is not None:
        middle = (68, 130)
        paint(image, rounded(size=(106, 106), radius=53), SUIT_COLOURS[named], middle)
        paint(image, pip(named, side=70), PAPER, middle)
    return image


@lru_cache(maxsize=len(PACK) + 1)
def shown_card(card: Card) -> Image.Image:
    """A small card, for the hands that are revealed when a game ends."""
    image = panel(SHOWN_SIZE, radius=7, fill=PAPER, edge=PAPER_EDGE, edge_width=2).copy()
    if card is JOKER:
        place(image, cap(SHOWN_STRIP - 4), centre=(21, image.height / 2))
    else:
        colour = SUIT_COLOURS[card.suit]
        paint(image, index(card.rank, height=29), colour, centre=(21, 20))
        paint(image, pip(card.suit, side=29), colour, centre=(21, 53))
    return image


@lru_cache(maxsize=2 * len(PACK))
def covered_card(card: Card, tilt: int) -> Image.Image:
    """A discard under the top card. Only a strip on its left shows."""
    image = _blank()
    if card is JOKER:
        place(image, cap(side=30), centre=(19, 28))
    else:
        colour = SUIT_COLOURS[card.suit]
        paint(image, index(card.rank, height=28), colour, centre=(20, 26))
        paint(image, pip(card.suit, side=24), colour, centre=(20, 58))
    return tilted(image, tilt)


@lru_cache(maxsize=8)
def card_back(size: Size) -> Image.Image:
    width, height = size
    radius, border = round(width * 0.12), max(2, round(width * 0.06))
    image = panel(size, radius, PAPER, PAPER_EDGE, 1).copy()
    centre = (width / 2, height / 2)
    inside = (width - 2 * border, height - 2 * border)
    place(image, panel(inside, radius // 2, BACK, BACK, 0), centre)
    lattice_size = (round(inside[0] * 0.78), round(inside[1] * 0.78))
    lattice = stroked(_LATTICE, lattice_size, weight=max(1.5, width * 0.04))
    paint(image, lattice, BACK_PATTERN, centre)
    return image


def _blank() -> Image.Image:
    return panel(size=(136, 192), radius=14, fill=PAPER, edge=PAPER_EDGE, edge_width=2).copy()
