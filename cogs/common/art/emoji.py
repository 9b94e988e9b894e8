"""The cards and suits as application emojis, drawn to be read at 20 pixels."""

from io import BytesIO

from PIL import Image

from cogs.common.art.colours import PAPER, PAPER_EDGE, SUIT_COLOURS, TWO_COLOURS, Colour
from cogs.common.art.glyphs import cap, index, pip
from cogs.common.art.shapes import paint, panel, place
from engine.cards import JOKER, Card, Suit

SIDE = 128

_INDEX_SIZE = (52, 80)
# The wide indices are lower, to stay clear of the pip.
_WIDE_INDEX_SIZES = {1: (56, 72), 10: (62, 61), 12: (56, 68), 13: (50, 76)}


def emoji_png(face: Card | Suit, two_colour: bool = False) -> bytes:
    inks = TWO_COLOURS if two_colour else SUIT_COLOURS
    image = _card(face, inks) if isinstance(face, Card) else _suit(face, inks[face])
    output = BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def _card(card: Card, inks: dict[Suit, Colour]) -> Image.Image:
    """It fills the square, since a true card's shape would waste a third of the pixels."""
    image = _blank(radius=18)
    if card is JOKER:
        place(image, cap(side=110), (SIDE / 2, SIDE / 2))
        return image
    colour = inks[card.suit]
    width, height = _WIDE_INDEX_SIZES.get(card.rank, _INDEX_SIZE)
    image.paste(colour, box=(10, 10), mask=index(card.rank, height, width))
    paint(image, pip(card.suit, side=60), colour, centre=(92, 91))
    return image


def _suit(suit: Suit, colour: Colour) -> Image.Image:
    image = _blank(SIDE // 2)
    paint(image, pip(suit, side=90), colour, (SIDE / 2, SIDE / 2))
    return image


def _blank(radius: int) -> Image.Image:
    return panel((SIDE, SIDE), radius, PAPER, PAPER_EDGE, edge_width=4).copy()
